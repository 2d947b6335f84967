import json
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from aoc import __version__
from tests.support.standin import OTHER_TOKEN, TOKEN, Response
from tests.support.user import NO_PAUSES

FIREFOX = {"darwin": "Library/Application Support/Firefox", "win32": "Mozilla/Firefox"}
# The others would ask the system's key ring, which is not in the home folder.
ONLY_FIREFOXES = "import browser_cookie3 as b; b.all_browsers[:] = b.librewolf, b.firefox"
# Firefox needs none. Under Wine it starts the desktop, which keeps the command's pipes open.
NO_WMI = "import sys; sys.modules['shadowcopy'] = None"


def agents(site):
    return {request.headers["User-Agent"] for request in site.log}


@pytest.fixture
def firefox(aoc, tmp_path_factory):
    """Gives a function that puts cookies into a made-up profile, in a made-up home folder."""
    home = tmp_path_factory.mktemp("made-up-home")
    aoc.env |= dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home))
    aoc.startup += "import loopback_only; loopback_only.allow_browsers()", NO_WMI, ONLY_FIREFOXES
    aoc.log_out()
    folder = home / FIREFOX.get(sys.platform, ".mozilla/firefox")
    (folder / "p1").mkdir(parents=True)
    (folder / "profiles.ini").write_text("[Profile0]\nIsRelative=1\nPath=p1\nDefault=1\n")

    def keep(*cookies):
        columns = "host, name, value, path, isSecure, expiry, isHttpOnly"
        with closing(sqlite3.connect(folder / "p1/cookies.sqlite")) as database, database:
            database.execute(f"create table moz_cookies ({columns})")
            database.executemany("insert into moz_cookies values (?,?,?,'/',1,4e9,1)", cookies)
        return folder / "p1/cookies.sqlite"

    return keep


@pytest.mark.parametrize("line", ["login --browser", "login --browser firefox"])
def test_login_takes_this_sites_cookie_from_the_browser_and_no_other(aoc, site, firefox, line):
    firefox(
        (".a-adventofcode.com", "session", OTHER_TOKEN),
        (".adventofcode.com.example", "session", OTHER_TOKEN),
        (".adventofcode.com", "_ga", OTHER_TOKEN),
        (".adventofcode.com", "session", TOKEN),
    )
    done = aoc(line)
    assert done.status == 0 and "github.one.101" in done.out and "firefox" in done.out
    assert [request.headers["Cookie"] for request in site.log] == [f"session={TOKEN}"]
    assert (aoc.home / "token").read_text() == TOKEN + "\n"


def test_the_browser_is_left_alone_unless_asked(aoc, site, firefox):
    firefox((".adventofcode.com", "session", TOKEN))
    assert [aoc(line).status for line in ("login", "input 2023 2")] == [2, 1]
    assert site.log == []


@pytest.mark.parametrize(
    ("cookie", "message"),
    [
        (("example.com", "session", TOKEN), "found no login"),
        ((".adventofcode.com", "session", "c3" * 64), "does not accept"),
    ],
)
def test_a_browser_without_a_live_login_stores_nothing(aoc, firefox, cookie, message):
    firefox(cookie)
    done = aoc("login --browser")
    assert done.status == 1 and message in done.err and not (aoc.home / "token").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's folders")
@pytest.mark.parametrize("place", [".config/mozilla", ".var/app/org.mozilla.firefox/.mozilla"])
def test_firefox_is_found_in_its_other_folders(aoc, firefox, place):
    usual = firefox((".adventofcode.com", "session", TOKEN)).parents[2]
    (usual.parent / place).parent.mkdir(parents=True, exist_ok=True)
    usual.rename(usual.parent / place)
    assert "cookie from firefox" in aoc("login --browser").out


@pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")
def test_chrome_on_windows_is_said_to_be_unreadable(aoc, firefox):
    aoc.startup.append("b.all_browsers.append(b.chrome)")
    assert "no other program can read" in aoc("login --browser chrome").err


def test_a_damaged_profile_or_an_unknown_browser_is_named(aoc, firefox):
    firefox().write_bytes(b"no database" * 99)
    assert "Cannot read the cookies of firefox" in aoc("login --browser firefox").err
    assert "Did you mean 'firefox'?" in aoc("login --browser firefx").err


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_other_users_cannot_read_the_copy_of_the_cookies(aoc, firefox):
    firefox((".adventofcode.com", "session", TOKEN))
    aoc.env["TMPDIR"] = str(aoc.folder)
    aoc.folder.chmod(0o777)
    mode = "oct(os.stat(os.path.dirname(a[1])).st_mode)"
    aoc.startup.append(
        f"import os, sys; sys.addaudithook(lambda e, a: e == 'shutil.copyfile' and print({mode}))"
    )
    assert "0o40700" in aoc("login --browser").out
    assert list(aoc.folder.iterdir()) == []


def test_without_the_extra_login_says_how_to_get_it(aoc, firefox):
    aoc.startup.append("import sys; sys.modules['browser_cookie3'] = None")
    assert ".[browser]" in aoc("login --browser").err


def test_a_test_without_a_made_up_home_cannot_load_the_cookie_library(aoc):
    done = aoc("-c", "import browser_cookie3", program="python")
    assert "may not read a real browser" in done.err


def test_the_contact_is_kept_for_every_folder_unless_a_workspace_has_its_own(aoc, site):
    aoc("login --contact me@example.com", stdin=TOKEN)
    aoc("submit 2023 2 1 65")
    assert agents(site) == {f"aoc-runner/{__version__} (me@example.com)"}
    assert aoc("login --contact new@example.com").status == 0
    site.log.clear()
    aoc("input 2023 3")
    aoc.write("aoc.toml", "contact = 'work@example.com'")
    aoc("input 2023 4")
    assert {agent.split()[1] for agent in agents(site)} == {
        "(new@example.com)",
        "(work@example.com)",
    }


@pytest.mark.parametrize("contact", ["a\r\nCookie: b", "雪", TOKEN])
def test_a_contact_that_cannot_go_into_a_header_is_refused(aoc, site, contact):
    assert (aoc("login --contact", contact, stdin=TOKEN).status, site.log) == (2, [])


@pytest.mark.parametrize("typed", ["me@example.com", ""])
def test_a_terminal_asks_for_the_contact_once_and_never_echoes_the_token(aoc, site, typed):
    for is_first in True, False:
        with aoc.terminal("login") as terminal:
            terminal.expect("Paste it here")
            terminal.type(TOKEN + "\n")
            if is_first:
                terminal.expect("Your contact")
                terminal.type(typed + "\n")
            assert terminal.wait() == 0
            assert TOKEN[:20] not in terminal.text
    assert agents(site) == {f"aoc-runner/{__version__}" + (typed and f" ({typed})")}
    assert json.loads((aoc.home / "aoc-runner/contact.json").read_text()) == {"contact": typed}


def test_a_500_at_login_may_be_the_tokens_fault(aoc, site):
    aoc.startup.append(NO_PAUSES)
    site.fail("/settings", Response(status=500), times=3)
    site.fail("/settings", Response(status=503), times=3)
    assert "token that is incomplete or has expired" in aoc("login", stdin=TOKEN).err
    assert "token" not in aoc("login", stdin=TOKEN).err

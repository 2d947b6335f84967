import base64
import re
import shutil
import ssl
import subprocess

import pytest

from aoc import __version__
from tests.support import pages
from tests.support.standin import HANG_UP, Content, Response, StandIn
from tests.support.startup import loopback_only
from tests.support.systems import WINDOWS
from tests.support.user import BELL_EXAMPLES, NO_PAUSES

INPUT = "input 2023 2"


@pytest.mark.parametrize("text", ["  a\n b\n", "<<>><", "<{([\n"])
def test_the_input_is_printed_exactly_and_fetched_once(aoc, site, text):
    site.puzzles[2023, 2] = Content(text)
    assert aoc(INPUT).out == aoc(INPUT).out == text
    assert site.paths.count("/2023/day/2/input") == 1


@pytest.mark.parametrize(
    "bad",
    [
        Response(pages.PORTAL),
        Response(pages.PORTAL, kind="text/plain"),
        Response("", kind="text/plain"),
        Response("1\n2\n", 302, "text/plain"),
        Response("1\n2\n", kind="text/plain", length=900),
        Response("1\n2\n", kind="text/plain", length=None),
        Response(b"\xff\xfe", kind="text/plain"),
    ],
    ids=["html", "disguised", "empty", "redirect", "truncated", "unframed", "binary"],
)
def test_a_bad_reply_is_never_cached_and_never_costs_the_old_input(aoc, site, bad):
    aoc.startup.append(NO_PAUSES)
    aoc.warm(3, text="old\n")
    site.fail("/input", bad, times=6)
    for line in INPUT, "input 2023 3 --refresh":
        done = aoc(line)
        assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
    assert [path.read_text() for path in aoc.cache.iterdir()] == ["old\n"]


def test_refresh_replaces_the_input(aoc):
    aoc.warm(2, text="old\n")
    assert aoc(INPUT, "--refresh").out == aoc(INPUT).out == "10\n20\n35\n"


def test_a_portal_page_that_aocd_cached_is_fetched_again(aoc):
    aoc.warm(2, text=pages.PORTAL)
    assert aoc(INPUT).out == "10\n20\n35\n"


def test_an_emptied_list_of_owners_heals(aoc, site):
    aoc.warm(2, text="kept\n")
    (aoc.home / "token2id.json").write_text("")
    assert (aoc(INPUT).out, site.paths) == ("kept\n", ["/settings"])


def test_a_renamed_profile_keeps_its_cache(aoc, site):
    aoc.warm(2, text="kept\n")
    (aoc.home / "token2id.json").unlink()
    site.user.name = "renamed"
    assert aoc(INPUT).out == "kept\n"


def test_offline_says_so(aoc, site):
    site.close()
    done = aoc(INPUT)
    assert done.status == 1 and "offline" in done.err


def test_an_outage_is_retried_a_few_times_and_is_not_called_expiry(aoc, site):
    aoc.startup.append(NO_PAUSES)
    site.fail("/settings", Response(status=500), times=3)
    done = aoc(INPUT)
    assert (done.status, len(site.log)) == (1, 3) and "having trouble (HTTP 500)" in done.err
    site.fail("/input", HANG_UP, times=2)
    assert aoc(INPUT).out == "10\n20\n35\n"


def test_a_silent_site_times_out(aoc, site):
    aoc.startup += NO_PAUSES, "t.TIMEOUT = 0.2"
    site.fail("/settings", Response(delay=5), times=3)
    assert "timed out" in aoc(INPUT).err


@pytest.mark.parametrize("was_known", [False, True])
def test_an_expired_token_is_an_error_and_no_fall_back(aoc, site, was_known):
    if was_known:
        aoc.warm()
    site.users.clear()
    aoc.day(examples=BELL_EXAMPLES)
    for line in "run 2023 2", "submit 2023 2 1 65":
        done = aoc(line)
        assert done.status == 1 and "expired" in done.err and "AOC_SESSION" in done.err
    assert site.posts == []


def test_a_locked_or_missing_day_makes_no_request(aoc, site):
    aoc.set_clock("2024-12-05T04:58:00Z")
    aoc.day(year=2024, day=5)
    for line in "run 2024 5", "input 2024 5", "read 2024 5", "submit 2024 5 1 3":
        done = aoc(line)
        assert done.status == 1 and "locked for another" in done.err
    assert aoc("input 2023 26").status == 2
    assert site.log == []


def test_one_throttle_holds_across_processes(aoc, site):
    aoc.warm()
    for process in [aoc.start(f"input 2023 {day}") for day in range(1, 5)]:
        process.communicate(timeout=60)
    times = sorted(request.time for request in site.log)
    assert len(times) == 8 and times[-1] - times[0] > 2.5


def test_the_user_agent_names_the_tool_and_the_contact(aoc, site):
    aoc.write("aoc.toml", "contact = 'me@example.com'")
    aoc("submit 2023 2 1 65")
    agents = {request.headers["User-Agent"] for request in site.log}
    assert agents == {f"aoc-runner/{__version__} (me@example.com)"}


@pytest.mark.parametrize(
    "url",
    ["http://example.invalid", "http://127.0.0.1@example.invalid", "http://127.0.0.1.invalid"],
)
def test_a_stand_in_must_be_on_loopback(monkeypatch, url):
    from aoc.model.errors import UsageError
    from aoc.site.proxy import site_address

    monkeypatch.setenv("AOC_SITE_URL", url)
    with pytest.raises(UsageError, match="loopback"):
        site_address()


@pytest.mark.parametrize(("variable", "scheme"), [("HTTP_PROXY", "http://"), ("http_proxy", "")])
def test_the_usual_proxy_variables_work(aoc, site, variable, scheme):
    proxy = StandIn()
    aoc.env[variable] = proxy.url.replace("http://", f"{scheme}me:p%40ss@")
    assert (aoc(INPUT).status, site.log) == (0, [])
    headers = proxy.log[0].headers
    assert headers["Target"] == f"{site.url}/settings"
    assert headers["proxy-authorization"] == f"Basic {base64.b64encode(b'me:p@ss').decode()}"
    aoc.env["no_proxy"] = "127.0.0.1"
    assert aoc(INPUT, "--refresh").status == 0 and site.log
    proxy.close()


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_proxy_that_wants_a_login_is_named_and_costs_no_guess(aoc, site, scheme):
    aoc.warm(2)
    site.fail("", Response(status=407))
    aoc.env |= {"all_proxy": site.url, "AOC_SITE_URL": site.url.replace("http", scheme)}
    done = aoc("submit 2023 2 1 65")
    assert "proxy wants a login" in done.err and "USER:PASSWORD@" in done.err
    assert len(site.log) == 1


@pytest.mark.skipif(not shutil.which("openssl"), reason="the certificate is made with openssl")
def test_an_untrusted_certificate_is_named_and_its_remedy_works(aoc):
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem "
        "-out own.pem -subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(make.split(), cwd=aoc.folder, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(aoc.folder / "own.pem", aoc.folder / "key.pem")
    secure = StandIn(tls)
    aoc.env["AOC_SITE_URL"] = secure.url
    done = aoc(INPUT)
    assert "certificate is not trusted" in done.err and "_ssl" not in done.err
    assert "SSL_CERT_FILE" in done.err and secure.log == []
    aoc.env["SSL_CERT_FILE"] = "own.pem"
    assert aoc(INPUT).out == "10\n20\n35\n"
    secure.close()


def test_a_system_without_a_time_zone_database_works(aoc):
    aoc.env["PYTHONTZPATH"] = ""
    assert aoc("submit 2023 2 1 65").status == 0


def test_the_tests_own_guard_refuses_other_hosts():
    with pytest.raises(RuntimeError, match="only reach loopback"):
        loopback_only.audit("socket.getaddrinfo", ("example.invalid", 443))


@pytest.mark.parametrize("line", ["submit 2023 25 2 0", "run 2023 25 --submit"])
def test_a_last_star_won_in_the_browser_is_not_claimed_again(aoc, site, line):
    site.user.stars[2023, 25] = 1
    aoc.day(day=25)
    aoc("run 2023 25")
    site.user.stars.update(dict.fromkeys([(2023, day) for day in range(1, 25)], 2))
    site.user.stars[2023, 25] = 2
    assert (aoc(line).status, site.posts) == (0, [])


def test_a_clock_that_is_set_back_during_the_countdown_does_not_lengthen_it(aoc, site):
    site.seconds_per_minute = 8 if WINDOWS else 2  # the next command must start within it
    aoc("submit 2023 2 1 70")
    aoc.startup.append(
        "import os, time; "
        "time.time = lambda now=time.time: now() - 3 * 3600 * os.path.exists('set back')"
    )
    with aoc.terminal("submit 2023 2 1 65") as terminal:
        terminal.expect("Locked out")
        aoc.write("set back", "")
        assert terminal.wait() == 0
    assert site.posts == [(1, "70"), (1, "65")]


def test_a_clock_that_is_set_back_does_not_lengthen_a_lock_out(aoc, site):
    aoc("submit 2023 2 1 70")
    aoc.skip_time(-3 * 3600)
    site.clock_shift = 0
    assert re.search(r"locked out for another (1m 0s|5\ds)", aoc("submit 2023 2 1 65").err)
    aoc.skip_time(61)
    assert aoc("submit 2023 2 1 65").status == 0
    assert site.posts == [(1, "70"), (1, "65")]

import json
import subprocess

import pytest

from tests.support import pages
from tests.support.standin import OTHER_TOKEN, TOKEN, Content
from tests.support.systems import WINDOWS, is_private, needs_program


def test_login_stores_a_private_token_where_aocd_looks(aoc):
    aoc.log_out()
    aoc.startup.append("import os; os.umask(0)")
    done = aoc("login", stdin=f' "session={TOKEN}"\r\n')
    assert done.status == 0 and "github.one.101" in done.out and "Cookies" in done.out
    assert (aoc.home / "token").read_text() == TOKEN + "\n"
    assert all(map(is_private, [aoc.home, *aoc.home.glob("token*")]))
    assert aoc("input 2023 2").status == 0


@pytest.mark.parametrize("paste", ["c3" * 64, "", "two words"])
def test_a_bad_login_keeps_the_old_token(aoc, paste):
    aoc("login", stdin=TOKEN)
    done = aoc("login", stdin=paste)
    assert done.status != 0 and "c3c3" not in done.text
    assert (aoc.home / "token").read_text().strip() == TOKEN


@pytest.mark.parametrize("saved", [f"session={TOKEN}", f"{TOKEN}\n", f"\ufeff'{TOKEN}' # mine\r\n"])
def test_a_token_as_people_save_it(aoc, saved):
    aoc.log_out()
    aoc.home.mkdir()
    (aoc.home / "token").write_bytes(saved.encode())
    assert aoc("input 2023 2").status == 0


def test_a_variable_with_a_prefix_and_a_newline_works(aoc):
    aoc.env["AOC_SESSION"] = f"session={TOKEN}\n"
    assert aoc("input 2023 2").status == 0


def test_a_stale_variable_that_hides_the_stored_token_is_named(aoc):
    aoc.env["AOC_SESSION"] = "c3" * 64
    assert "hides this one" in aoc("login", stdin=TOKEN).err
    assert "hides your stored token" in aoc("input 2023 2").err


def test_named_accounts_have_their_own_inputs(aoc, site):
    site.users[OTHER_TOKEN].puzzles[2023, 2] = Content("2\n3\n", ("5", "6"))
    aoc("login --account work", stdin=OTHER_TOKEN)
    assert json.loads((aoc.home / "tokens.json").read_text()) == {"work": OTHER_TOKEN}
    aoc.day()
    done = aoc("run 2023 2 --account all --part 1 --json")
    assert list(zip(done.column("label"), done.column("answer"), strict=True)) == [
        ("default", "65"),
        ("work", "5"),
    ]
    assert aoc("run 2023 2 --account work --submit").status == 0
    assert (site.users[OTHER_TOKEN].stars[2023, 2], site.user.stars[2023, 2]) == (2, 0)
    assert "Did you mean 'work'?" in aoc("run 2023 2 --account wrok").err


def test_a_token_stays_out_of_errors_json_and_logs(aoc, site):
    aoc.env["AOC_SESSION"] = OTHER_TOKEN
    aoc.answers(f"{{}}['{OTHER_TOKEN}']", f"'{OTHER_TOKEN}'")
    assert "<secret>" in aoc("run 2023 2").out
    assert aoc("run 2023 2 --json").json[1]["answer"] == "<secret>"
    assert "<secret>" in aoc("login", TOKEN).err
    site.users.clear()
    aoc.day(day=3)
    assert "GET /2023/day/3/input" in aoc("-y 2023 -d 3 -vv").err


def test_doctor_finds_nothing_wrong_with_a_healthy_set_up(aoc):
    aoc("input 2023 2")
    done = aoc("doctor")
    assert (done.status, done.out.count("✓")) == (0, 6)


@needs_program("git")
def test_doctor_gives_each_finding_a_remedy(aoc, site):
    aoc.warm(2)
    aoc.warm(3, text=pages.PORTAL)
    (aoc.home / "token2id.json").chmod(0o644)
    (aoc.cache / "2023_02_post.json").write_text("[{")
    aoc.write("my input.txt", b"10\r\n20\r\n35")
    aoc.write(".env", f"AOC_SESSION={TOKEN}")
    aoc.write("2016/input07.txt", "never cached here\n" * 200)
    aoc.write("days/notes.txt", "harmless")
    aoc.write("aoc_plugins.py", "import missing_module")
    for command in ["init", "-q"], ["add", "-f", "."]:
        subprocess.run(["git", *command], cwd=aoc.folder, check=True)
    site.users.clear()
    done = aoc("doctor")
    assert done.status == 1 and "notes.txt" not in done.out
    for remedy in (
        "aoc login",
        *([] if WINDOWS else [f"chmod 600 {aoc.home}/token2id.json"]),
        "aoc input 2023 3 --refresh",
        "keeps it aside",
        "missing_module",
        "git rm --cached -- .env",
        "git rm --cached -- 2016/input07.txt",
        "git rm --cached -- 'my input.txt'",
    ):
        assert remedy in done.out

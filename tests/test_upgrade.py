"""What versions 0.1.0 and 0.2.0 stored, in a cache and in a workspace, still opens whole."""

import hashlib
import json
import os
import tomllib
from pathlib import Path
from zlib import crc32

import pytest

from tests.support.standin import OTHER_TOKEN, TOKEN, VIEW_KEY

JUST_AFTERWARDS = {"0_1_0": "2027-01-02T09:48:50Z", "0_2_0": "2027-01-02T18:08:04Z"}


@pytest.fixture(params=JUST_AFTERWARDS)
def version(request):
    return request.param


@pytest.fixture
def stored(version):
    return tomllib.loads(Path(__file__).with_name(f"stored_by_{version}.toml").read_text("utf-8"))


@pytest.fixture
def aoc(aoc, site, version, stored):
    for name, text in stored.items():
        top, _, rest = name.partition("/")
        aoc.write((aoc.home if top == "aocd" else aoc.folder) / rest, text.encode()).chmod(0o600)
    site.users = {"madeuptokenone": site.users[TOKEN], "madeuptokentwo": site.users[OTHER_TOKEN]}
    aoc.log_out()
    aoc.set_clock(JUST_AFTERWARDS[version])
    return aoc


def test_a_solved_day_runs_and_reads_with_no_request(aoc, site, stored):
    rows = [row for row in aoc("run 2 --json").json if row["status"] != "skipped"]
    assert sorted((row["source"], row["answer"], row["status"]) for row in rows) == [
        ("example", "7", "right"),
        ("example", "8", "right"),
        ("personal", "65", "right"),
        ("personal", "7000", "right"),
    ]
    assert "Now they multiply" in aoc("read 2").out
    assert site.log == []
    for name in "aoc.toml", "days/y2023/day02.toml":
        assert (aoc.folder / name).read_text() == stored[f"advent/{name}"]


def test_the_lock_out_the_bound_and_the_lost_reply_still_count(aoc, site):
    assert "locked out for another" in aoc("submit 2023 3 1 65").err
    aoc.skip_time(61)
    assert "9000 was too high" in aoc("submit 2023 3 1 9500").err
    assert "Held back" in aoc("submit 2023 3 1 64").err
    assert aoc("submit 2023 3 1 65").status == 0
    assert site.posts == [(1, "65")]
    assert site.log[-1].headers["User-Agent"].endswith("(me@example.com)")
    history = json.loads((aoc.cache / "2023_03_post.json").read_text())
    assert [entry["value"] for entry in history] == ["9000", "65"]


def test_a_named_accounts_guess_in_flight_is_settled_first(aoc, site):
    assert "Held back" in aoc("submit 2023 3 1 65 --account work").err
    assert (site.paths, site.log[0].headers["Cookie"]) == (
        ["/2023/day/3"],
        "session=madeuptokentwo",
    )


def test_the_stars_the_board_and_its_key_are_remembered(aoc, site):
    assert aoc("stars 2023 --json").json[0]["days"][1]["times"] == ["00:02:30", ">24h"]
    assert aoc("leaderboard --day 2 --json").json["members"][0]["gap"] == 100
    assert site.log == []
    aoc.skip_time(900)
    aoc("leaderboard")
    assert site.paths == [f"/2023/leaderboard/private/view/77.json?view_key={VIEW_KEY}"]


def test_bench_compares_with_its_last_time_and_keeps_one_table(aoc, stored):
    # The stored key is a hash of the day's path, so it is made again for this folder.
    path = str(aoc.folder / "days/y2023/day02.py")
    subject = f"('workspace', Puzzle(year=2023, day=2), {path!r}, 'parse', 'part_one', 'part_two')"
    key = hashlib.sha256(f"{subject}10\n20\n35\n".encode()).hexdigest()[:16]
    [total] = json.loads(stored["aocd/aoc-runner/timings.json"]).values()
    (aoc.home / "aoc-runner/timings.json").write_text(json.dumps({key: total}))
    assert aoc("bench 2 --readme --json").column("previous_total") == [total]
    readme = (aoc.folder / "README.md").read_text("utf-8")
    assert readme.count("aoc bench start") == readme.count("days/y2023/day02.py") == 1


def test_a_new_day_comes_from_the_template_and_doctor_is_content(aoc):
    assert aoc("new 3").status == 0
    assert '"""Day 3: Bell Count' in (aoc.folder / "days/y2023/day03.py").read_text()
    assert aoc("doctor").status == 0


@pytest.mark.parametrize("version", ["0_2_0"])
def test_a_guess_is_still_corrected_and_skipped_examples_and_solvers_are_kept(aoc):
    # The note's name is a hash of the file's path, so it is made again for this folder.
    examples = aoc.folder / "days/y2026/day02.toml"
    [note] = (n for n in (aoc.home / "aoc-runner/examples").iterdir() if "124" in n.read_text())
    note.rename(note.with_stem(f"{crc32(os.fsencode(examples.resolve())):08x}"))
    aoc.day(year=2026)
    assert "Corrected example 1" in aoc("run 2026 2 --part 1").out
    notes = aoc("run 2 --example --json").column("note")
    assert notes[2:] == ["too slow", "part two does not take steps"]
    assert "for --solver: js" in aoc("list").out.replace("bundled, ", "")

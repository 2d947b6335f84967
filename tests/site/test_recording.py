"""A verdict is always shown and never forgotten, whatever becomes of the disk."""

import json

import pytest

from tests.support import pages
from tests.support.standin import Response
from tests.support.systems import needs_posix

fills_the_disk = needs_posix("limit on a file's size")

HISTORY = "2023_02_post.json"
ROOM = 8000  # bytes for each file: enough for a page, and too few for the long history below
# Runs in the command's process, and limits its files from the moment that the POST goes out.
FILLS_DURING_THE_POST = """
import resource, sys
def fill(event, arguments):
    if event == "http.client.send" and arguments[1].startswith(b"POST"):
        resource.setrlimit(resource.RLIMIT_FSIZE, ({}, resource.RLIM_INFINITY))
sys.addaudithook(fill)
"""


def limit_files(size):
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


def on_record(aoc):
    return [entry["value"] for entry in json.loads((aoc.cache / HISTORY).read_text())]


@pytest.fixture
def aoc(aoc):
    aoc.env["PYTHONDONTWRITEBYTECODE"] = "1"  # the limit would leave cut-off bytecode behind
    aoc.warm(2)
    old = {"part": "a", "value": "1", "when": "2023-12-02 00:10:00-05:00", "message": "x" * ROOM}
    (aoc.cache / HISTORY).write_text(json.dumps([old]))
    return aoc


@pytest.mark.parametrize("room", [0, ROOM])
@fills_the_disk
def test_nothing_is_posted_that_could_not_be_recorded(aoc, site, room):
    aoc.startup.append(limit_files(room))
    done = aoc("submit 2023 2 1 9000 --force")
    assert (done.status, site.posts) == (1, [])
    assert "Not sent" in done.err and str(aoc.home) in done.err
    assert on_record(aoc) == ["1"]


@pytest.mark.parametrize("room", [0, 1000])
@fills_the_disk
def test_a_disk_that_fills_during_the_post_costs_no_verdict_bound_or_lock_out(aoc, site, room):
    aoc.startup.append(FILLS_DURING_THE_POST.format(room))
    done = aoc("submit 2023 2 1 9000")
    assert "is too high" in done.out and "Cannot write" in done.text
    aoc.startup[:] = [limit_files(1000)]
    assert "Not sent" in aoc("submit 2023 2 1 9500").err
    aoc.startup.clear()
    assert "locked out" in aoc("submit 2023 3 1 65").err
    aoc.skip_time(62)
    assert "9000 was too high" in aoc("submit 2023 2 1 9500").err
    assert (site.posts, on_record(aoc)) == ([(1, "9000")], ["1", "9000"])


@fills_the_disk
def test_a_star_is_shown_though_nothing_at_all_can_be_written(aoc, site):
    aoc.startup.append(FILLS_DURING_THE_POST.format(0))
    aoc.day()
    assert "part one, is right" in aoc("run 2023 2 --submit").out
    assert site.posts == [(1, "65")]
    aoc.startup.clear()
    assert aoc("run 2023 2 --submit").status == 0
    assert site.posts == [(1, "65"), (2, "7000")]


@fills_the_disk
def test_too_soon_is_shown_and_kept_on_a_full_disk(aoc, site):
    site.fail("/answer", Response(pages.reply(pages.TOO_SOON.format("30s"), site.user)))
    aoc.startup.append(FILLS_DURING_THE_POST.format(0))
    assert "was not judged" in aoc("submit 2023 2 1 65").out
    aoc.startup.clear()
    assert "locked out" in aoc("submit 2023 2 1 65").err and len(site.posts) == 1
    aoc.skip_time(33)
    assert aoc("submit 2023 2 1 65").status == 0


def test_a_history_saved_with_a_byte_order_mark_takes_the_next_verdict(aoc, site):
    path = aoc.cache / HISTORY
    path.write_text(path.read_text(), encoding="utf-8-sig")
    assert "is too high" in aoc("submit 2023 2 1 9000").out
    assert on_record(aoc) == ["1", "9000"]


@fills_the_disk
def test_doctor_finds_that_verdicts_cannot_be_recorded(aoc):
    aoc.startup.append(limit_files(1000))
    done = aoc("doctor")
    assert done.status == 1 and f"Cannot write to {aoc.cache}" in done.out


def test_a_kill_just_after_the_verdict_is_in_the_history_keeps_the_lock_out(aoc, site):
    aoc.startup.append(
        "import os; from aoc.site import submit as s; s._record = lambda *_: os._exit(9)"
    )
    assert aoc("submit 2023 2 1 9000").status == 9
    aoc.startup.clear()
    assert (
        "locked out" in aoc("submit 2023 3 1 65").err
    )  # another day, so its history knows nothing
    aoc.skip_time(62)
    assert (aoc("submit 2023 2 1 65").status, site.posts) == (0, [(1, "9000"), (1, "65")])

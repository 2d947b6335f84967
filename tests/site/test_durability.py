"""Kills and races. KILLS=200 in the environment makes the long run."""

import json
import os
import random
import time

from tests.support.standin import Content
from tests.support.user import NO_PAUSES

READ_WITH_AOCD = """
import json
from aocd.models import Puzzle
puzzle = Puzzle(2023, 2)
paths = puzzle.input_data_path, puzzle.answer_a_path, puzzle.answer_b_path
print(json.dumps([[p.exists() for p in paths], puzzle.input_data, puzzle.submit_results]))
"""


def guesses_on_record(aoc):
    path = aoc.cache / "2023_02_post.json"
    return [entry["value"] for entry in json.loads(path.read_text())] if path.exists() else []


def test_aocd_reads_what_we_stored(aoc):
    aoc.day()
    aoc("run 2023 2 --submit")
    present, text, history = aoc("-c", READ_WITH_AOCD, program="python").json
    assert (present, text) == ([True] * 3, "10\n20\n35")
    assert [(entry["part"], entry["value"]) for entry in history] == [("a", "65"), ("b", "7000")]


def test_our_paths_are_those_of_the_installed_aocd(aoc):
    aoc.env["AOCD_CONFIG_DIR"] = str(aoc.home.parent / "config")
    aoc("input 2023 2")
    compare = """
from aocd import models
from aoc.model.puzzle import Puzzle
from aoc.site.accounts import find_account
from aoc.site.cache import cache_of
p, ours, theirs = Puzzle(2023, 2), cache_of(find_account()), models.Puzzle(2023, 2)
mine = {ours.input_path(p), ours.history_path(p), *(ours.answer_path(p, n) for n in (1, 2))}
mine |= {ours.page_path(p, n) for n in range(3)}
print(mine == {value for name, value in vars(theirs).items() if name.endswith("_path")})
"""
    assert aoc("-c", compare, program="python").text == "True\n"


def test_eight_processes_fetch_once_and_post_a_guess_once(aoc, site):
    aoc.answers(70)
    for process in [aoc.start("run 2023 2 --submit") for _ in range(8)]:
        process.communicate(timeout=60)
        assert process.returncode == 1
    assert site.posts == [(1, "70")] and guesses_on_record(aoc) == ["70"]
    assert site.paths.count("/settings") == site.paths.count("/2023/day/2/input") == 1


def test_kills_tear_no_file_and_lose_no_verdict(aoc, site):
    generator = random.Random(3)
    site.seconds_per_minute = 0
    site.puzzles[2023, 2] = Content(input="1234567\n" * 5000)
    aoc.startup.append(NO_PAUSES)
    recorded = []
    for round_number in range(int(os.environ.get("KILLS", 12))):
        if round_number % 6 == 0:
            (aoc.home / "token2id.json").unlink(missing_ok=True)
        line = (
            f"submit 2023 2 1 guess{round_number}" if round_number % 3 else "input 2023 2 --refresh"
        )
        # Start-up writes nothing, so the kill is aimed at the moments after some request.
        wanted = len(site.log) + (generator.randint(1, 2) if round_number % 3 else 1)
        with aoc.start(line) as process:
            while len(site.log) < wanted and process.poll() is None:
                time.sleep(0.0005)
            time.sleep(generator.uniform(0, 0.015))
            process.kill()
        for path in aoc.home.rglob("*.json"):
            json.loads(path.read_text())
        for path in aoc.home.rglob("*_input.txt"):
            assert path.read_text() == site.puzzles[2023, 2].input
        for path in aoc.home.rglob("*.html"):
            assert path.read_text().endswith("</html>")
        assert guesses_on_record(aoc)[: len(recorded)] == recorded
        recorded = guesses_on_record(aoc)
    assert site.posts and len(site.posts) == len(set(site.posts))
    assert aoc("submit 2023 2 1 65").status == aoc("input 2023 2").status == 0
    history = aoc("-c", READ_WITH_AOCD, program="python").json[2]
    assert [entry["value"] for entry in history] == [*recorded, "65"]

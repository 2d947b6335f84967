"""How many parts of other people's repos aoc gets right. docs/switching.md has the method.

This runs the repos' code. Read it first, and cut the network off, as with `unshare -n`.
"""

import csv
import json
import shutil
import subprocess
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from aoc.model.puzzle import Puzzle
from benchmarks.harness import AOC, Sandbox

Part = tuple[int, int, int]  # year, day and part


def rows_of(table: Path) -> list[dict[str, str]]:
    with table.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_puzzles(inputs: Path, pattern: str) -> dict[Puzzle, dict[str, str]]:
    return {
        Puzzle(int(row["file"][:4]), int(row["day"])): row
        for row in rows_of(inputs / "answers.tsv")
        if Path(row["file"]).match(pattern)
    }


def run_repo(repo: Path, puzzles: dict[Puzzle, dict[str, str]], options: Namespace) -> list[dict]:
    """The rows for the real inputs, in a copy of the repo."""
    with TemporaryDirectory() as root:
        box = Sandbox(Path(root), options.venv)
        box.env |= {"HOME": root}
        folder = shutil.copytree(repo, box.folder / repo.name, symlinks=True)
        for puzzle, row in puzzles.items():
            answers = (row["part_one"], row["part_two"]) if options.solved else ()
            box.cache(puzzle, (options.inputs / row["file"]).read_text("utf-8"), answers)

        def aoc(*words: object) -> str:
            command = [options.aoc, *map(str, words)]
            done = subprocess.run(command, cwd=folder, env=box.env, input=b"", capture_output=True)
            return done.stdout.decode()

        aoc("init")
        [year], days = {puzzle.year for puzzle in puzzles}, [puzzle.day for puzzle in puzzles]
        rows = aoc("run", year, *days, "--json", "--no-submit", "--timeout", options.timeout)
        return [row for row in json.loads(rows or "[]") if row["source"] == "personal"]


def score(repo: str, parts: set[Part], options: Namespace) -> Counter[str]:
    known = read_puzzles(options.inputs, options.files)
    puzzles = {Puzzle(year, day): known[year, day] for year, day, _ in sorted(parts)}
    rows = run_repo(options.repos / repo, puzzles, options)
    by_part = {(row["year"], row["day"], row["part"]): row for row in rows}
    tally = Counter[str]()
    for year, day, part in sorted(parts):
        row = by_part.get((year, day, part), {})
        expected = known[year, day]["part_one" if part == 1 else "part_two"]
        verdict = {expected: "right", None: "none"}.get(row.get("answer"), "wrong")
        if verdict == "wrong" and f"the main block prints {expected};" in (row["note"] or ""):
            verdict = "disputed"  # the row shows the right answer beside it, and neither is sent
        tally[verdict] += 1
        if options.misses and verdict != "right":
            said = [row.get(key) for key in ("answer", "error", "note") if row.get(key)]
            print(f"  {verdict}: {year} day {day}, part {part}: {said}")
    return tally


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.repos", description=__doc__)
    parser.add_argument("repos", type=Path, help="a folder of repos, with a truth.tsv")
    parser.add_argument("inputs", type=Path, help="a folder of inputs, with an answers.tsv")
    parser.add_argument("--files", default="*", metavar="GLOB", help="which inputs to use")
    parser.add_argument("--only", default="", metavar="TEXT", help="repos with this in their name")
    parser.add_argument("--venv", help="the environment that has the repos' libraries")
    parser.add_argument("--aoc", default=AOC, help="another version's script, to compare with")
    parser.add_argument("--timeout", default=20, type=int, help="seconds for each part")
    parser.add_argument("--solved", action="store_true", help="let aoc know the answers")
    parser.add_argument("--misses", action="store_true", help="show each part that is not right")
    options = parser.parse_args()
    truth: dict[str, set[Part]] = defaultdict(set)
    for row in rows_of(options.repos / "truth.tsv"):
        if options.only in row["repo"]:
            truth[row["repo"]].add((int(row["year"]), int(row["day"]), int(row["part"])))
    total = Counter[str]()
    for repo, parts in truth.items():
        total += (tally := score(repo, parts, options))
        print(f"{repo}: {tally['right']} of {len(parts)} right, {tally['wrong']} wrong", flush=True)
    count = total.total()
    shares = (f"{total[each] / count:.1%} {each}" for each in ("right", "disputed", "wrong"))
    print(f"{count} parts: {', '.join(shares)}")


main()

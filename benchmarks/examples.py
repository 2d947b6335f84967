"""How well guessed examples tell a right solution from a wrong one, on real puzzle pages.

docs/examples.md has the method and the figures.
"""

import os
import shutil
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from aoc.examples.curated import curated_examples
from aoc.model.puzzle import Puzzle
from aoc.site.pages import articles
from tests.support.standin import Content, StandIn
from tests.support.startup import loopback_only
from tests.support.user import NO_PAUSES, User

UNLISTED_YEAR = 2099
INPUT, ANSWERS = "the real input", ("1000003", "2000003")
ON_OTHER_TEXT = {
    "crashes": "raise ValueError(text)",
    "gives a number below 20": "return crc32(text.encode()) % 20",
}
SOLUTION = """
from zlib import crc32

def look_up(table, text):
    if text.strip() in table:
        return table[text.strip()]
    {on_other_text}

def part_one(text):
    return look_up({0!r}, text)

def part_two(text):
    return look_up({1!r}, text)
"""


def solution(tables: list[dict[str, str]], on_other_text: str, wrong_part: int | None) -> str:
    tables = [
        {text: spoilt(answer) if part == wrong_part else answer for text, answer in table.items()}
        for part, table in enumerate(tables, 1)
    ]
    return SOLUTION.format(*tables, on_other_text=on_other_text)


def spoilt(answer: str) -> str:
    return str(int(answer) + 1) if answer.isdecimal() else answer + "x"


def play(page: Path, root: Path) -> Iterator[tuple[int, str, bool]]:
    """For each part and solution: what should happen to its answer, and whether it did."""
    real, html = Puzzle(*map(int, page.stem.split("-"))), page.read_text(encoding="utf-8")
    puzzle = Puzzle(UNLISTED_YEAR, 12 if real.is_final else 1)
    curated = curated_examples(real, html)
    tables = [
        {e.input.strip(): e.answers[part] for e in curated if part in e.answers and not e.params}
        | {INPUT: ANSWERS[part - 1]}
        for part in (1, 2)
    ]
    prose = [each.decode_contents().partition("</h2>")[2] for each in articles(html)]
    site, live, saved = StandIn(), root / "live", root / "saved"
    site.puzzles[puzzle] = Content(INPUT, ANSWERS, prose=(*prose, ""))
    os.environ["AOCD_DIR"] = os.environ["AOCD_CONFIG_DIR"] = str(live / "aocd")
    aoc = User(live / "work", site)
    aoc.folder.mkdir(parents=True)
    aoc.startup.append(NO_PAUSES)
    aoc.set_clock(f"{UNLISTED_YEAR}-12-20T12:00:00Z")
    for part in puzzle.parts:
        site.user.stars[puzzle] = part - 1
        assert aoc("new", *puzzle).status == 0
        has_example = len(tables[part - 1]) > 1
        if not has_example and any(part in each.answers for each in curated):
            continue  # its examples all need params
        copy(live, saved)
        # The right solution that crashes comes last, so part two starts from what it left.
        for habit, on_other_text in reversed(ON_OTHER_TEXT.items()):
            for is_right in (False, True) if has_example else (True,):
                copy(saved, live)
                site.user.stars[puzzle], site.user.locked_until = part - 1, 0
                site.log.clear()
                source = solution(tables, on_other_text, None if is_right else part)
                aoc.day(source, day=puzzle.day, year=puzzle.year)
                aoc("run", *puzzle, "--part", part, "--submit")
                goal = "Right, and sent" if is_right else "Wrong, and held back"
                yield part, f"{goal} | {habit}", bool(site.posts) == is_right
    site.close()


def copy(source: Path, target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.examples", description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of pages with names like 2023-10.html")
    parser.add_argument("--files", default="*", metavar="GLOB", help="which of those to use")
    options = parser.parse_args()
    os.environ["PYTHONPATH"] = str(Path(loopback_only.__file__).parent)
    parts, met = Counter(), Counter()
    for page in sorted(options.pages.glob(f"{options.files}.html")):
        with TemporaryDirectory() as root:
            for part, goal, is_met in play(page, Path(root)):
                parts[goal] += 1
                met[goal] += is_met
                if not is_met:
                    print(f"Missed: {page.stem}, part {part} | {goal}", flush=True)
    print("| Solution | On other text it | Parts | Share |\n|---|---|--:|--:|")
    for goal, count in sorted(parts.items()):
        print(f"| {goal} | {met[goal]} of {count} | {met[goal] / count:.1%} |")


if __name__ == "__main__":
    main()

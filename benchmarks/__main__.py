"""Time every interface beside its peer. docs/performance.md has the method and the figures."""

import csv
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import day10, many_days, one_day
from benchmarks.harness import Row, Sandbox

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        day10.warm_run,
        one_day.slow_library,
        one_day.script,
        many_days.year,
        many_days.wim,
        day10.in_process,
        day10.scaling,
        day10.watch,
        many_days.start_up,
        many_days.one_among_many,
        many_days.examples,
    )
}


def read_inputs(folder: Path, pattern: str) -> dict[int, tuple[str, tuple[str, ...]]]:
    with (folder / "answers.tsv").open(encoding="utf-8") as table:
        return {
            int(row["day"]): (
                (folder / row["file"]).read_text(encoding="utf-8"),
                tuple(filter(None, (row["part_one"], row["part_two"]))),
            )
            for row in csv.DictReader(table, delimiter="\t")
            if Path(row["file"]).match(pattern)
        }


def as_markdown(row: Row) -> str:
    def amount(value: float) -> str:
        return f"{value:.{2 if value < 10 else 0}f} {row.unit}"

    cells = [row.work, amount(row.peer)]
    for value, target in (row.ours, row.target), (row.spawned, row.spawned_target):
        ratio = round((value or 0) / row.peer, 2)
        goal = f" ({'target' if ratio <= target else 'misses'} {target})" if target else ""
        cells += [amount(value), f"{ratio:.2f}{goal}"] if value else ["", ""]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--inputs", type=Path, help="a folder of 2023 inputs with an answers.tsv")
    parser.add_argument("--files", default="*", metavar="GLOB", help="which of those to use")
    parser.add_argument("--venv", help="run the days in this environment, as in a project's own")
    options = parser.parse_args()
    inputs = read_inputs(options.inputs, options.files) if options.inputs else {}
    print("| Ours : peer | Peer | Ours | Ratio | Spawned | Ratio |\n|---|--:|--:|---|--:|---|")
    for name in options.only:
        with TemporaryDirectory() as root:
            try:
                for row in BENCHMARKS[name](Sandbox(Path(root), options.venv), inputs):
                    print(as_markdown(row), flush=True)
            except (ModuleNotFoundError, LookupError) as lack:
                print(f"| {name} is skipped: {lack} | | | | | |")


main()

import json
import shlex
import shutil
import sys

import pytest

from aoc.model.errors import UsageError
from aoc.workspace.settings import to_settings
from tests.support.solving import SUM_AND_MOST, answers_of
from tests.support.systems import windows_only
from tests.support.user import BELL_EXAMPLES

PYTHON = shlex.quote(sys.executable)
PROGRAM = "import sys\nns = [int(n) for n in {}]\nprint(sum(ns))\nprint(max(ns))\n"
COMPILER = """
import sys
open("builds", "a").write("x")
source = open(sys.argv[1]).read()
if "oops" in source: sys.exit("line 1: oops is not a word")
open(sys.argv[2], "w").write(source)
"""


def table(run, build=None):
    keys = {"files": "my code/{year}/{day:02}.other", "run": run, "build": build}
    return "[solvers.other]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in keys.items() if v)


def write(repo, program, *commands):
    files = {"my code/2023/02.other": program, "compile.py": COMPILER}
    repo.write({"aoc.toml": table(*commands), **files})
    return repo.job(solver="other")


@pytest.mark.parametrize(("reading", "more"), [("sys.stdin", ""), ("open(sys.argv[1])", "{input}")])
def test_the_input_is_on_standard_input_and_in_a_file(repo, reading, more):
    job = write(repo, PROGRAM.format(reading), f"{PYTHON} {{file}} {more}")
    assert repo.answers(job) == SUM_AND_MOST


def test_a_command_that_never_read_the_input_has_no_answer(repo):
    results = repo.run(write(repo, PROGRAM.format("'12'"), f"{PYTHON} {{file}}"))
    assert answers_of(results) == [None, None] and "{input}" in results[0].error


def test_one_build_serves_a_run_and_its_errors_are_shown(repo):
    commands = f"{PYTHON} {{out}}", f"{PYTHON} compile.py {{file}} {{out}}"
    job = write(repo, PROGRAM.format("sys.stdin"), *commands)
    assert repo.answers(job._replace(source="example"), job) == SUM_AND_MOST * 2
    assert (repo.root / "builds").read_text() == "x"
    failed = repo.run(write(repo, "oops", *commands))[0]
    assert (failed.error, failed.traceback) == ("the build failed", "line 1: oops is not a word")


def test_a_failure_keeps_the_first_answer_and_a_missing_program_is_named(repo):
    one, two = repo.run(write(repo, "print(input()); exit(3)", f"{PYTHON} {{file}}"))
    assert (one.answer.text, two.error) == ("10", "the command ended with status 3")
    assert "Cannot start no-such-tool" in repo.run(write(repo, "", "no-such-tool"))[0].error


@pytest.mark.parametrize(
    ("name", "keys", "message"),
    [
        ("c", {"files": "{day}.c"}, "`files` and `run`"),
        ("c", {"files": "{day}.c", "run": "a", "biuld": "b"}, "Did you mean 'build'"),
        ("c", {"files": "{day}.c", "run": "{exe}"}, "It may hold"),
        ("c", {"files": "{day}.c", "run": "'a"}, "quotation"),
        ("c", {"files": "a.c", "run": "a"}, "must hold"),
        ("all", {"files": "{day}.c", "run": "a"}, "that name"),
    ],
)
def test_a_bad_table_is_explained(name, keys, message):
    with pytest.raises(UsageError, match=message):
        to_settings({"solvers": {name: keys}}, "aoc.toml")


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_watch_follows_a_compiled_solver_with_the_days_examples(aoc):
    source = (
        '#include <stdio.h>\nint main() { int n, s = 0; while (scanf("%d", &n) > 0) s += n; BODY }'
    )
    aoc.write("aoc.toml", table("{out}", "cc -x c {file} -o {out}"))
    aoc.day(examples=BELL_EXAMPLES)
    aoc.write("my code/2023/02.other", source.replace("BODY", "oops;"))
    with aoc.terminal("watch 2023 2 --solver other --example") as terminal:
        terminal.expect("oops.* undeclared|undeclared.*oops")
        aoc.write("my code/2023/02.other", source.replace("BODY", r'printf("%d\n", s);'))
        terminal.expect(r"part one +7 .*right")


@windows_only
def test_a_batch_file_is_found_by_a_path_with_backslashes_and_gets_no_command(repo):
    repo.write({"tools/py.cmd": f'@"{sys.executable}" %*'})
    program = PROGRAM.format("sys.stdin")
    assert repo.answers(write(repo, program, r"tools\py {file}")) == SUM_AND_MOST
    assert "act on the '&'" in repo.run(write(repo, program, r"tools\py {file} a&b"))[0].error


def test_a_running_total_before_a_failure_is_no_answer(repo):
    job = write(repo, "print(input()); print(input()); exit(3)", f"{PYTHON} {{file}}")
    assert repo.answers(job) == [None, None]


def test_a_command_may_print_to_standard_error(repo):
    source = "import sys; sys.stdout = sys.stderr\n" + PROGRAM.format("sys.stdin")
    assert repo.answers(write(repo, source, f"{PYTHON} {{file}}")) == SUM_AND_MOST

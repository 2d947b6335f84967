"""An example changes no file of the player's, and a run leaves nothing behind."""

import json
import os
import random
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support.systems import needs_posix, needs_program, windows_only
from tests.support.user import BELL_EXAMPLES, eventually, is_gone

SUBMIT = "run 2023 2 --part 1 --submit"
TOTAL = "sum(map(int, text.split()))"
CACHES = {
    "pickle": f"""
        if not os.path.exists("cache.pkl"):
            pickle.dump({TOTAL}, open("cache.pkl", "wb"))
        return pickle.load(open("cache.pkl", "rb"))""",
    "a folder": f"""
        (folder := pathlib.Path("memo/deep")).mkdir(parents=True, exist_ok=True)
        if not list(folder.glob("*.json")):
            (folder / "new.tmp").write_text(str({TOTAL}))
            (folder / "new.tmp").replace(folder / "total.json")
        return (folder / os.listdir(folder)[0]).read_text()""",
    "beside the bytecode": f"""
        if not (path := pathlib.Path(__file__).parent / "__pycache__/memo").exists():
            path.write_text(str({TOTAL}))
        return path.read_text()""",
    "shelve": f"""
        with shelve.open("memo") as memo:
            return memo.setdefault("total", {TOTAL})""",
    "sqlite": f"""
        with sqlite3.connect("memo.db") as db:
            db.execute("create table if not exists memo (total)")
            db.execute("insert into memo values (?)", [{TOTAL}])
        return db.execute("select total from memo").fetchone()[0]""",
    "a database by its address": f"""
        with sqlite3.connect("file:memo.db?mode=rwc", uri=True) as db:
            db.execute("create table if not exists memo (total)")
            db.execute("insert into memo values (?)", [{TOTAL}])
        return db.execute("select total from memo").fetchone()[0]""",
    "sqlite by its long name": f"""
        with sqlite3.dbapi2.connect("memo.db") as db:
            db.execute("create table if not exists memo (total)")
            db.execute("insert into memo values (?)", [{TOTAL}])
        return db.execute("select total from memo").fetchone()[0]""",
    "a shelf that is never closed": f"""
        globals()["memo"] = memo = shelve.Shelf(__import__("dbm.dumb").dumb.open("memo"))
        return memo.setdefault("total", {TOTAL})""",
    "the temporary folder": f"""
        if not (path := pathlib.Path(tempfile.gettempdir(), "memo")).exists():
            path.write_text(str({TOTAL}))
        return path.read_text()""",
    "a spawned pool": f"""
        if not os.path.exists("memo.out"):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                pool.apply(pathlib.Path("memo.out").write_text, [str({TOTAL})])
        return open("memo.out").read()""",
}
IMPORTS = "import multiprocessing, os, pathlib, pickle, shelve, shutil, sqlite3, tempfile"


@pytest.fixture
def aoc(aoc):
    aoc.warm(2)
    return aoc


def files_of(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


@pytest.fixture
def temporary(aoc, tmp_path_factory):
    aoc.env["TMPDIR"] = str(folder := tmp_path_factory.mktemp("tmp"))
    return folder


@pytest.mark.parametrize("body", CACHES.values(), ids=list(CACHES))
def test_a_cache_that_an_example_fills_reaches_nothing_else(aoc, site, temporary, body):
    aoc.day(f"    {IMPORTS}\n    def part_one(text):{body}", BELL_EXAMPLES)
    before = files_of(aoc.folder)
    assert aoc("run 2023 2 --part 1 --example").status == 0
    assert aoc("run 2023 2 --part 1 --input - --json", stdin="5").column("answer") == ["5"]
    assert files_of(aoc.folder) == before and not files_of(temporary)
    assert (aoc(SUBMIT).status, site.posts) == (0, [(1, "65")])


def test_a_write_that_cannot_be_kept_apart_needs_a_question(aoc, site):
    aoc.answers(
        f"__import__('io').FileIO('memo', 'a').write(b'x') * {TOTAL}", examples=BELL_EXAMPLES
    )
    assert "an example has written memo" in aoc(SUBMIT).err and site.posts == []


def test_what_an_editor_writes_meanwhile_is_no_trace(aoc, site):
    names = ".day02.py.swp", ".day02.py.un~", ".#day02.py", ".DS_Store"
    writes = f"[__import__('io').FileIO(name, 'a').write(b'x') for name in {names}]"
    aoc.answers(f"{writes} and {TOTAL}", examples=BELL_EXAMPLES)
    assert (aoc(SUBMIT).status, site.posts) == (0, [(1, "65")])


def test_part_two_reads_what_part_one_wrote_for_the_same_input(aoc):
    aoc.write(
        "days/2023/02/part1.py",
        "n = sum(map(int, open(0)))\nf = open('path.out', 'w')\nf.write(str(n))\nprint(n)",
    )
    aoc.write("days/2023/02/part2.py", "open(0).read()\nprint(int(open('path.out').read()) + 1)")
    aoc.write("days/2023/02/part1.toml", BELL_EXAMPLES)
    assert aoc("run 2023 --json").column("answer") == ["7", "8", "65", "66"]
    assert aoc("run 2023 2 --example").status == 0
    assert (aoc.folder / "days/2023/02/path.out").read_text() == "65"


@pytest.mark.parametrize("options", ["--example", "--no-submit"])
def test_the_players_input_is_never_replaced(aoc, options):
    own = aoc.write("days/y2023/input.txt", "mine")
    source = """
        import aocd, os
        with open("draft", "w") as file: file.write(aocd.data)
        os.replace("draft", "input.txt")
        print(sum(map(int, open("input.txt"))))
    """
    aoc.day(source, BELL_EXAMPLES)
    assert "✓ right" in aoc("run 2023 2 --part 1", options).out and own.read_text() == "mine"


@pytest.mark.parametrize("seed", range(12))
def test_an_example_sees_the_disk_as_python_would_and_leaves_it_as_it_was(repo, seed):
    rng, names = random.Random(seed), ["a.log", "b.log", "sub/c.log", "new/d.log"]
    steps = [
        "open({0!r}, 'w').write('w')", "open({0!r}, 'a').write('a')", "open({0!r}, 'x').close()",
        "open({0!r}, 'r+').write('r')", "os.remove({0!r})", "os.replace({0!r}, {1!r})",
        "shutil.copy({0!r}, {1!r})", "os.makedirs('new')", "shutil.rmtree('sub')",
        "os.mkdir('sub')",
        "pathlib.Path({0!r}).touch()", "open({0!r}).read()",
    ]  # fmt: skip
    source = f"{IMPORTS}\nimport zlib\nopen(0).read()\nlog = []\n"
    for _ in range(25):
        step = rng.choice(steps).format(*rng.sample(names, 2))
        source += f"try: log.append({step})\nexcept OSError as error: log.append(error.errno)\n"
    source += "log += sorted((os.path.join(d, f), open(os.path.join(d, f)).read()) "
    source += "for d, _, files in os.walk('.') for f in files if f.endswith('log'))\n"
    repo.write(
        {
            "2023/day02.py": source + "print(zlib.crc32(repr(log).encode()))",
            "2023/a.log": "1",
            "2023/sub/c.log": "2",
        }
    )
    before = files_of(repo.root)
    answer = repo.answers(repo.job(source="example"))[0]
    assert files_of(repo.root) == before
    command = [sys.executable, "day02.py"]
    assert (
        answer
        == subprocess.check_output(command, cwd=repo.root / "2023", input=b"").decode().strip()
    )


@pytest.mark.usefixtures("any_worker")
@needs_posix("SIGKILL")
def test_a_kill_leaves_no_copy_of_the_input(aoc, temporary):
    aoc.day("import time\nprint('has', input(), flush=True)\ntime.sleep(100)")
    with aoc.terminal("run 2023 2") as terminal:
        terminal.expect("has 10")
        assert files_of(temporary)
        os.kill(terminal.process.pid, signal.SIGKILL)
    assert eventually(lambda: not os.listdir(temporary))


@pytest.mark.usefixtures("any_worker")
@needs_program("timeout")
@needs_posix("process groups")
@pytest.mark.parametrize("ending", ["time-out", "kill"])
def test_a_program_in_a_group_of_its_own_ends_with_the_run(aoc, ending):
    run = json.dumps(f"timeout 40 {shlex.quote(sys.executable)} {{file}}")
    aoc.write("aoc.toml", f"[solvers.slow]\nfiles = '2023/{{day}}.x'\nrun = {run}")
    aoc.write(
        "2023/2.x", "import os, time\nprint('pid', os.getpid(), 'up', flush=True)\ntime.sleep(40)"
    )
    with aoc.terminal("run 2023 2 --solver slow --timeout", 2 * (ending == "time-out")) as terminal:
        terminal.expect(" up")
        pid = terminal.text.split("pid ")[1].split()[0]
        if ending == "kill":
            os.kill(terminal.process.pid, signal.SIGKILL)
        assert eventually(lambda: is_gone(pid))


@windows_only
def test_a_day_can_replace_a_file_that_is_being_read_for_a_moment(aoc):
    source = """
        import os, threading
        def part_one(text):
            open("draft", "w").close()
            threading.Timer(0.1, open("memo", "w").close).start()
            os.replace("draft", "memo")
            return 65
    """
    aoc.day(source)
    assert aoc("run 2023 2 --part 1 --json").column("answer") == ["65"]

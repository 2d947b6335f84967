"""Using the product as a person does: the installed script, in a folder or at a terminal."""

import json
import os
import re
import subprocess
import sysconfig
import time
from datetime import datetime
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import aoc
from tests.support.standin import OTHER_TOKEN, TOKEN
from tests.support.systems import as_on_posix
from tests.support.systems import is_gone as is_gone
from tests.support.terminals import PATIENCE, Terminal

SCRIPTS = Path(sysconfig.get_path("scripts"))
REPO = Path(__file__).parents[2]
PACKAGE = Path(aoc.__file__).parent
OWNER = "github.one.101"

BELLS = """
import math

def parse(text):
    return [int(line) for line in text.split()]

def part_one(bells):
    return sum(bells)

def part_two(bells):
    return math.prod(bells)
"""
BELL_EXAMPLES = '[[example]]\ninput = "1\\n2\\n4"\npart_one = 7\npart_two = 8\n'
AS_ON_MACOS = (
    "from aoc.running.worker import pool, spawned as s; pool.SystemLauncher = s.SpawnLauncher"
)
NO_BROWSER = "import webbrowser; webbrowser.open = lambda url: print('opened', url) or True"
NO_PAUSES = "from aoc.site import transport as t; t.RETRY_PAUSES = 0, 0; t.throttle.INTERVAL = 0"


def _values_as_on_posix(item):
    return {key: as_on_posix(v) if isinstance(v, str) else v for key, v in item.items()}


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err

    @property
    def json(self):
        assert self.out, f"status {self.status}: {self.err}"
        return json.loads(self.out, object_hook=_values_as_on_posix)

    def column(self, key):
        return [item[key] for item in self.json]


class User:
    def __init__(self, folder, site):
        self.folder, self.site = folder, site
        self.home = Path(os.environ["AOCD_DIR"])
        self.cache = self.home / OWNER
        self.env = {"AOC_SITE_URL": site.url, "AOC_SESSION": TOKEN, "TERM": "xterm"}
        self.startup = []

    def __call__(self, *arguments, stdin=None, program="aoc"):
        """Run a command to its end. No command may ever print a token, or our own traceback."""
        (self.home / "aoc-runner" / "throttle.json").unlink(missing_ok=True)
        process = self.start(*arguments, program=program)
        if stdin is None:
            stdin = "1" if {"run", "--input"} <= {*process.args} else ""
        try:
            out, err = process.communicate(stdin.encode(), timeout=PATIENCE)
        finally:
            process.kill()
        done = Done(process.returncode, as_on_posix(out.decode()), as_on_posix(err.decode()))
        assert TOKEN[20:] not in done.text and OTHER_TOKEN not in done.text
        assert not shows_our_traceback(done.text), done.text
        return done

    def start(self, *arguments, program="aoc", **streams):
        return self.launch(_command(program, arguments), **streams)

    def terminal(self, *arguments, columns=200, program="aoc"):
        return Terminal(self, _command(program, arguments), columns)

    def launch(self, command, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        defaults = {"cwd": self.folder, "env": self.environment(), **pipes}
        return subprocess.Popen(command, **defaults | options)

    def environment(self):
        env = os.environ | self.env | {"TEST_STARTUP": "\n".join(self.startup)}
        return {name: value for name, value in env.items() if value is not None}

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return path

    def day(self, source=BELLS, examples=None, day=2, year=2023):
        if examples:
            self.write(f"days/y{year}/day{day:02}.toml", examples)
        return self.write(f"days/y{year}/day{day:02}.py", source)

    def answers(self, one, two="None", **more):
        """A day whose parts return these expressions."""
        source = f"def part_one(text):\n    return {one}\ndef part_two(text):\n    return {two}\n"
        return self.day(source, **more)

    def log_out(self):
        self.env["AOC_SESSION"] = None

    def warm(self, *days, year=2023, text="10\n20\n35\n"):
        """Fill the cache as aocd would have."""
        self.cache.mkdir(parents=True, exist_ok=True)
        (self.home / "token2id.json").write_text(json.dumps({TOKEN: OWNER}))
        for day in days:
            (self.cache / f"{year}_{day:02}_input.txt").write_text(text)

    def skip_time(self, seconds):
        self.site.clock_shift += seconds
        self.startup.append(f"import time; time.time = lambda now=time.time: now() + {seconds}")

    def set_clock(self, moment):
        self.skip_time(
            datetime.fromisoformat(moment).timestamp() - time.time() - self.site.clock_shift
        )

    def install(self, name, entry_points, modules):
        """Lay a distribution down where Python finds it, as an installer does."""
        packages = self.home.parent / "packages"
        info = packages / f"{name}-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(entry_points)
        for module, source in modules.items():
            (packages / module).write_text(dedent(source))
        self.env["PYTHONPATH"] = os.pathsep.join([os.environ["PYTHONPATH"], str(packages)])


def _command(program, arguments):
    words = [str(a) for a in arguments]
    words[:1] = words[0].split() if words else []
    return [SCRIPTS / program, *words]


def eventually(condition):
    deadline = time.monotonic() + 10
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def shows_our_traceback(text):
    ours = re.escape(str(PACKAGE))
    return bool(re.search(rf'File "{ours}', text))

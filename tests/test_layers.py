import ast
import re
from importlib.util import resolve_name

from tests.support.user import PACKAGE

LAYERS = "model site running kinds examples workspace plugins flows output integrations cli"
NETWORK = {"aocd", "socket", "urllib3", "http"}


def imports():
    """Each module with each name that it imports when it runs."""
    for path in PACKAGE.glob("*/**/*.py"):
        if path.name == "private_name.py":
            continue  # it is installed beside the package, and starts it
        *package, name = path.relative_to(PACKAGE.parent).with_suffix("").parts
        module = ".".join(package if name == "__init__" else [*package, name])
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), ".".join(package))
                yield module, source
                yield from ((module, f"{source}.{alias.name}") for alias in node.names)


def layer_of(module):
    return module.split(".")[1]


def test_imports_point_downward():
    height = LAYERS.split().index
    ours = [(a, b) for a, b in imports() if b.startswith("aoc.") and "__version__" not in b]
    assert ("aoc.cli.main", "aoc.model.errors") in ours
    assert [(a, b) for a, b in ours if height(layer_of(a)) < height(layer_of(b))] == []


def test_only_the_site_layer_reaches_the_network():
    users = {module for module, name in imports() if name.partition(".")[0] in NETWORK}
    assert "aoc.site.bridge" in users
    # A warm parent is sent its workers' files through a pair of Unix sockets.
    assert {each for each in users if layer_of(each) != "site"} == {
        "aoc.running.worker.warm_parent"
    }


def test_no_two_files_import_each_other():
    pairs = {(a, b) for a, b in imports() if a != b and not b.startswith(f"{a}.")}
    assert [(a, b) for a, b in pairs if (b, a) in pairs] == []


def test_a_plain_day_loads_nothing_that_reads_scripts(aoc):
    loaded = "sorted(name for name in __import__('sys').modules if '.kinds.' in name)"
    aoc.answers(f"'/'.join({loaded})")
    answer = aoc("run 2023 2 --part 1 --json").json[0]["answer"]
    assert "functions" in answer and not re.search("script|printed|command", answer)

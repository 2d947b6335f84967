import ast
from importlib.util import resolve_name

from tests.support.user import PACKAGE

LAYERS = [
    "model",
    "site",
    "solving",
    "workspace",
    "plugins",
    "flows",
    "output",
    "integrations",
    "cli",
]
NETWORK = {"aocd", "aocd_example_parser", "socket", "urllib3", "http"}


def imports():
    for path in PACKAGE.glob("*/**/*.py"):
        layer = path.relative_to(PACKAGE).parts[0]
        if path.name == "private_name.py":
            continue  # it is installed beside the package, and starts it
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((layer, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
                yield (
                    layer,
                    resolve_name("." * node.level + (node.module or ""), package).split("."),
                )


def test_imports_point_downward():
    pairs = {(layer, name[1]) for layer, name in imports() if name[0] == "aoc" and name[1:]}
    assert ("cli", "model") in pairs
    assert [pair for pair in pairs if LAYERS.index(pair[0]) < LAYERS.index(pair[1])] == []


def test_only_the_site_layer_reaches_the_network():
    found = {(layer, name[0]) for layer, name in imports() if name[0] in NETWORK}
    assert ("site", "aocd") in found
    # A warm parent is sent its workers' files through a pair of Unix sockets.
    assert {each for each in found if each[0] != "site"} == {("solving", "socket")}

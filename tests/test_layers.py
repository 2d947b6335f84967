import ast

from tests.support.user import REPO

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
    for path in (REPO / "aoc").glob("*/**/*.py"):
        layer = path.relative_to(REPO / "aoc").parts[0]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((layer, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield layer, node.module.split(".")


def test_imports_point_downward():
    pairs = {(layer, name[1]) for layer, name in imports() if name[0] == "aoc" and name[1:]}
    assert ("cli", "model") in pairs
    assert [pair for pair in pairs if LAYERS.index(pair[0]) < LAYERS.index(pair[1])] == []


def test_only_the_site_layer_reaches_the_network():
    assert {layer for layer, name in imports() if name[0] in NETWORK} == {"site"}

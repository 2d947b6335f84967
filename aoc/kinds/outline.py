"""The names that a Python file defines, and whether it runs anything itself.

The file may be for a newer Python than ours, so it is not parsed. Its statements are told apart by
their first words, once strings and comments are out of the way. No function's body is looked at.
"""

import re
from typing import NamedTuple

_STRING_OR_COMMENT = "|".join(
    [
        *(
            rf"{quote * 3}(?:[^\\{quote}]++|\\.|{quote}(?!{quote * 2}))*+{quote * 3}"
            for quote in "\"'"
        ),
        *(rf"{quote}(?:[^\\{quote}\n]++|\\.)*+{quote}" for quote in "\"'"),
        r"#[^\n]*",
        r"\\\n",
    ]
)
_SETS_UP = (
    r"[@)\]}]|(?:assert|del|type|pass|lazy|async def|else|except)\b|sys\.(?:set|path)|\w*\s*$"
)


class Outline(NamedTuple):
    functions: dict[str, list[str]]  # each with the names of its parameters
    classes: dict[str, dict[str, list[str]]]  # each with its methods
    other_names: list[str]  # imported or assigned, so they may be functions too
    runs_itself: bool
    called: list[str]  # by its assignments, as in `total = part1(data)`


def outline_of(source: str) -> Outline:
    found, runs_itself = Outline({}, {}, [], False, []), False
    code = re.sub(_STRING_OR_COMMENT, " ", source, flags=re.DOTALL)
    for statement in re.split(r"\n(?=[^\s)\]}])", code):
        if statement.startswith("def "):
            found.functions.update(_functions_in(statement, indent=""))
        elif named := re.match(r"class\s+(\w+)", statement):
            indent = re.search(r"\n([ \t]+)(?:def |@)", statement)
            found.classes[named[1]] = _functions_in(statement, indent[1]) if indent else {}
        else:
            for simple in statement.split(";"):
                names = _names_bound_by(simple.strip())
                found.other_names.extend(names)
                if names and "lambda" not in simple:
                    found.called.extend(re.findall(r"(\w+)\(", simple))
                runs_itself |= not (names or re.match(_SETS_UP, simple.strip()))
    return found._replace(runs_itself=runs_itself)


def _functions_in(code: str, indent: str) -> dict[str, list[str]]:
    headers = re.findall(rf"(?ms)^{indent}def\s+(\w+)(?:[^(]*(\(.*?\))\s*(?:->|:))?", code)
    return {name: re.findall(r"[(,][\s*]*(\w+)", parameters) for name, parameters in headers}


def _names_bound_by(statement: str) -> list[str]:
    if imported := re.match(r"(?s)(?:from\s+\S+\s+)?import\b(.*)", statement):
        return re.findall(r"[\w*]+", imported[1])
    assigned = re.match(r"(\w+\s*(?=:[^=\n]+=)|(?:[\w, ()*]+=(?!=))+)", statement)
    is_a_call = re.match(r"\w+\s*\(|(?:if|for|while|with|try)\b", statement)  # with `key=`
    return re.findall(r"\w+", assigned[1]) if assigned and not is_a_call else []

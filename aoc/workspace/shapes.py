"""Looking into a solution's file for its kind. Importing it might submit, or wait for input."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import source_hash
from pathlib import Path
from typing import Any

from ..model.errors import AocError
from ..model.files import read_text
from ..model.program import Program
from ..site.storage import load_json, save_json, state_dir

_RULES = [
    "kinds/detection.py",
    *(f"kinds/{name}.py" for name in ("arguments", "names", "outline", "own_calls")),
]


class Shapes:
    def __init__(self) -> None:
        self._known: dict[str, Any] = {}  # by a hash of the source
        self._used: dict[str, Any] = {}

    def describe(self, program: Program) -> Program | str:
        """The solution with its kind, or why the file is no solution."""
        if program.solve or program.commands or not program.path:
            return program._replace(kind="command" if program.commands else "callable")
        if program.part_functions:
            return program
        try:
            kind, parts, takes_nothing, otherwise = self._shape(program.path, program.argument)
        except OSError as error:
            return f"it cannot be read ({error.strerror})"
        except AocError as error:
            return str(error).removesuffix(".")
        if not kind:
            return "it has no part functions and no `solve`, and it prints nothing"
        return program._replace(
            kind=program.kind or kind,
            part_functions=tuple(parts),
            reads_for_itself=takes_nothing,
            called_otherwise=tuple(otherwise),
        )

    def _shape(self, path: Path, argument: str | None) -> Any:
        source = path.read_bytes()
        key = source_hash(source + f"{argument}".encode()).hex()
        self._used[key] = self._known.get(key) or _read_shape(path, source, argument)
        return self._used[key]

    @contextmanager
    def remembered(self, root: Path) -> Iterator[None]:
        """For a look at every day: parsing hundreds of files would take most of a second."""
        ours = Path(__file__).parents[1]
        rules = source_hash(b"".join((ours / name).read_bytes() for name in _RULES)).hex()
        path = state_dir() / "kinds" / f"{source_hash(bytes(root)).hex()}.json"
        with suppress(OSError, AocError):
            self._known = load_json(path).get(rules, {})
        yield
        if self._used.keys() - self._known.keys():
            with suppress(OSError, AocError):  # it is only a cache
                save_json(path, {rules: self._used})


def _read_shape(path: Path, source: bytes, argument: str | None) -> tuple[object, ...]:
    from ..kinds.detection import Shape, shape_of
    from ..kinds.names import part_names
    from ..kinds.outline import Outline
    from ..kinds.top_level import outline_of

    try:
        with warnings.catch_warnings(action="ignore"):  # running the file shows them
            return shape_of(Outline(source), argument)
    except (SyntaxError, ValueError, RecursionError):
        read_text(path)  # which refuses a file that is not UTF-8
        outline = outline_of(source.decode())  # it may be for a newer Python
        names = part_names(outline.functions)
        is_script = outline.runs_itself and not set(names.values()) & {"part_one", "part_two"}
        return Shape("script", tuple(names)) if is_script else Shape("functions", (1, 2))

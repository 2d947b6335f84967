"""What a function's signature tells about how to call it."""

import inspect
import re
import sys
from types import ModuleType
from typing import Any

# An author's own runner also passes such things as the day, or whether this is a test.
_EXTRA_PARAMETER = re.compile(
    r"year|day|part|(?:is_)?(?:part_?(?:2|two)|example|test|sample|debug|verbose)"
)
_SIZES = int, float, complex, tuple  # defaults that may be meant for the example
_ANNOTATIONS = {
    "text": {"str"},
    "lines": {"list[str]", "List[str]", "Sequence[str]", "Iterable[str]"},
    "path": {"Path", "PathLike", "PathLike[str]", "str"},
    "file": {"TextIO", "TextIOWrapper", "TextIOBase", "IO[str]"},
}


class Function:
    """One of a day's functions or methods, or its class."""

    def __init__(self, name: str, function: Any, module: ModuleType) -> None:
        self.name, self.function = name, function
        parameters = _parameters_of(function)
        required = [each.name for each in parameters if each.default is each.empty]
        self.extras = [name for name in required if _EXTRA_PARAMETER.fullmatch(name)]
        if self.extras == required and not inspect.isclass(function):
            self.extras = []  # one of them is the input, whatever it is called
        parameters = [each for each in parameters if each.name not in self.extras]
        takes_input = parameters and parameters[0].kind < inspect.Parameter.KEYWORD_ONLY
        self.input = parameters[0] if takes_input else None
        self.positional = [each.name for each in parameters if each.kind < each.VAR_POSITIONAL]
        self.required = [name for name in self.positional if name in required]
        self.keywords = [parameter.name for parameter in parameters[bool(self.input) :]]
        self.sizes = [p.name for p in parameters if isinstance(p.default, _SIZES) and p.default]
        # `aoc new` writes `...` where only the example's value is known.
        self.unset = [parameter.name for parameter in parameters[1:] if parameter.default is ...]
        annotation = self.input.annotation if self.input else None
        if isinstance(annotation, str):
            annotation = vars(module).get(annotation, annotation)  # it may name an alias
        while hasattr(annotation, "__value__"):  # what a `type` statement makes
            annotation = annotation.__value__  # type: ignore[union-attr]
        annotation = annotation.__name__ if inspect.isclass(annotation) else annotation
        written = inspect.formatannotation(annotation).strip("'\"")
        names = {each.rpartition(".")[2] for each in written.split(" | ")}
        self.annotated_form = next((f for f, known in _ANNOTATIONS.items() if names <= known), None)


def _parameters_of(function: Any) -> list[inspect.Parameter]:
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        signature = inspect.signature(function, annotation_format=Format.STRING)
    else:
        signature = inspect.signature(function)
    return list(signature.parameters.values())

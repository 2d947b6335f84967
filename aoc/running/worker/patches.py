"""Replacing attributes of modules and classes, and putting them back."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType, SimpleNamespace
from typing import Any

from .libraries import is_library

Patcher = Callable[[Any], object]


class Patches(ExitStack):
    """It is also an import finder, so that no module is imported only to be patched."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: dict[str, Patcher] = {}
        self._stand_ins: dict[str, Any] = {}
        sys.meta_path.insert(1, self)  # behind the worker's tracker, which asks those after it
        self.callback(sys.meta_path.remove, self)

    def set(self, owner: object, name: str, value: object) -> None:
        if name in vars(owner):
            self.callback(setattr, owner, name, vars(owner)[name])
        else:
            self.callback(delattr, owner, name)
        setattr(owner, name, value)

    def when_imported(self, module: str, patch: Patcher) -> None:
        self._waiting[module] = patch
        if module in sys.modules:
            patch(sys.modules[module])

    def stand_in(self, package: str, fill: Patcher) -> None:
        """Have `fill` make the package, unless the user has a module of that name."""
        self._stand_ins[package] = SimpleNamespace(create_module=lambda _: None, exec_module=fill)

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        if name in self._stand_ins:
            found = PathFinder.find_spec(name, path)
            if found and found.origin and not is_library(found.origin):
                return found
            ours = ModuleSpec(name, self._stand_ins[name])
            ours.submodule_search_locations = [
                *((found and found.submodule_search_locations) or ())
            ]
            return ours
        spec = PathFinder.find_spec(name, path) if name in self._waiting else None
        if spec and spec.origin and type(spec.loader) is SourceFileLoader:
            spec.loader = _PatchingLoader(name, spec.origin, self._waiting[name])
        return spec


class _PatchingLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, patch: Patcher) -> None:
        super().__init__(name, path)
        self._patch = patch

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self._patch(module)

"""Importing a day as if it were a script, and always from its current text."""

import os
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.machinery import PathFinder, SourceFileLoader
from importlib.util import (
    LazyLoader,
    cache_from_source,
    find_spec,
    module_from_spec,
    spec_from_file_location,
)
from os import access, listdir  # the real ones, since our own looking is not the day's
from pathlib import Path
from types import CodeType, ModuleType

from ...model.stamps import read_unseen
from . import loaded_modules
from .libraries import OUR_FOLDER, forget_package, is_library

_plain_get_code = SourceFileLoader.get_code
_CHECKED_HASH = b"\x03\0\0\0"  # the flags of such a .pyc file, from PEP 552


class HashCheckedLoader(SourceFileLoader):
    """Caches bytecode by the source's hash, since its size and time can survive an edit.

    Any other process, such as a spawned pool, then checks the hash as well.
    """

    def get_code(self, fullname: str) -> CodeType | None:
        if self._is_hash_checked() or self._compile():
            return _plain_get_code(self, fullname)
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def _is_hash_checked(self) -> bool:
        try:
            return self.get_data(cache_from_source(self.path))[4:8] == _CHECKED_HASH
        except OSError:
            return False

    def _compile(self) -> bool:
        if sys.dont_write_bytecode:
            return False
        import py_compile

        mode = py_compile.PycInvalidationMode.CHECKED_HASH
        try:
            return bool(py_compile.compile(self.path, invalidation_mode=mode, quiet=2))
        except OSError:
            return False


def import_file(name: str, path: Path) -> ModuleType:
    spec = spec_from_file_location(name, path, loader=HashCheckedLoader(name, str(path)))
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    loaded_modules.note_own(name)
    spec.loader.exec_module(module)
    return module


def enter_folders(path: Path, root: Path | None) -> None:
    """Make imports start where they would for a script, and find nothing of an earlier one."""
    top = _import_root(path, root)
    folders = list(dict.fromkeys(str(folder) for folder in (path.parent, top, root) if folder))
    forget_own_modules(folders)
    sys.path[:0] = folders
    sys.path += [str(folder) for folder in path.parents[1:] if root in folder.parents]
    if root and f"from {root.name}".encode() in read_unseen(path):
        _name_the_root(root)
    sys.argv[:] = [str(path)]
    _give_way_to_own_aoc(folders)


def import_day(path: Path, root: Path | None) -> ModuleType:
    """Import under a name that a new interpreter can find too, as spawned pools and numba need."""
    enter_folders(path, root)
    top = _import_root(path, root)
    names = path.relative_to(top).with_suffix("").parts
    names = names[:-1] if names[-1] == "__init__" and len(names) > 1 else names
    if _resolves_to(names, top):
        return import_module(".".join(names))
    return import_file("day" if path.stem in sys.modules else path.stem, path)


def package_of(path: Path, root: Path | None) -> str | None:
    """What a script's relative imports start from, as with `python -m`."""
    top = _import_root(path, root)
    names = path.parent.relative_to(top).parts
    return ".".join(names) if names and _resolves_to(names, top) else None


def _import_root(path: Path, root: Path | None) -> Path:
    if root:
        # Its folders are packages even without `__init__.py`, so that `from ..x import` works.
        source = root / "src"
        is_src_layout = path.is_relative_to(source) and not _is_package(source)
        return source if is_src_layout else root
    folder = path.parent
    while _is_package(folder):
        folder = folder.parent
    return folder


def _resolves_to(names: tuple[str, ...], top: Path) -> bool:
    """Whether the dotted name is the day's. A folder may be called `code`, or hold a dot."""
    spec = None if "." in "".join(names) or names[0] == "__main__" else find_spec(names[0])
    if not spec:
        return False
    found = next(iter(spec.submodule_search_locations or ()), spec.origin)
    return found in (str(top / names[0]), str(top / f"{names[0]}.py"))


def _give_way_to_own_aoc(folders: list[str]) -> None:
    """Let `import aoc` mean the repo's own module, if it has one."""
    theirs = PathFinder.find_spec("aoc", folders)
    if not theirs or theirs.origin == OUR_FOLDER + "__init__.py":
        _load_installed_aoc()
        return
    forget_package("aoc")
    if theirs.origin is None:  # a folder with no `__init__.py` would lose to our package
        sys.modules["aoc"] = module_from_spec(theirs)


def _name_the_root(root: Path) -> None:
    """A repo that is run from the folder above imports itself by its folder's name."""
    if root.name.isidentifier() and root.name not in sys.modules and not find_spec(root.name):
        sys.modules[root.name] = package = ModuleType(root.name)
        package.__path__ = [str(root)]
        loaded_modules.note_own(root.name)


def _load_installed_aoc() -> None:
    """A helper that is installed as `aoc.py` loses to our package wherever the two meet."""
    for folder in sys.path:
        if access(helper := os.path.join(folder, "aoc.py"), os.R_OK):
            spec = spec_from_file_location("aoc", helper)
            assert spec and spec.loader
            spec.loader = LazyLoader(spec.loader)  # a day that does not use it never runs it
            forget_package("aoc")
            sys.modules["aoc"] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules["aoc"])
            return


def forget_own_modules(folders: Iterable[str]) -> None:
    """Drop the user's modules, and libraries that a file in these folders would hide."""
    own = [folder for folder in folders if not is_library(folder + os.sep)]
    hidden = {name.removesuffix(".py") for folder in own for name in _modules_in(folder)}
    for package in hidden - sys.stdlib_module_names - {"aoc", "__main__"}:
        forget_package(package)
    loaded_modules.forget_own()
    for folder in [folder for folder in sys.path_importer_cache if not is_library(folder)]:
        del sys.path_importer_cache[folder]  # it may not list a file that is new


def _modules_in(folder: str) -> list[str]:
    known = (name for name in listdir(folder) if name.removesuffix(".py") in sys.modules)
    return [n for n in known if n.endswith(".py") or _is_package(os.path.join(folder, n))]


def _is_package(folder: str | Path) -> bool:
    return access(os.path.join(folder, "__init__.py"), os.F_OK)

"""Loading plugins, so that a broken one is named and skipped."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from inspect import getattr_static, isfunction
from typing import Any

import pluggy

from ..model.errors import AocError, suggestion
from ..model.program import Kind, Solution
from ..running.worker.importing import import_file
from ..workspace.root import Workspace, is_ours
from . import hookspecs
from .builtin import checks, site, solvers
from .entry_points import PLUGINS, distinctly_named
from .hookspecs import Command

LOCAL_PLUGIN = "aoc_plugins"
_ITEM_TYPES = {"aoc_solvers": Solution, "aoc_commands": Command}
_HOOKS = [name for name in vars(hookspecs) if name.startswith("aoc_")]


class Plugins(pluggy.PluginManager):
    def __init__(self, workspace: Workspace | None, complain: Callable[[str], None]) -> None:
        super().__init__("aoc")
        self.problems: list[str] = []
        self.has_misspelt_hook = False
        self._complain = complain
        self.add_hookspecs(hookspecs)
        self._disabled = set(workspace.settings.disable if workspace else ())
        self.names: list[str] = []  # of every plugin, also those that are turned off
        built_in = {
            "workspace": solvers.WorkspaceDays(),
            "bundled": solvers.BundledDays(),
            "aocd-solvers": solvers.AocdSolvers(),
            "kinds": solvers.Kinds(),
            "input": site.SiteInput(workspace),
            "examples": site.PartTwoExamples(workspace),
            "checks": checks,
        }
        for name in filter(self._is_wanted, built_in):
            self.register(built_in[name], f"built-in {name}")
        for entry in distinctly_named(PLUGINS):
            self._load(entry.name, entry.load)
        if workspace and is_ours(path := workspace.root / f"{LOCAL_PLUGIN}.py"):
            sys.path.append(str(workspace.root))  # for its helpers, and for spawned workers
            self._load(path.name, partial(import_file, LOCAL_PLUGIN, path))

    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """As in pytest, the name alone makes a function a hook."""
        if name.startswith("_"):
            return None
        options = super().parse_hookimpl_opts(plugin, name)
        is_named_as_hook = name.startswith("aoc_") and isfunction(
            getattr_static(plugin, name, None)
        )
        return options or ({} if is_named_as_hook else None)

    def _is_wanted(self, name: str) -> bool:
        self.names.append(name := name.removesuffix(".py"))
        return name not in self._disabled

    def _load(self, name: str, load: Callable[[], object]) -> None:
        if not self._is_wanted(name):
            return
        try:
            plugin = load()
            self.register(plugin, name)
            for caller in self.get_hookcallers(plugin) or ():
                if not caller.has_spec():
                    self.has_misspelt_hook = True
                    raise AocError(f"{caller.name} is no hook. {suggestion(caller.name, _HOOKS)}")
                for hook in caller.get_hookimpls():
                    if hook.plugin is plugin and not (hook.wrapper or hook.hookwrapper):
                        guarded = partial(self._call, name, caller.name, hook.function)
                        hook.function = guarded  # type: ignore[misc]
        except (Exception, SystemExit) as error:
            if self.has_plugin(name):
                self.unregister(name=name)
            self._note(f"The plugin {name} is skipped", error)

    def _call(self, name: str, hook: str, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            value = function(*arguments)
            if hook in _ITEM_TYPES:
                return _as_list_of(_ITEM_TYPES[hook], value or ())
            if hook == "aoc_kind":
                if not (
                    value is None or (isinstance(value, Kind) and isinstance(value.source, str))
                ):
                    raise TypeError("it must give None, or a Kind with its name and its source")
                return value and value._replace(runs_itself=True)
            if hook != "aoc_result" and not isinstance(value, str | None):
                raise TypeError(f"it must give text or None, not {type(value).__name__}")
            return value
        except Exception as error:
            if hook == "aoc_input" and isinstance(error, AocError):
                raise
            self._note(f"{hook} of the plugin {name} is skipped", error)
            # A check that crashed has not approved the answer.
            return f"the plugin {name} could not check it" if hook == "aoc_check_answer" else None

    def _note(self, what: str, error: BaseException) -> None:
        cause = str(error) if isinstance(error, AocError) else f"{type(error).__name__}: {error}"
        problem = f"{what}: {' '.join(cause.split())}"
        if problem not in self.problems:
            self.problems.append(problem)
            self._complain(problem)


def _as_list_of(kind: type, values: Iterable[object]) -> list[object]:
    items = list(values)
    if not all(isinstance(item, kind) for item in items):
        raise TypeError(f"it must give a list of {kind.__name__}")
    return items

"""What every command starts from."""

import sys
from contextlib import redirect_stdout
from functools import cached_property
from pathlib import Path

from ..model.errors import AocError, UsageError, suggestion
from ..model.program import BUNDLED, WORKSPACE
from ..model.puzzle import Puzzle
from ..model.stamps import Stamp, changed, stamp
from ..plugins.hookspecs import Command
from ..plugins.manager import LOCAL_PLUGIN, Plugins
from ..running.worker.pool import Pool
from ..site.accounts import EVERY, Account
from ..site.client import Site
from ..workspace.catalog import Catalog
from ..workspace.root import Workspace, find_workspace
from ..workspace.settings import Settings
from .events import Listener


class Context:
    def __init__(self, listener: Listener, start: Path | None = None) -> None:
        self.listener = listener
        self._start = start or Path.cwd()
        self._load()
        self.has_errors = self.plugins.has_misspelt_hook

    def _load(self) -> None:
        self.workspace = find_workspace(self._start)
        self.settings = self.workspace.settings if self.workspace else Settings()
        self.stamps: frozenset[Stamp] = frozenset()
        if self.workspace:
            root, config = self.workspace.root, self.workspace.config_file
            files = config or root / "aoc.toml", root / f"{LOCAL_PLUGIN}.py"
            self.stamps = frozenset(map(stamp, files))
        with redirect_stdout(sys.stderr):  # standard output may be wanted for JSON
            self.plugins = Plugins(self.workspace, self.listener.warning)
        self.hook = self.plugins.hook
        self._is_broken = False

    def reload(self, pool: Pool | None = None) -> None:
        """Look for the days again, and read the settings and the local plugin if they changed."""
        vars(self).pop("catalog", None)
        if self._is_broken or changed(self.stamps) or not self.workspace:
            self.stamps = frozenset(stamp(path) for path, _ in self.stamps)
            self._is_broken = True  # until they have been read without an error
            self._load()
            if pool:
                pool.close()  # its processes may hold the old plugin

    def carry_on_after(self, error: AocError) -> None:
        """Report an error that spoils the exit status, but not the rest of the command."""
        self.listener.error(str(error))
        self.has_errors = True

    @cached_property
    def commands(self) -> dict[str, Command]:
        """The built-in ones come first and keep their names, so `submit` cannot be replaced."""
        found: dict[str, Command] = {}
        for offered in self.hook.aoc_commands():
            for command in offered:
                found.setdefault(command.name, command)
        return found

    @cached_property
    def catalog(self) -> Catalog:
        offers = reversed(self.hook.aoc_solvers(workspace=self.workspace))  # ours first
        solutions = (solution for offer in offers for solution in offer)
        return Catalog(solutions, self.workspace, self.hook.aoc_kind)

    def solvers(self, names: list[str]) -> list[str]:
        """The named solvers. With no names, a workspace runs only its own days."""
        own = WORKSPACE if self.workspace else BUNDLED
        names = names or [self.settings.solver or own]
        if names == [own]:
            return names  # the list of all takes a look into every day that has several files
        known = list(dict.fromkeys([own, *self.catalog.solvers]))
        if EVERY in names:
            return known
        for name in names:
            if name not in known:
                cure = f"Or add a [solvers.{name}] table to aoc.toml."
                raise UsageError(
                    f"There is no solver {name!r} here. {suggestion(name, known)} {cure}"
                )
        return list(dict.fromkeys(names))

    @property
    def usual_solver(self) -> str:
        return self.solvers([])[0]

    def own_solver(self, name: str | None, puzzle: Puzzle) -> str:
        """The named solver, or else the one whose file is this day's, or would be."""
        if name:
            return self.solvers([name])[0]
        usual = self.settings.solver if self.settings.solver in self.settings.solvers else None
        return self.catalog.solver_for(usual or WORKSPACE, puzzle)

    def site(self, account: Account | None) -> Site:
        return Site(account, self.settings.contact)

    def require_workspace(self) -> Workspace:
        if not self.workspace:
            raise UsageError("This folder is not in a workspace. Run `aoc init` to make it one.")
        return self.workspace

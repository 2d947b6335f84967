"""Noticing when the user saves a file."""

from pathlib import Path

import watchfiles

_QUIET_MS = 10  # an editor's write and rename count as one save if they fall this close


class Saved(Exception):
    """Whatever was going on is out of date."""


class Saves:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._changes = watchfiles.watch(
            root,
            watch_filter=self._is_source,
            step=_QUIET_MS,
            debounce=20 * _QUIET_MS,
            rust_timeout=1,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        self.forget()  # the watching starts with the first look

    def check(self) -> None:
        """Raise `Saved` if there was a save since the last look."""
        if next(self._changes):
            raise Saved

    def forget(self) -> None:
        next(self._changes)

    def _is_source(self, _: watchfiles.Change, path: str) -> bool:
        inside = path.removeprefix(str(self._root)).replace("\\", "/")
        return (
            path.endswith((".py", ".toml")) and "/." not in inside and "site-packages" not in inside
        )

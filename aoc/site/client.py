"""The site as one account sees it: from the cache where it can be, else through aocd."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ..model.errors import ExpiredToken, NoAccount, ServerError, SiteError
from ..model.puzzle import Puzzle
from ..model.verdict import Verdict
from .accounts import Account, store_owner
from .cache import ANONYMOUS, Cache
from .storage import data_dir, lock, read_or_empty

if TYPE_CHECKING:
    from .bridge import Bridge
    from .transport import Reply

_PAGE_IS_CURRENT_FOR = 3.0  # seconds: too short to have solved a part in the browser
_page_read_at: dict[tuple[str, Puzzle], float] = {}


class Site:
    def __init__(self, account: Account | None, contact: str) -> None:
        self.account = account
        self._token = account.token if account else None
        self._contact = contact

    @cached_property
    def cache(self) -> Cache:
        """The account's cache. The first use of a token asks the site whose it is."""
        if not self.account:
            return Cache(ANONYMOUS)
        if not (owner := self.account.owner):
            with lock("accounts"):
                owner = self.account.owner or self.identify()
        return Cache(owner)

    def identify(self) -> str:
        """Ask the site whose token this is, which also proves that it works."""
        if not self.account:
            raise NoAccount
        try:
            with self._asking() as bridge:
                owner = _folder_name(bridge.owner())
        except ServerError as error:
            raise ServerError(
                f"{error} The site also gives this error for a token that is incomplete or has "
                "expired, so if it goes on, copy the token again."
            ) from None
        store_owner(self.account, owner)
        return owner

    def input(self, puzzle: Puzzle) -> str:
        """The input. A first fetch also reads the page, for answers given in the browser."""
        puzzle.require_unlocked()
        if text := self.cache.input(puzzle):
            return text
        self.fetch_input(puzzle, replace=False)
        with suppress(SiteError):  # without the page, answers are merely unverified
            self.catch_up(puzzle)
        return read_or_empty(self.cache.input_path(puzzle))

    def fetch_input(self, puzzle: Puzzle, *, replace: bool) -> None:
        if not self.account:
            raise NoAccount
        puzzle.require_unlocked()
        with self._asking() as bridge, lock(self.cache.owner):
            # Another process may have fetched it while we waited for the lock.
            if replace or not self.cache.input(puzzle):
                bridge.fetch_input(puzzle, self.cache)

    def page(self, puzzle: Puzzle) -> str:
        """The puzzle page: the cached one, unless a star has since opened part two."""
        puzzle.require_unlocked()
        if cached := self.cache.page(puzzle, stars=2) or self.cache.page(puzzle, stars=1):
            return cached
        first_half = self.cache.page(puzzle, stars=0)
        if first_half and not self.cache.stars(puzzle):
            return first_half
        try:
            return self.fetch_page(puzzle)
        except SiteError:
            if not first_half:
                raise
            return first_half

    def latest_page(self, puzzle: Puzzle) -> tuple[str, str]:
        """The page, fetched again if our copy lacks part two, and what went wrong with that."""
        puzzle.require_unlocked()
        first_half = self.cache.page(puzzle, stars=0)
        has_part_two = self.cache.page(puzzle, stars=1) or self.cache.page(puzzle, stars=2)
        if has_part_two or not (first_half and self.account):
            return self.page(puzzle), ""
        try:
            return self.fetch_page(puzzle), ""
        except SiteError as error:
            return first_half, str(error)

    def fetch_page(self, puzzle: Puzzle) -> str:
        puzzle.require_unlocked()
        with self._asking() as bridge, lock(self.cache.owner):
            html = bridge.fetch_page(puzzle, self.cache)
        _page_read_at[self.cache.owner, puzzle] = time.monotonic()
        return html

    def catch_up(self, puzzle: Puzzle) -> None:
        """Learn from the page what is solved, unless it was read a moment ago."""
        read_at = _page_read_at.get((self.cache.owner, puzzle))
        if read_at is None or time.monotonic() - read_at > _PAGE_IS_CURRENT_FOR:
            self.fetch_page(puzzle)

    def account_page(self, path: str) -> str:
        """A page that aocd has no use for, such as the calendar."""
        from .replies import check_account_page

        with self._asking() as bridge:
            reply = bridge.transport.get(path, self._token)
            check_account_page(reply)
        return reply.text

    def get_once(self, path: str) -> "Reply":
        return self._bridge.transport.get(path, self._token, retry=False)

    def post_unguarded(self, puzzle: Puzzle, part: int, answer: str) -> Verdict:
        """For `submit.py` alone."""
        with self._asking() as bridge:
            verdict = bridge.post_answer(puzzle, part, answer, self.cache)
        if verdict.is_right:
            _page_read_at.pop((self.cache.owner, puzzle), None)  # a star changes the page
        return verdict

    @cached_property
    def _bridge(self) -> "Bridge":
        from .bridge import Bridge
        from .contact import stored_contact

        return Bridge(self._token, self._contact or stored_contact() or "")

    @contextmanager
    def _asking(self) -> Iterator["Bridge"]:
        try:
            yield self._bridge
        except ExpiredToken:
            if not self.account:
                raise
            raise ExpiredToken(self.account.how_to_renew) from None


def _folder_name(owner: str) -> str:
    """aocd's `provider.name.id`, or the folder that this id had before a change of name."""
    user_id = owner.rpartition(".")[2]
    if not (data_dir() / owner).is_dir() and user_id.isdecimal():
        for folder in sorted(data_dir().glob(f"*.*.{user_id}")):
            return folder.name
    return "".join("_" if c in '/\\:*?"<>|' or not c.isprintable() else c for c in owner)

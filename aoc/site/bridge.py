"""The seam with aocd: it fetches, posts and caches, through our transport and atomic writes."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from ..model.errors import SiteError, StorageError
from ..model.files import replace
from ..model.puzzle import SITE_URL, Puzzle
from ..model.verdict import Verdict
from . import replies
from .cache import Cache
from .history import PART_LETTERS
from .storage import read_if_text, save, writing_in
from .transport import Reply, Transport


@contextmanager
def _proxies_hidden() -> Iterator[None]:
    """On import aocd builds a pool that we replace, and raises on many proxy addresses."""
    hidden = {name: os.environ.pop(name, None) for name in ("http_proxy", "https_proxy")}
    try:
        yield
    finally:
        os.environ.update({name: value for name, value in hidden.items() if value is not None})


with _proxies_hidden():
    from aocd import models, utils
    from aocd.examples import Page as ExamplePage

__all__ = ["Bridge", "ExamplePage"]

# aocd logs tokens, whole or in part.
logging.getLogger("aocd").setLevel(logging.CRITICAL + 1)

if TYPE_CHECKING:
    _NativePath = Path
else:
    _NativePath = type(Path())  # Path itself cannot be subclassed before Python 3.12


class _AtomicPath(_NativePath):
    def write_text(self, data: str, *_: Any, **__: Any) -> int:
        save(Path(self), data)
        return len(data)

    def read_text(self, *_: Any, **__: Any) -> str:
        return read_if_text(Path(self))


class _User(models.User):
    def __init__(self, token: str | None, cache: Cache) -> None:
        super().__init__(token or "")
        self._cache = cache

    @property
    def memo_dir(self) -> Path:
        return self._cache.folder

    def get_stats(self, years: object = None) -> dict[str, Any]:
        return {}  # or aocd would post for the last star, outside the guarded path


class _Puzzle(models.Puzzle):
    # With these empty, aocd's own checks pass. Ours in `submit.py` have run instead.
    submit_results: ClassVar[list[Any]] = []
    answer_a = ""

    def __init__(self, puzzle: Puzzle, token: str | None, cache: Cache) -> None:
        super().__init__(puzzle.year, puzzle.day, _User(token, cache))
        for name, value in list(vars(self).items()):
            if isinstance(value, Path):
                setattr(self, name, _AtomicPath(value))


class _NotJudged(Exception):
    """Stops aocd from recording, or sleeping on, a reply that says nothing about the answer."""


class Bridge:
    """Stands in for aocd's connection pool while one of its operations runs."""

    headers: ClassVar[dict[str, str]] = {}
    _last_verdict: Verdict

    def __init__(self, token: str | None, contact: str) -> None:
        self._token = token
        self.transport = Transport(contact)

    def owner(self) -> str:
        with self._as_pool():
            return utils.get_owner(self._token or "")

    def fetch_input(self, puzzle: Puzzle, cache: Cache) -> None:
        # aocd only fetches into a gap, and the old input must stay until there is a new one.
        draft = cache.input_path(puzzle).with_suffix(".new")
        theirs = _Puzzle(puzzle, self._token, cache)
        theirs.input_data_path = draft
        with writing_in(cache.folder), self._as_pool():
            draft.unlink(missing_ok=True)
            _ = theirs.input_data
            replace(draft, cache.input_path(puzzle))

    def fetch_page(self, puzzle: Puzzle, cache: Cache) -> str:
        """Fetch the puzzle page. aocd keeps it, and any answers that it shows."""
        theirs: Any = _Puzzle(puzzle, self._token, cache)
        with writing_in(cache.folder), self._as_pool():
            for stars in range(3):
                if not cache.page(puzzle, stars):  # aocd never replaces one
                    cache.page_path(puzzle, stars).unlink(missing_ok=True)
            try:
                theirs._request_puzzle_page()
            except (ValueError, AttributeError):
                raise SiteError(f"aoc cannot find your answers on the page of {puzzle}.") from None
        return str(theirs._last_resp.text)

    def post_answer(self, puzzle: Puzzle, part: int, answer: str, cache: Cache) -> Verdict:
        theirs: Any = _Puzzle(puzzle, self._token, cache)
        with self._as_pool():
            try:
                reply = theirs._submit(
                    answer, PART_LETTERS[part], reopen=False, quiet=True, precheck=False
                )
            except _NotJudged as stop:
                reply = stop.args[0]
            except StorageError as error:  # aocd writes only once it has the reply
                return self._last_verdict._replace(unrecorded=str(error))
        return replies.verdict_in(reply)

    @contextmanager
    def _as_pool(self) -> Iterator[None]:
        client: Any = utils.http
        original = dict(vars(client))
        client.pool_manager, client._limiter = self, lambda: None
        try:
            yield
        finally:
            del client._limiter
            vars(client).update(original)

    def request(self, method: str, url: str, **_: object) -> Reply:
        path = url.removeprefix(SITE_URL)
        reply = self.transport.get(path, self._token)
        if path == "/settings":
            replies.check_settings(reply)
        elif path.endswith("/input"):
            replies.check_input(reply)
        else:
            replies.check_puzzle_page(reply, logged_in=bool(self._token))
        return reply

    def request_encode_body(self, url: str, fields: Mapping[str, str], **_: object) -> Reply:
        reply = self.transport.post(url.removeprefix(SITE_URL), self._token, fields)
        verdict = self._last_verdict = replies.verdict_in(reply)
        if not (verdict.is_right or verdict.is_wrong):
            raise _NotJudged(reply)
        return reply

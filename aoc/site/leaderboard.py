"""Private leaderboards, asked for at most once in 15 minutes."""

import hashlib
import json
import re
import time
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode

from ..model.errors import NoAccount, Offline, SiteError, UsageError
from ..model.puzzle import latest_year
from ..model.secrets import keep_secret, reveal
from ..model.units import clock
from .accounts import Account
from .client import Site
from .storage import is_recent, load_json, lock, save_json, state_dir

ASK_EVERY = 15 * 60


class Board(NamedTuple):
    id: int
    year: int
    view_key: str


class Star(NamedTuple):
    time: int  # Unix seconds
    order: int  # the site's count of all stars, which separates two in the same second


class Member(NamedTuple):
    rank: int
    id: int
    name: str
    score: int
    days: dict[int, dict[int, Star]]  # by day and part

    @property
    def stars(self) -> int:
        return sum(map(len, self.days.values()))

    @property
    def last_star(self) -> Star:
        return max((s for day in self.days.values() for s in day.values()), default=Star(0, 0))


class Standings(NamedTuple):
    board: Board
    members: list[Member]
    fetched_at: float
    trouble: str  # why the copy is older than it should be


def known_boards_file() -> Path:
    return state_dir() / "leaderboards" / "known.json"


def find_board(pasted: str | None, year: int | None) -> Board:
    """The board that an id, a join code or a URL names, or else the last one shown."""
    known = load_json(known_boards_file())
    key = None
    if pasted is None:
        if "last" not in known:
            raise UsageError("Give the board's id or URL. aoc remembers it for next time.")
        board_id = known["last"]["id"]
        if known["last"]["latest_year"] == latest_year():  # a new event takes over
            year = year or known["last"]["year"]
    elif url := re.search(r"/(\d{4})/leaderboard/private/view/(\d+)[^?]*\??([^#\s]*)", pasted):
        board_id, year = int(url[2]), year or int(url[1])
        key = parse_qs(url[3]).get("view_key", [""])[0]
    elif code := re.fullmatch(r"(\d+)(-[0-9a-f]+)?", pasted.strip()):
        board_id = int(code[1])
    else:
        raise UsageError("That is not a leaderboard's id or URL. Copy the URL from the browser.")
    if key is None:  # a URL counts as pasted, so one without a key gets past a key that has died
        key = known.get("view_keys", {}).get(str(board_id), "")
    return Board(board_id, year or latest_year(), keep_secret(key))


def standings(board: Board, account: Account | None, contact: str) -> Standings:
    path = known_boards_file().with_name(f"{board.year}-{board.id}.json")
    with lock("leaderboards"):
        copy = load_json(path)
        trouble = ""
        if not is_recent(copy.get("fetched_at", 0), ASK_EVERY):
            try:
                _update(copy, board, Site(None if board.view_key else account, contact))
            except SiteError as error:
                if "members" not in copy:
                    raise
                trouble = str(error)
            finally:
                save_json(path, copy)
        known = load_json(known_boards_file())
        known["last"] = {"id": board.id, "year": board.year, "latest_year": latest_year()}
        if not trouble:
            known.setdefault("view_keys", {})[str(board.id)] = board.view_key
        save_json(known_boards_file(), known)
    return Standings(board, _ranked(copy["members"]), copy["fetched_at"], trouble)


def _update(copy: dict[str, Any], board: Board, site: Site) -> None:
    credential = board.view_key or (site.account and site.account.token)
    if not credential:
        raise NoAccount
    # A failed request counts too, unless the user comes back with another token or key.
    asker = hashlib.sha256(credential.encode()).hexdigest()
    if is_recent(copy.get("asked_at", 0), ASK_EVERY) and copy["asked_by"] == asker:
        wait = copy["asked_at"] + ASK_EVERY - time.time()
        raise SiteError(
            f"The last request for this board failed. aoc can ask again in {clock(wait)}."
        )
    copy.update(asked_at=time.time(), asked_by=asker)
    query = f"?{urlencode({'view_key': reveal(board.view_key)})}" if board.view_key else ""
    try:
        reply = site.get_once(f"/{board.year}/leaderboard/private/view/{board.id}.json{query}")
    except Offline:
        del copy["asked_at"]
        raise
    if reply.status != 200:
        raise SiteError(
            f"The site will not show board {board.id}: its view key is not valid. "
            "Paste its URL with a new key, or without a key to use your login."
            if board.view_key
            else f"The site will not show board {board.id}: you are not a member, "
            "or your token has expired (run `aoc doctor` to check)."
        )
    try:
        members = json.loads(reply.data)["members"]
        _ranked(members)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise SiteError("The reply is not a leaderboard, so aoc did not save it.") from None
    copy.update(members=members, fetched_at=time.time())


def _ranked(members: dict[str, Any]) -> list[Member]:
    """Best first. Equal scores share a rank, and whoever got there first stands higher."""
    ranked: list[Member] = []
    ordered = sorted(map(_member, members.values()), key=lambda m: (-m.score, m.last_star))
    for place, member in enumerate(ordered, 1):
        is_tied = ranked and ranked[-1].score == member.score
        ranked.append(member._replace(rank=ranked[-1].rank if is_tied else place))
    return ranked


def _member(sent: dict[str, Any]) -> Member:
    days = {
        int(day): {
            int(part): Star(int(star["get_star_ts"]), int(star.get("star_index", 0)))
            for part, star in parts.items()
        }
        for day, parts in sent["completion_day_level"].items()
    }
    name = sent.get("name") or f"(anonymous user #{sent['id']})"
    return Member(0, int(sent["id"]), name, sent["local_score"], days)

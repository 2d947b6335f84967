"""What a sound reply from each address looks like. Anything else raises before aocd caches it."""

from bs4 import BeautifulSoup

from ..model.errors import ExpiredToken, PuzzleLocked, SiteError
from ..model.verdict import Ruling, Verdict
from .cache import is_input, is_puzzle_page
from .transport import Reply, outage
from .verdicts import read_verdict


def check_settings(reply: Reply) -> None:
    _require_login(reply)
    _expect(reply, "ownerproof-" in reply.text, "your settings page")


def check_input(reply: Reply) -> None:
    _require_unlocked(reply)
    if reply.status == 400:
        raise ExpiredToken
    is_text = "html" not in reply.content_type and reply.data == reply.text.encode()
    _expect(reply, is_text and reply.is_framed and is_input(reply.text), "a whole puzzle input")


def check_puzzle_page(reply: Reply, *, logged_in: bool) -> None:
    _require_unlocked(reply)
    if logged_in and _is_logged_out(reply):
        raise ExpiredToken
    _expect(reply, is_puzzle_page(reply.text), "the puzzle page")


def check_account_page(reply: Reply) -> None:
    _require_login(reply)
    _expect(reply, "</main>" in reply.text, "a page of your account")


def verdict_in(reply: Reply) -> Verdict:
    _require_unlocked(reply)
    if reply.status in (302, 400) or _is_logged_out(reply):
        raise ExpiredToken
    if reply.status >= 500 and reply.status != 503:
        raise outage(f"HTTP {reply.status}")  # unlike a 503, it may have been judged
    if reply.status != 200:
        raise SiteError(f"The site did not take the answer (HTTP {reply.status}). Try again.")
    article = BeautifulSoup(reply.text, "html.parser").article
    return read_verdict(article.get_text()) if article else Verdict(Ruling.UNKNOWN, "")


def _is_logged_out(reply: Reply) -> bool:
    return ">[Log In]<" in reply.text


def _require_login(reply: Reply) -> None:
    if reply.is_redirect or _is_logged_out(reply):
        raise ExpiredToken


def _require_unlocked(reply: Reply) -> None:
    if reply.status == 404:
        raise PuzzleLocked("The site says that this puzzle is still locked. Check your clock.")


def _expect(reply: Reply, looks_right: bool, wanted: str) -> None:
    if reply.status != 200 or not looks_right:
        raise SiteError(
            f"The reply (HTTP {reply.status}) is not {wanted}, so aoc did not save it. "
            "If this network has a sign-in page, sign in with a browser and try again."
        )

"""Failures that we expect. Each is shown as its message, never as a traceback."""

from collections.abc import Iterable


class AocError(Exception):
    """The message gives the cause and the next step."""

    exit_status = 1


class UsageError(AocError):
    """The call or the configuration is wrong."""

    exit_status = 2


class NotText(UsageError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not UTF-8 text. Save it as UTF-8.")


class SiteError(AocError):
    """The site did not give what we asked for."""


class Offline(SiteError):
    """No connection to the site was made, so nothing was sent."""


class Outage(SiteError):
    """A request went out and no usable reply came back."""


class ServerError(Outage):
    """HTTP 500, which the site also gives for some bad tokens."""


class StorageError(SiteError):
    """What the site gives cannot be kept, so it is not asked for."""


class PuzzleLocked(SiteError):
    """The puzzle has not unlocked yet."""


class ExpiredToken(SiteError):
    def __init__(self, remedy: str = "Run `aoc login`.") -> None:
        super().__init__(f"The site does not accept your token: it has expired. {remedy}")


class NoAccount(AocError):
    def __init__(self) -> None:
        super().__init__("You are not logged in. Run `aoc login`, or set AOC_SESSION.")


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the closest choice, or else all of them."""
    from difflib import get_close_matches

    known = sorted(choices)
    if close := get_close_matches(word, known, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {', '.join(known)}." if known else "There are none."

"""Keeping tokens and view keys out of whatever we print."""

import re

TOKEN_VARIABLE = "AOC_SESSION"
TOKEN_PREFIX = "53616c7465645f5f"
_TOO_SHORT_TO_HIDE = 8  # hiding "a" would mangle every message
_known: set[str] = set()


class Secret(str):
    """Text that does not print, so neither does an object or a stack frame that holds it."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "<secret>"

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return repr(self)


def reveal(secret: str) -> str:
    """The plain text, for the few places that send it."""
    return str.__str__(secret)


def keep_secret(text: str) -> str:
    secret = Secret(reveal(text))
    if len(secret) >= _TOO_SHORT_TO_HIDE:
        _known.add(secret)
    return secret


def redact(text: str) -> str:
    """Hide each secret that was loaded, and whatever else has the shape of one."""
    for secret in _known:
        text = text.replace(secret, "<secret>")
    if TOKEN_PREFIX in text or "view_key=" in text:
        text = re.sub(rf"{TOKEN_PREFIX}\w*|(?<=view_key=)[\w%-]+", "<secret>", text)
    return text

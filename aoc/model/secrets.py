"""Keeping tokens and view keys out of whatever we print."""

import re

TOKEN_PREFIX = "53616c7465645f5f"
_TOO_SHORT_TO_HIDE = 8  # hiding "a" would mangle every message
_known: set[str] = set()


def keep_secret(secret: str) -> str:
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

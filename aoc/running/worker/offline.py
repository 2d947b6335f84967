"""Stopping a solution's own requests to the site, whichever library makes them.

This guards against helpers that submit as a matter of course. It is no sandbox.
"""

import os
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from ...model.errors import AocError
from .channel import Channel
from .libraries import OUR_FOLDER, STANDARD_LIBRARY, is_library
from .patches import Patches

_HOST = "adventofcode.com"
_REQUEST_LINE = rb"(?:GET|POST) \S*/\d{4}/(?:day|leaderboard)/"
_COMMAND = r"adventofcode\.com|/day/\d+/answer|\baoc\b.*\bsubmit\b"
# We cannot see a child's requests, but curl, aocd and most libraries obey these variables.
_NOWHERE = "http://127.0.0.1:9"  # the port for discarding, on which only root may listen
_PROXIES = {"http_proxy": _NOWHERE, "https_proxy": _NOWHERE, "all_proxy": _NOWHERE, "no_proxy": ""}
CLOSED_PROXY = _PROXIES | {name.upper(): value for name, value in _PROXIES.items()}
CLOSED_PROXY["NODE_USE_ENV_PROXY"] = "1"  # or its `fetch` would pass them by


class Stopped(AocError):
    def __init__(self) -> None:
        super().__init__(
            "aoc stopped this solution from contacting the site. "
            "Read the input from a file, standard input or aocd, and print or return the answer."
        )


def stop_requests(patches: Patches, channel: Channel) -> None:
    def guard(owner: object, name: str, is_forbidden: Callable[..., object]) -> None:
        real = getattr(owner, name)

        def guarded(*arguments: Any, **options: Any) -> Any:
            if is_forbidden(*arguments, **options):
                raise Stopped
            return real(*arguments, **options)

        patches.set(owner, name, guarded)

    def guard_sockets(socket: Any) -> None:
        guard(socket, "getaddrinfo", _looks_up_the_site)
        # A proxy hides the host, so the request itself is looked at too.
        guard(socket.socket, "send", _asks_the_site)
        guard(socket.socket, "sendall", _asks_the_site)

    def guard_encrypted_sockets(ssl: Any) -> None:
        guard(ssl.SSLSocket, "send", _asks_the_site)
        guard(ssl.SSLObject, "write", _asks_the_site)

    def guard_children(subprocess: Any) -> None:
        start = subprocess.Popen.__init__

        def start_offline(*arguments: Any, env: Any = None, **options: Any) -> None:
            _note_program(channel)
            inherited = os.environ if env is None else env
            start(*arguments, env={**inherited, **CLOSED_PROXY}, **options)

        patches.set(subprocess.Popen, "__init__", start_offline)
        guard(subprocess.Popen, "__init__", _names_the_site)

    patches.when_imported("socket", guard_sockets)
    patches.when_imported("ssl", guard_encrypted_sockets)
    patches.when_imported("subprocess", guard_children)
    patches.set(os, "system", partial(_run_offline, channel, os.system))
    guard(os, "system", partial(_names_the_site, None))


def _note_program(channel: Channel) -> None:
    """Also whether the player's code starts it, and not a library such as pulp."""
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_filename.startswith((OUR_FOLDER, STANDARD_LIBRARY, "<frozen")):
        if "-packages" in frame.f_code.co_filename.removeprefix(OUR_FOLDER):
            break
        frame = frame.f_back
    is_own = frame and not is_library(frame.f_code.co_filename)
    channel.note(
        "started a program", "own" if is_own else channel.noted.get("started a program", "")
    )


def _run_offline(channel: Channel, system: Callable[[str], int], command: str) -> int:
    _note_program(channel)
    before = dict(os.environ)
    os.environ.update(CLOSED_PROXY)
    try:
        return system(command)
    finally:
        for name in CLOSED_PROXY:
            os.environ.pop(name, None)
        os.environ.update(before)


def _looks_up_the_site(host: object, *_: object, **__: object) -> bool:
    return _HOST in str(host).lower()


def _asks_the_site(_socket: object, data: Any, *_: object, **__: object) -> bool:
    return re.match(_REQUEST_LINE, data) is not None


def _names_the_site(_process: object, args: object = "", *_: object, **__: object) -> bool:
    return re.search(_COMMAND, str(args)) is not None

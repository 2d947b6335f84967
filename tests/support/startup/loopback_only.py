"""Tests reach no host but loopback, and no browser but a made-up one."""

import os
import sys

LOOPBACK = ("127.0.0.1", "::1", "localhost", None)
_forbidden_imports = {"browser_cookie3"}


def enforce():
    sys.addaudithook(audit)


def allow_browsers():
    """Only for a process whose home folder is made up."""
    if "made-up-home" in os.path.expanduser("~"):
        _forbidden_imports.clear()


def audit(event, arguments):
    if event == "import" and arguments[0] in _forbidden_imports:
        raise RuntimeError("tests may not read a real browser")
    if event == "os.startfile":
        raise RuntimeError("tests may not open a real browser")
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in LOOPBACK:
        raise RuntimeError(f"tests may only reach loopback, not {host}")

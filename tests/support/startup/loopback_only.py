import sys

LOOPBACK = ("127.0.0.1", "::1", "localhost", None)


def enforce():
    sys.addaudithook(audit)


def audit(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in LOOPBACK:
        raise RuntimeError(f"tests may only reach loopback, not {host}")

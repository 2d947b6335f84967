"""Every request: throttled, timed out, never redirected, and repeated only if it is a GET."""

import logging
import re
import ssl
import time
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

import urllib3
from urllib3 import exceptions

from .. import __version__
from ..model.errors import Offline, Outage, ServerError, SiteError
from ..model.files import MAX_BYTES
from ..model.secrets import reveal
from . import throttle
from .proxy import open_pool, site_address

TIMEOUT = 10.0  # to connect, to be answered, and for the body to arrive
RETRY_PAUSES = (0.5, 1.5)
_PROXY_LOGIN = (
    "Your proxy wants a login (HTTP 407). Put your name and password into its address: "
    "https_proxy=http://USER:PASSWORD@HOST:PORT"
)
_UNTRUSTED = (
    "The site's certificate is not trusted ({}), so nothing was sent. If your network inspects "
    "HTTPS, set SSL_CERT_FILE to a file that holds its root certificate. With python.org's Python "
    "on macOS, run its `Install Certificates.command`. Otherwise check your clock."
)

log = logging.getLogger(__name__)


class Reply(NamedTuple):
    status: int
    data: bytes
    content_type: str
    is_framed: bool  # if not, a cut-off body looks like a whole one

    @property
    def text(self) -> str:
        return self.data.decode(errors="replace")

    @property
    def is_redirect(self) -> bool:
        return 300 <= self.status < 400


class Transport:
    def __init__(self, contact: str) -> None:
        self._site = site_address()
        self._pool = open_pool(self._site)
        self._agent = f"aoc-runner/{__version__}" + (f" ({contact})" if contact else "")

    def get(self, path: str, token: str | None, *, retry: bool = True) -> Reply:
        for pause in RETRY_PAUSES if retry else ():
            try:
                return self.get(path, token, retry=False)
            except Outage:
                time.sleep(pause)
        throttle.wait_turn()
        reply = self._send("GET", path, token)
        if reply.status >= 500:
            raise outage(f"HTTP {reply.status}", ServerError if reply.status == 500 else Outage)
        if reply.status == 429:
            raise SiteError("The site has had too many requests (HTTP 429). Try again later.")
        return reply

    def post(self, path: str, token: str | None, fields: Mapping[str, str]) -> Reply:
        """Send at once: the caller waits for the throttle before it notes the guess as sent."""
        self._pool.clear()  # on a stale connection, "never sent" would look like a lost reply
        return self._send("POST", path, token, urlencode(fields))

    def _send(self, method: str, path: str, token: str | None, form: str | None = None) -> Reply:
        headers = {"User-Agent": self._agent}
        if token:
            headers["Cookie"] = f"session={reveal(token)}"
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            response = self._pool.urlopen(
                method,
                self._site.url + path,
                body=form,
                headers=headers,
                timeout=TIMEOUT,
                retries=False,
                redirect=False,
                preload_content=False,
            )
            data = _read_body(response)
        except exceptions.HTTPError as error:
            raise self._explain(error) from None
        log.info("%s %s: HTTP %d", method, path.partition("?")[0], response.status)
        if response.status == 407:
            raise Offline(_PROXY_LOGIN)
        is_framed = "Content-Length" in response.headers or response.chunked
        return Reply(response.status, data, response.headers.get("Content-Type", ""), is_framed)

    def _explain(self, error: Exception) -> SiteError:
        # urllib3 also blames the proxy for a reply that breaks off, so look at the cause.
        cause = error.original_error if isinstance(error, exceptions.ProxyError) else error
        if refusal := re.search(r"Tunnel connection failed: (\d+)", str(cause)):
            refused = f"Your proxy will not connect to {self._site.netloc} (HTTP {refusal[1]})."
            return Offline(_PROXY_LOGIN if refusal[1] == "407" else f"{refused} Check https_proxy.")
        if isinstance(cause, exceptions.ConnectTimeoutError):
            return Offline(
                f"Cannot reach {self._site.netloc}. You seem to be offline: "
                "check your connection and proxy."
            )
        if isinstance(cause, exceptions.SSLError):
            if isinstance(reason := cause.args[0], ssl.SSLCertVerificationError):
                return Offline(_UNTRUSTED.format(reason.verify_message.rstrip(".")))
            return outage("the secure connection failed")
        timed_out = isinstance(cause, exceptions.ReadTimeoutError)
        return outage("it timed out" if timed_out else "the reply was cut off")


def outage(cause: str, kind: type[Outage] = Outage) -> Outage:
    return kind(f"The site is having trouble ({cause}). Try again in a moment.")


def _read_body(response: urllib3.BaseHTTPResponse) -> bytes:
    # A socket time-out alone never ends a reply that trickles.
    deadline = time.monotonic() + TIMEOUT
    body = bytearray()
    while chunk := response.read1(2**16):
        body += chunk
        if len(body) > MAX_BYTES or time.monotonic() > deadline:
            response.close()
            raise outage("the reply is too slow or too long")
    response.release_conn()
    return bytes(body)

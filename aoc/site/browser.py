"""The site's session cookie, out of the user's browser. Only `aoc login --browser` comes here."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from http.cookiejar import Cookie, CookieJar
from pathlib import Path
from urllib.parse import urlsplit

from ..model.errors import AocError, UsageError, suggestion
from ..model.puzzle import SITE_URL
from .accounts import clean_token

HOST = urlsplit(SITE_URL).netloc
_LOCKED_ON_WINDOWS = ("chrome", "edge", "brave")
# Where newer versions of Firefox and the Flatpak keep their profiles. The library misses them.
_FIREFOX_FOLDERS = (
    ".config/mozilla/firefox",
    ".var/app/org.mozilla.firefox/.mozilla/firefox",
    ".var/app/org.mozilla.firefox/config/mozilla/firefox",
)
Reader = Callable[..., CookieJar]


def browser_tokens(wanted: str) -> Iterator[tuple[str, str]]:
    """Each browser that is logged in, with its token. A browser is opened only when reached."""
    readers = _readers()
    if wanted and wanted not in readers:
        raise UsageError(f"aoc cannot read the browser {wanted!r}. {suggestion(wanted, readers)}")
    # Firefox comes first, since most others make the system ask for a password.
    for name in [wanted] if wanted else sorted(readers, key=lambda name: name != "firefox"):
        try:
            cookies = _cookies_of(name, readers[name])
        except Exception as error:  # a missing browser and a locked one fail in many ways
            if wanted and sys.platform == "win32" and name in _LOCKED_ON_WINDOWS:
                raise AocError(
                    f"On Windows, {name} encrypts its cookies so that no other program can read "
                    "them. Use Firefox, or run `aoc login` and paste the cookie."
                ) from None
            if wanted:
                raise AocError(
                    f"Cannot read the cookies of {name} ({type(error).__name__}: {error}). If it "
                    "is open, close it and try again. Or run `aoc login` and paste the cookie."
                ) from None
            continue
        for cookie in cookies:
            # The library also gives the cookies of any host whose name contains this one.
            if (cookie.domain.lstrip("."), cookie.name) == (HOST, "session") and cookie.value:
                yield name, clean_token(cookie.value, f"The cookie in {name}")


def _readers() -> dict[str, Reader]:
    try:
        from browser_cookie3 import all_browsers
    except ImportError:
        raise UsageError(
            "`aoc login --browser` needs the package browser-cookie3. Install that beside aoc, "
            'or install aoc with its extra: `pip install ".[browser]"`.'
        ) from None
    return {reader.__name__: reader for reader in all_browsers}


def _cookies_of(name: str, read: Reader) -> list[Cookie]:
    folders = _FIREFOX_FOLDERS if name == "firefox" else ()
    files = [file for folder in folders for file in (Path.home() / folder).glob("*/cookies.sqlite")]
    found = [each for file in files for each in _cookies(partial(read, cookie_file=str(file)))]
    with suppress(Exception) if files else nullcontext():  # the usual folder may well be missing
        found += _cookies(read)
    return found


def _cookies(read: Reader) -> CookieJar:
    # The library copies the whole cookie file to the temporary folder, where others can read it.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as private:
        usual, tempfile.tempdir = tempfile.tempdir, private
        try:
            return read(domain_name=HOST)
        finally:
            tempfile.tempdir = usual

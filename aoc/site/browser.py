"""The site's session cookie, out of the user's browser. Only `aoc login --browser` comes here."""

import tempfile
from collections.abc import Callable, Iterator
from http.cookiejar import CookieJar
from urllib.parse import urlsplit

from ..model.errors import AocError, UsageError, suggestion
from ..model.puzzle import SITE_URL
from .accounts import clean_token

HOST = urlsplit(SITE_URL).netloc
Reader = Callable[..., CookieJar]


def browser_tokens(wanted: str) -> Iterator[tuple[str, str]]:
    """Each browser that is logged in, with its token. A browser is opened only when reached."""
    readers = _readers()
    if wanted and wanted not in readers:
        raise UsageError(f"aoc cannot read the browser {wanted!r}. {suggestion(wanted, readers)}")
    # Firefox comes first, since most others make the system ask for a password.
    for name in [wanted] if wanted else sorted(readers, key=lambda name: name != "firefox"):
        try:
            cookies = _cookies(readers[name])
        except Exception as error:  # a missing browser and a locked one fail in many ways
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


def _cookies(read: Reader) -> CookieJar:
    # The library copies the whole cookie file to the temporary folder, where others can read it.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as private:
        usual, tempfile.tempdir = tempfile.tempdir, private
        try:
            return read(domain_name=HOST)
        finally:
            tempfile.tempdir = usual

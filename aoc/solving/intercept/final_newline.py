"""Whether the input file should end in a newline.

The site's does, but one that is pasted from the browser often does not, and code that was
written for the one can be quietly wrong on the other.
"""

import re
from contextlib import suppress
from io import FileIO

_SPLITS = r"""\.split\(r?['"](?:\\n|,)['"]\)"""
_LONGEST_FILE = 2**20


def ends_in_newline(own_file: str | None, code: str) -> bool:
    """As the author's own file does. With none: yes, unless the code would take it for a line."""
    with suppress(OSError), FileIO(own_file or "") as file:
        own = file.read(_LONGEST_FILE)
        if own and own.isascii():  # a public repo may hold its inputs encrypted
            return own.endswith(b"\n")
    if not re.search(rf"""\.split\(['"]\\n['"]\)|read(?:_text)?\(\){_SPLITS}""", code):
        return True
    names = re.findall(rf"(\w+) *=.*(?:{_SPLITS}|\.read(?:_text)?\(\))", code)
    read = "|".join([r"\)", *(rf"\b{name}" for name in (*names, "line", "l"))])
    drops_last = rf"(?:{read})(?:\[0?:-1\]|\.pop\((?:-1)?\)|\.remove\()|del \w+\[-1\]"
    return re.search(drops_last, code) is not None

"""Whether the input file should end in a newline.

The site's does, but one that is pasted from the browser often does not, and code that was
written for the one can be quietly wrong on the other.
"""

import re
from contextlib import suppress
from io import FileIO

_READS_WHOLE = r"\.read(?:_text)?\([^)]*\)"
_READS_LINES = r"\.readlines?\(|\bin (?:f|file|open|sys\.stdin)\b(?!.*\.read)"
_SPLITS_LINES = r"""\.split\(['"]\\n"""
_LONGEST_FILE = 2**20


def ends_in_newline(own_file: str | None, code: str) -> bool:
    """As the author's own file does. With none, yes where the code goes by lines or expects it."""
    with suppress(OSError), FileIO(own_file or "") as file:
        own = file.read(_LONGEST_FILE)
        if own and own.isascii():  # a public repo may hold its inputs encrypted
            return own.endswith(b"\n")
    goes_by_lines = re.search(_READS_LINES, code) and not re.search(_SPLITS_LINES, code)
    if goes_by_lines or not re.search(_READS_WHOLE, code):
        return True
    names = re.findall(rf"(\w+) *=.*(?:\.split\(|{_READS_WHOLE})", code)
    read = "|".join([r"\)", *(rf"\b{name}" for name in (*names, "line", "l"))])
    drops_last = rf"(?:{read})(?:\[0?:-1\]|\.pop\((?:-1)?\)|\.remove\()|del \w+\[-1\]"
    looks_for_it = r"""(?:count|findall|finditer|compile)\(.*\\n|keepends|[=!]= *['"]\\n"""
    return re.search(f"{drops_last}|{looks_for_it}", code) is not None

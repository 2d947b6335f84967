"""Examples files whose names are nearly right, such as `day1.toml` or `day01.TOML.txt`."""

import os
import re
from pathlib import Path

_PART_MARK = r"(?i)(?<=\d)(?:[-_ .]*(?:part|pt|p)[-_ ]?(?:[12ab]|one|two)|[-_ .][12ab]|[ab])$"


def look_alikes(code: Path, names: list[str]) -> list[Path]:
    """Among the names in the code's folder. One that is another program's own does not count."""
    wanted = _plain(code.stem), _plain(re.sub(_PART_MARK, "", code.stem))
    found = [name for name in names if ".toml" in name.lower() and _plain(_stem(name)) in wanted]
    others = {os.path.splitext(name)[0] for name in names if name not in found}
    return [code.with_name(name) for name in found if _stem(name) not in others - {code.stem}]


def _stem(name: str) -> str:
    return re.sub(r"(?i)(?:\.py|[-_.](?:example|sample|test)s?)?\.toml(?:\.txt)?$", "", name)


def _plain(stem: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)|(?<!\d)[-_ ]|[-_ ](?!\d)", "", stem.lower())

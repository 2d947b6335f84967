"""The files of a workspace that runs were seen to use: inputs, and what examples left behind."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from ..model.errors import AocError
from ..site.storage import load_json, save_json, state_dir

INPUTS = "files"


def remembered(root: Path, topic: str) -> list[str]:
    """The topic is `INPUTS`, or the puzzle whose examples wrote these files."""
    return list(load_json(_note(root)).get(topic, []))


def remember(root: Path, topic: str, files: Iterable[str]) -> None:
    paths = map(Path, files)
    names = {(p.relative_to(root) if p.is_relative_to(root) else p).as_posix() for p in paths}
    with suppress(AocError, OSError):  # the run's answers matter more
        if not names <= (known := set(remembered(root, topic))):
            save_json(_note(root), load_json(_note(root)) | {topic: sorted(known | names)})


def _note(root: Path) -> Path:
    return state_dir() / "inputs" / f"{crc32(os.fsencode(root.resolve())):08x}.json"

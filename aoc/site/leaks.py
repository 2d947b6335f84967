"""Tokens and puzzle inputs that git would publish."""

import os
import re
import subprocess
from pathlib import Path

from ..model.secrets import TOKEN_PREFIX
from . import accounts
from .storage import data_dir, load_json

_LARGEST_REAL_INPUT = 2**20
_LARGEST_EXAMPLE = 2000
_LONGEST_BY_CHANCE = 100  # some inputs are one number, which any file may hold
_INPUT_NAME = r"(?i)^(?!.*(example|sample|test)).*input[^.]*(\.txt)?$"


class Repository:
    """What is staged counts, and so does a tracked file's working copy, which may be next."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        staged = (line.split("\t", 1) for line in self._names("ls-files", "-sz"))
        self._blobs = {name: details.split()[1] for details, name in staged}
        told = self._names("check-attr", "--stdin", "-z", "filter", feed="\0".join(self._blobs))
        # A filter, such as git-crypt's, changes what git stores. LFS publishes the file as it is.
        self._filtered = {
            name
            for name, chosen in zip(told[::3], told[2::3], strict=True)
            if chosen not in ("unspecified", "unset", "lfs")
        }

    def files_with_a_token(self) -> list[str]:
        tokens = {account.token for account in accounts.all_accounts()}
        tokens |= {accounts.stored_token(), *load_json(accounts.owners_file())}
        known = [re.sub(r"\W", ".", token) for token in tokens if token]
        patterns = "\n".join([f"{TOKEN_PREFIX}[0-9a-f]{{64}}", *known])
        # The patterns go in on standard input: a command line is visible to other users.
        staged = self._names("grep", "--cached", "-lzE", "-f", "-", feed=patterns)
        working = self._names("grep", "-lzE", "-f", "-", feed=patterns)
        return sorted({*staged} | {*working} - self._filtered)

    def files_with_an_input(self, known: list[str]) -> list[str]:
        """`known` are the paths that the days use for their inputs."""
        inputs = {_content(path) for path in data_dir().glob("*/*_input.txt")} - {b""}
        long_inputs = [text for text in inputs if len(text) > _LONGEST_BY_CHANCE]
        found = []
        for name, stored in self._small_blobs().items():
            working = _content(self._folder / name)
            is_encrypted = name in self._filtered and stored != working
            versions = {stored} if name in self._filtered else {stored, working}
            is_long_text = any(len(v) > _LARGEST_EXAMPLE and b"\0" not in v for v in versions)
            looks_like_one = is_long_text and not is_encrypted and re.search(_INPUT_NAME, name)
            is_known = name in known and any(versions) and not is_encrypted
            is_pasted = any(text in version for text in long_inputs for version in versions)
            if versions & inputs or looks_like_one or is_known or is_pasted:
                found.append(name)
        return found

    def _small_blobs(self) -> dict[str, bytes]:
        """The staged content of each file that is small enough to be an input."""
        listed = self._git("cat-file", "--batch-check", feed="\n".join(self._blobs.values()))
        sizes = {blob: int(size) for blob, size in re.findall(r"(\w+) blob (\d+)", listed.decode())}
        small = {blob: size for blob, size in sizes.items() if size <= _LARGEST_REAL_INPUT}
        batch = self._git("cat-file", "--batch", feed="\n".join(small))
        contents, end = {}, -1
        for blob, size in small.items():  # each is a line of details, its bytes and a newline
            start = batch.index(b"\n", end + 1) + 1
            contents[blob] = _trimmed(batch[start : (end := start + size)])
        return {name: contents[blob] for name, blob in self._blobs.items() if blob in contents}

    def _names(self, *arguments: str, feed: str = "") -> list[str]:
        return os.fsdecode(self._git(*arguments, feed=feed)).split("\0")[:-1]

    def _git(self, *arguments: str, feed: str) -> bytes:
        try:
            return subprocess.run(
                ["git", *arguments], cwd=self._folder, input=os.fsencode(feed), capture_output=True
            ).stdout
        except FileNotFoundError:
            return b""


def _content(path: Path) -> bytes:
    is_small = path.is_file() and path.stat().st_size <= _LARGEST_REAL_INPUT
    return _trimmed(path.read_bytes()) if is_small else b""


def _trimmed(data: bytes) -> bytes:
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").strip()

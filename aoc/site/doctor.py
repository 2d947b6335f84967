"""The checks behind `aoc doctor`."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from aoc.model.errors import AocError, NoAccount, StorageError
from aoc.model.puzzle import Puzzle
from aoc.model.secrets import TOKEN_PREFIX
from aoc.site import accounts, history
from aoc.site.cache import cache_of, is_input, refresh_command
from aoc.site.client import Site
from aoc.site.leaderboard import known_boards_file
from aoc.site.lockout import submissions_dir
from aoc.site.storage import data_dir, load_json, read_if_text, read_or_empty, writing_in

_ROOM_FOR_A_PAGE = 2**16
_LARGEST_REAL_INPUT = 2**20
_LARGEST_EXAMPLE = 2000
_INPUT_NAME = r"(?i)^(?!.*(example|sample|test)).*input[^.]*(\.txt)?$"


class Finding(NamedTuple):
    is_fine: bool
    text: str  # a problem comes with its remedy


def check_tokens(contact: str) -> Iterator[Finding]:
    if not (known := accounts.all_accounts()):
        yield Finding(False, str(NoAccount()))
    for account in known:
        try:
            yield Finding(True, f"{account.name} is {Site(account, contact).identify()}")
        except AocError as error:
            yield Finding(False, f"{account.name}: {error}")
    if accounts.hides_stored_token():
        yield Finding(False, f"{accounts.VARIABLE} hides a different stored token. Unset it.")


def check_modes() -> Iterator[Finding]:
    if os.name == "nt":
        return  # the profile's access list keeps files private there
    token_files = accounts.token_file(), accounts.named_tokens_file(), accounts.owners_file()
    for path in *token_files, known_boards_file():
        if path.exists() and path.stat().st_mode & 0o077:
            yield Finding(False, f"Others can read a secret. Run: chmod 600 {_quoted(path)}")


def check_cache() -> Iterator[Finding]:
    for path in sorted(data_dir().glob("*/2[0-9][0-9][0-9]_[0-2][0-9]_input.txt")):
        if not is_input(read_if_text(path)):
            refresh = refresh_command(Puzzle(int(path.name[:4]), int(path.name[5:7])))
            yield Finding(False, f"{path} is not a puzzle input in UTF-8. Run `{refresh}`.")
    for path in sorted([*data_dir().glob("*/*_answer.txt"), *data_dir().glob("*/*_post.json")]):
        try:
            read_or_empty(path)
            if path.suffix == ".json" and history.is_damaged(path):
                remedy = "Your next guess for that day keeps it aside and saves what is readable."
                yield Finding(False, f"{path} is damaged. {remedy}")
        except AocError as error:
            yield Finding(False, str(error))
    for folder in *(cache_of(each).folder for each in accounts.all_accounts()), submissions_dir():
        try:
            with writing_in(folder), TemporaryFile(dir=folder) as trial:
                trial.write(bytes(_ROOM_FOR_A_PAGE))
        except StorageError as error:
            yield Finding(False, f"{error} Until then no answer is sent.")


def check_git(folder: Path) -> Iterator[Finding]:
    tokens = {a.token for a in accounts.all_accounts()} | set(load_json(accounts.owners_file()))
    known = [re.sub(r"\W", ".", token) for token in tokens | {accounts.stored_token()} if token]
    patterns = "\n".join([f"{TOKEN_PREFIX}[0-9a-f]{{64}}", *known])
    # The patterns go in on standard input: a command line is visible to other users.
    search = "-lzE", "-f", "-"
    staged = _git(folder, "grep", "--cached", *search, feed=patterns)
    for name in sorted({*staged, *_git(folder, "grep", *search, feed=patterns)}):
        remedy = f"Log out of the site to revoke it, then run: git rm --cached -- {_quoted(name)}"
        yield Finding(False, f"git tracks a token. {remedy}")
    inputs = {read_if_text(path).strip() for path in data_dir().glob("*/*_input.txt")} - {""}
    for name in _git(folder, "ls-files", "-z"):
        size = (folder / name).stat().st_size if (folder / name).is_file() else 0
        if 0 < size <= _LARGEST_REAL_INPUT and (
            (size > _LARGEST_EXAMPLE and re.search(_INPUT_NAME, name))
            or read_if_text(folder / name).strip() in inputs
        ):
            remedy = f"Run: git rm --cached -- {_quoted(name)}"
            yield Finding(False, f"git tracks a puzzle input, which is not for sharing. {remedy}")


def _git(folder: Path, *arguments: str, feed: str = "") -> list[str]:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, input=feed.encode(), capture_output=True, check=False
        )
    except FileNotFoundError:
        return []
    return os.fsdecode(done.stdout).split("\0")[:-1]


def _quoted(path: Path | str) -> str:
    return shlex.quote(str(path))

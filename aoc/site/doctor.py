"""The checks behind `aoc doctor`."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from ..model.errors import AocError, NoAccount, StorageError
from ..model.puzzle import Puzzle
from ..model.secrets import TOKEN_VARIABLE
from . import accounts, history
from .cache import cache_of, is_input, refresh_command
from .client import Site
from .leaderboard import known_boards_file
from .leaks import Repository
from .lockout import submissions_dir
from .storage import data_dir, read_if_text, read_or_empty, writing_in

_ROOM_FOR_A_PAGE = 2**16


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
        yield Finding(False, f"{TOKEN_VARIABLE} is used instead of your stored token. Unset it.")


def check_modes() -> Iterator[Finding]:
    if os.name == "nt":
        return  # the profile's access list keeps files private there
    token_files = accounts.token_file(), accounts.named_tokens_file(), accounts.owners_file()
    for path in *token_files, known_boards_file():
        if path.exists() and path.stat().st_mode & 0o077:
            yield Finding(False, f"Other users can read a secret. Run: chmod 600 {_quoted(path)}")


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


def check_git(folder: Path, own_inputs: list[str]) -> Iterator[Finding]:
    repository = Repository(folder)
    for name in repository.files_with_a_token():
        remedy = f"Log out of the site to revoke it, then run: git rm --cached -- {_quoted(name)}"
        yield Finding(False, f"git tracks a token. {remedy}")
    for name in repository.files_with_an_input(own_inputs):
        remedy = f"Run: git rm --cached -- {_quoted(name)}"
        yield Finding(False, f"git tracks an input, which the site asks you not to share. {remedy}")


def _quoted(path: Path | str) -> str:
    return shlex.quote(str(path))

"""Tokens, in the places where aocd looks for them."""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from ..model.errors import UsageError, suggestion
from ..model.files import read_text
from ..model.secrets import TOKEN_VARIABLE, keep_secret, reveal
from .storage import config_dir, keep_aside, load_json, lock, save, save_json

DEFAULT = "default"
EVERY = "all"
# As in a cookie line, or `export AOC_SESSION=`.
_NAMED_TOKEN = r"""(?i)(?:\b|_)session["']?\s*[=:]\s*["']?([^\s;"']*)"""


class Account(NamedTuple):
    name: str
    token: str  # from `clean_token`, so that it does not print

    @property
    def owner(self) -> str | None:
        """The name of this account's cache folder, if the site has told it before."""
        owner = load_json(owners_file()).get(self.token)
        return owner if isinstance(owner, str) else None

    @property
    def how_to_renew(self) -> str:
        if self.name != DEFAULT:
            return f"Run `aoc login --account {self.name}`."
        if not environment_token():
            return "Run `aoc login`."
        if hides_stored_token():
            name = TOKEN_VARIABLE
            return f"It comes from {name}, which hides your stored token: unset {name}."
        return f"It comes from {TOKEN_VARIABLE}: set a new one, or unset it and run `aoc login`."


def token_file() -> Path:
    return config_dir() / "token"


def named_tokens_file() -> Path:
    return config_dir() / "tokens.json"


def owners_file() -> Path:
    return config_dir() / "token2id.json"


def clean_token(pasted: str, origin: str) -> str:
    """The bare token out of however it was pasted; empty if there is none."""
    text = pasted.strip().strip("\"'; ")
    if not text or (text.isascii() and text.isalnum()):
        return keep_secret(text)
    if named := re.search(_NAMED_TOKEN, text):
        text = named[1]
    if not re.fullmatch(r"[\w.~+/=-]*", text, re.ASCII):
        raise UsageError(f"{origin} is not a session token. `aoc login` says where to find it.")
    return keep_secret(text)


def environment_token() -> str:
    return clean_token(os.environ.get(TOKEN_VARIABLE, ""), TOKEN_VARIABLE)


def stored_token() -> str:
    path = token_file()
    # aocd reads the first word alone, so people keep notes after it.
    line = read_text(path, missing_ok=True).strip().partition("\n")[0]
    is_named = re.search(_NAMED_TOKEN, line)
    return line and clean_token(line if is_named else line.split()[0], f"The text in {path}")


def hides_stored_token() -> bool:
    return environment_token() != "" and stored_token() not in ("", environment_token())


def _named_tokens() -> dict[str, str]:
    path = named_tokens_file()
    try:
        stored = json.loads(read_text(path, missing_ok=True) or "{}")
        return {name: clean_token(token, f"{name!r} in {path}") for name, token in stored.items()}
    except (ValueError, AttributeError):
        raise UsageError(f"{path} must hold a JSON object of names and tokens.") from None


def all_accounts() -> list[Account]:
    """Every account, the default one first."""
    tokens = _named_tokens()
    default = environment_token() or stored_token() or tokens.get(DEFAULT, "")
    tokens.pop(DEFAULT, None)
    return [Account(name, token) for name, token in {DEFAULT: default, **tokens}.items() if token]


def find_account(name: str | None = None) -> Account | None:
    """The account of that name. With no name the default one, or the only one, or None."""
    if name in (None, DEFAULT) and (token := environment_token() or stored_token()):
        return Account(DEFAULT, token)
    known = {account.name: account for account in all_accounts()}
    if name is None:
        if DEFAULT not in known and len(known) > 1:
            raise UsageError(f"Choose an account with --account: {', '.join(known)}.")
        return next(iter(known.values()), None)
    # aocd's runner takes any part of a name that fits one account.
    fitting = [name] if name in known else [each for each in known if name in each]
    if len(fitting) != 1:
        raise UsageError(f"{name!r} does not name exactly one account. {suggestion(name, known)}")
    return known[fitting[0]]


def select_accounts(names: list[str]) -> list[Account]:
    """The named accounts, each token once. With no names the default one, if there is one."""
    if not names:
        return list(filter(None, [find_account()]))
    found = all_accounts() if EVERY in names else filter(None, map(find_account, names))
    by_token: dict[str, Account] = {}
    for account in found:
        by_token.setdefault(account.token, account)
    return list(by_token.values())


def store_token(account: Account) -> Path:
    with lock("accounts"):
        if account.name == DEFAULT:
            save(token_file(), reveal(account.token) + "\n")
            return token_file()
        save_json(named_tokens_file(), _named_tokens() | {account.name: account.token})
        return named_tokens_file()


def store_owner(account: Account, owner: str) -> None:
    path = owners_file()
    with lock("accounts"):
        owners = load_json(path)
        if not owners and path.exists() and path.stat().st_size > len("{}"):
            keep_aside(path)
        save_json(path, owners | {account.token: owner})

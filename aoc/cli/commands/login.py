from argparse import ArgumentParser, Namespace
from getpass import getpass

from aoc.cli.arguments import read_input
from aoc.flows.context import Context
from aoc.model.errors import AocError, ExpiredToken, UsageError
from aoc.output import terminal
from aoc.site import accounts

EXAMPLE = "aoc login --account work"
_WHERE = """\
Log in at adventofcode.com and open the browser's developer tools. Under
Application (or Storage), then Cookies, copy the value of `session`."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--account", metavar="NAME", default=accounts.DEFAULT, help="its name")


def run(context: Context, options: Namespace) -> int:
    if options.account in ("", accounts.EVERY):
        raise UsageError(f"An account cannot be called {options.account!r}.")
    terminal.say(_WHERE)
    token = accounts.clean_token(_read_paste(), "That")
    if not token:
        raise UsageError("No token was given, so nothing was stored.")
    account = accounts.Account(options.account, token)
    try:
        owner = context.site(account).identify()
    except ExpiredToken:
        raise AocError("The site does not accept that token. Copy it again, whole.") from None
    terminal.say(f"Logged in as {owner}. The token is in {accounts.store_token(account)}.")
    if account.name == accounts.DEFAULT and accounts.hides_stored_token():
        terminal.note(f"{accounts.VARIABLE} is set to another token and hides this one. Unset it.")
    return 0


def _read_paste() -> str:
    if not terminal.has_keyboard():
        return read_input("-")
    try:
        return getpass("Paste it here (it will not show): ")
    except EOFError:
        return ""

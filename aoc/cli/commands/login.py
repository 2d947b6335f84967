import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass

from ...flows.context import Context
from ...model.errors import AocError, ExpiredToken, ServerError, UsageError
from ...model.secrets import TOKEN_VARIABLE
from ...output import terminal
from ...site import accounts, contact
from ...site.accounts import Account
from ..arguments import read_input

EXAMPLE = "aoc login --browser --contact you@example.com"
_WHERE = """\
Log in at adventofcode.com and open the browser's developer tools. Under
Application (or Storage), then Cookies, copy the value of `session`.
`aoc login --browser` can do that for you."""
_WHY_A_CONTACT = """\
The site asks tools to say who is using them, so that it can reach you if
something goes wrong. aoc sends this contact to the site and nowhere else."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--account", metavar="NAME", default=accounts.DEFAULT, help="name this account"
    )
    parser.add_argument(
        "--browser", nargs="?", const="", metavar="NAME", help="take the cookie from your browser"
    )
    parser.add_argument("--contact", metavar="EMAIL", help="how the site can reach you")


def run(context: Context, options: Namespace) -> int:
    if options.account in ("", accounts.EVERY):
        raise UsageError(f"An account cannot be called {options.account!r}.")
    if options.contact is not None:
        contact.store_contact(options.contact)
        terminal.say("Saved your contact." if options.contact.strip() else "Removed your contact.")
    if options.browser is not None:
        _ask_for_contact()
        return _log_in_from_browser(context, options.account, options.browser.lower())
    if not (token := accounts.clean_token(_read_paste(), "What you pasted")):
        if options.contact is not None and accounts.all_accounts():
            return 0
        raise UsageError("You gave no token, so aoc stored none.")
    _ask_for_contact()
    try:
        return _log_in(context, Account(options.account, token))
    except ExpiredToken:
        raise AocError("The site does not accept that token. Copy all of it again.") from None


def _log_in(context: Context, account: Account, how: str = "") -> int:
    owner = context.site(account).identify()
    terminal.say(f"Logged in as {owner}{how}. The token is in {accounts.store_token(account)}.")
    if account.name == accounts.DEFAULT and accounts.hides_stored_token():
        terminal.note(f"{TOKEN_VARIABLE} is set to another token and hides this one. Unset it.")
    return 0


def _log_in_from_browser(context: Context, name: str, wanted: str) -> int:
    from ...site.browser import HOST, browser_tokens

    trouble = f"aoc found no login to {HOST} in {wanted or 'any browser that it can read'}."
    for browser, token in browser_tokens(wanted):
        try:
            return _log_in(context, Account(name, token), f", with the cookie from {browser}")
        except ExpiredToken:
            trouble = f"The site does not accept the cookie from {browser}."
        except ServerError as error:
            trouble = str(error)
    if sys.platform == "win32":
        trouble += " On Windows, Chrome and Edge cannot be read, but Firefox can."
    raise AocError(
        f"{trouble} Log in with the browser, close it so that it saves its cookies, and try "
        "again. Or run `aoc login` and paste the cookie."
    )


def _read_paste() -> str:
    terminal.say(_WHERE)
    if not terminal.has_keyboard():
        return read_input("-")
    try:
        return getpass("Paste it here (it will not show): ")
    except EOFError:
        return ""


def _ask_for_contact() -> None:
    while terminal.is_interactive() and contact.stored_contact() is None:
        terminal.say(_WHY_A_CONTACT)
        try:
            contact.store_contact(input("Your contact, such as an email address (or Enter): "))
        except UsageError as error:
            terminal.note(str(error))
        except EOFError:
            return

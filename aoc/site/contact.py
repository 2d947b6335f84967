"""The user's contact, which the site wants in the User-Agent of every request."""

from pathlib import Path

from ..model.errors import UsageError
from ..model.secrets import redact
from .storage import load_json, save_json, state_dir


def _contact_file() -> Path:
    return state_dir() / "contact.json"


def fits_a_header(text: object) -> bool:
    return isinstance(text, str) and text.isascii() and text.isprintable()


def stored_contact() -> str | None:
    """None if the user was never asked, and empty if they chose to give none."""
    contact = load_json(_contact_file()).get("contact")
    return contact if fits_a_header(contact) else None


def store_contact(text: str) -> None:
    if not fits_a_header(text) or redact(text) != text:
        raise UsageError("The contact must be one line of ASCII, such as an email address.")
    save_json(_contact_file(), {"contact": text.strip()})

"""The hooks, their manager and their built-in users. A plugin needs only the names below."""

from ..model.errors import AocError
from ..model.program import Kind, Solution
from ..model.puzzle import Puzzle
from .hookspecs import Command, hookimpl

__all__ = ["AocError", "Command", "Kind", "Puzzle", "Solution", "hookimpl"]

"""The hooks, their manager and their built-in users. A plugin needs only the names below."""

from aoc.model.errors import AocError
from aoc.model.puzzle import Puzzle
from aoc.model.solution import Solution
from aoc.plugins.hookspecs import Command, hookimpl

__all__ = ["AocError", "Command", "Puzzle", "Solution", "hookimpl"]

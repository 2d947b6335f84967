"""Run, check and submit Advent of Code solutions.

Imports inside the package are relative, because it also runs as `_aoc_runner`: in a project's own
Python and under pytest, where the name `aoc` may be the player's.
"""

__version__ = "0.3.0"

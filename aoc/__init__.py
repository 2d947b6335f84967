"""Run, check and submit Advent of Code solutions."""

__version__ = "0.1.0"

"""Run, check and submit Advent of Code solutions."""

__version__ = "0.2.0"

"""The other ways in: pytest, aocd's runner, and the name `aoc`."""

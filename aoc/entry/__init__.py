"""The ways in: the command line, pytest and the runner of aocd."""

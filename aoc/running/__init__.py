"""Running solutions in workers and judging their answers."""

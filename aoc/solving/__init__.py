"""Finding days, running them in workers and judging their answers."""

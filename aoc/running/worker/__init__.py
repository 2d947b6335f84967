"""The process in which a solver runs, and the ways to start it."""

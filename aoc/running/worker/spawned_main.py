"""The first code of ours that a spawned worker runs."""

import sys

from .serve import serve

if sys.platform == "win32":
    from .spawned_windows import take_over
else:
    from .spawned_posix import take_over


def main(*inherited: int) -> None:
    serve(take_over(*inherited))

"""Spans of time as people read them."""

from math import ceil


def clock(seconds: float) -> str:
    """A wait, to the second: `45s`, `4m 38s`, `2h 5m 0s`, `3d 2h 5m 0s`."""
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    return f"{days}d {hours}h {minutes}m {rest}s".lstrip("0dhm ") if seconds > 0 else "0s"


def age(seconds: float) -> str:
    """How long ago something was fetched, in its largest unit."""
    return "just now" if seconds < 2 else f"{clock(int(seconds)).split()[0]} ago"


def duration(seconds: float) -> str:
    """A running time, to about three figures."""
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"

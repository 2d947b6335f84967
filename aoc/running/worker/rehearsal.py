"""A day that a spare worker solves while it waits, before it meets any of the user's code.

A fork copies each page of memory that it first touches, which makes its first job three times as
slow as its second. After this one, the user's job is the second.
"""


def part_one(text):  # type: ignore[no-untyped-def]  # like most days, so the same code runs
    return len(text.split())

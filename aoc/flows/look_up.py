"""What a solution may ask of aocd, answered from the cache. Only a gap there costs a request."""

from ..model.errors import AocError
from ..model.puzzle import Puzzle
from ..site.accounts import find_account
from ..site.cache import cache_of
from ..site.client import Site


def look_up(site: Site, topic: str, puzzle: Puzzle, *, may_fetch: bool = True) -> object:
    """Plain values only, since the worker may be another Python."""
    cache = cache_of(site.account)
    if topic == "answers":
        return cache.record(puzzle).answers
    if topic == "cached input":
        return cache.input(puzzle) or ""
    if topic == "input":
        found = cache.input(puzzle) or (may_fetch and site.input(puzzle))
    else:
        found = cache.latest_page(puzzle) or (may_fetch and site.page(puzzle))
    if not found:
        raise AocError(f"The {topic} of {puzzle} is not in the cache. `aoc run` fetches it.")
    if topic == "input":
        return found
    from ..examples.extraction import extract_examples
    from ..site.pages import title

    if topic == "title":
        return title(found)
    examples: dict[str, list[object]] = {}
    for each in extract_examples(puzzle, found):
        fields: list[object] = [each.input.rstrip("\n"), None, None, each.params or None]
        fields = examples.setdefault(repr(fields), fields)
        for part, answer in each.answers.items():
            fields[part] = answer
    return list(examples.values())


def look_up_offline(topic: str, puzzle: Puzzle) -> object:
    return look_up(Site(find_account(), ""), topic, puzzle, may_fetch=False)

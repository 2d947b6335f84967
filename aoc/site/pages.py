"""Reading the site's pages."""

import re

from bs4 import BeautifulSoup, Tag


def _main(html: str) -> Tag:
    soup = BeautifulSoup(html, "html.parser")
    return soup.main or soup


def articles(html: str) -> list[Tag]:
    """The text of each part that is open."""
    return list(_main(html).select("article"))


def title(html: str) -> str:
    heading = _main(html).h2
    found = heading and re.fullmatch(r"--- Day \d+: (.*) ---", heading.get_text().strip(), re.S)
    return found[1] if found else ""


def last_star_answer(html: str) -> str | None:
    """What the final day's page wants posted for the last star, if it offers the star."""
    main = _main(html)
    is_won = "Both parts of this puzzle are complete" in html  # the form stays on the page
    if is_won or not main.select_one('form input[name="level"][value="2"]'):
        return None
    hidden = main.select_one('form input[name="answer"]')
    return str((hidden and hidden.get("value")) or "0")


def calendar_stars(html: str) -> dict[int, int]:
    """The stars of each open day. Its classes tell; the asterisks are there regardless."""
    main = _main(html)
    is_perfect = main.select_one(".calendar-perfect") is not None
    stars = {}
    for link in main.select(".calendar a[class]"):
        classes = link.get_attribute_list("class")
        if day := re.search(r"calendar-day(\d+)", " ".join(classes)):
            has_both = is_perfect or "calendar-verycomplete" in classes
            stars[int(day[1])] = 2 if has_both else int("calendar-complete" in classes)
    return stars


def personal_times(html: str) -> dict[int, list[str | None]]:
    """Each day's two times. Through 2024, a rank and a score follow each time."""
    table = _main(html).select_one("article pre")
    times = {}
    for line in table.get_text().splitlines() if table else []:
        cells = line.split()
        if len(cells) in (3, 7) and cells[0].isdecimal():
            pair = cells[1], cells[len(cells) // 2 + 1]
            times[int(cells[0])] = [None if time == "-" else time for time in pair]
    return times


def event_stars(html: str) -> dict[int, int]:
    """The stars earned in each year."""
    stars = {}
    for event in _main(html).select(".eventlist-event"):
        if found := re.search(r"\[(\d{4})\]\s*(?:(\d+)\*)?", event.get_text()):
            stars[int(found[1])] = int(found[2] or 0)
    return stars

"""A private leaderboard as a table."""

from math import inf

from rich.table import Column, Table
from rich.text import Text

from ..model.puzzle import Puzzle, days_in
from ..site.leaderboard import Member, Standings
from . import terminal
from .calendars import STAR_LEGEND, STAR_MARKS, day_ruler, show_fetched

SORTS = ("part-one", "part-two", "gap")
_WIDEST_NAME = 33  # what 80 columns leave beside 25 days
_RICH_STYLES = {"grey": "bright_black"}


def show_board(standings: Standings) -> None:
    days = days_in(standings.board.year)
    table = _table("Rank", "Score", "Stars", Column(day_ruler(days), min_width=days, no_wrap=True))
    for member in standings.members:
        marks = Text()
        for day in range(1, days + 1):
            mark, colour = STAR_MARKS[len(member.days.get(day, ()))]
            marks.append(mark, _RICH_STYLES.get(colour, colour))
        table.add_row(str(member.rank), str(member.score), str(member.stars), marks, _name(member))
    terminal.console().print(table)
    terminal.say((f"Board {standings.board.id}, {standings.board.year}.  {STAR_LEGEND}", "grey"))
    show_fetched(standings.fetched_at)


def show_day(standings: Standings, day: int, sort: str) -> None:
    puzzle = Puzzle(standings.board.year, day)
    table = _table("Rank", "Part one", "Part two", "Gap")
    for rank, member in enumerate(_finishers(standings, day, sort), 1):
        table.add_row(str(rank), *map(_hours, _day_times(member, puzzle).values()), _name(member))
    terminal.console().print(table)
    terminal.say((f"Board {standings.board.id}, {puzzle}. Times run from the unlock.", "grey"))
    show_fetched(standings.fetched_at)


def as_json(standings: Standings, day: int | None, sort: str) -> dict[str, object]:
    board = standings.board
    members = _finishers(standings, day, sort) if day else standings.members
    days = range(1, days_in(board.year) + 1)
    return {
        "id": board.id,
        "year": board.year,
        "day": day,
        "fetched_at": standings.fetched_at,
        "members": [
            {
                "rank": member.rank,
                "id": member.id,
                "name": member.name,
                "score": member.score,
                "stars": member.stars,
                "days": [len(member.days.get(each, ())) for each in days],
                **(_day_times(member, Puzzle(board.year, day)) if day else {}),
            }
            for member in members
        ],
    }


def _table(*columns: str | Column) -> Table:
    fixed = [Column(c, justify="right") if isinstance(c, str) else c for c in columns]
    name = Column("Name", max_width=_WIDEST_NAME, no_wrap=True, overflow="ellipsis")
    return Table(*fixed, name, box=None, pad_edge=False, header_style="bright_black")


def _name(member: Member) -> Text:
    return Text(" ".join(terminal.plain(member.name).split()))


def _finishers(standings: Standings, day: int, sort: str) -> list[Member]:
    def place(member: Member) -> tuple[float, ...]:
        one, two = (member.days[day].get(part, (inf, inf)) for part in (1, 2))
        first = {"part-one": one, "part-two": (), "gap": (two[0] - one[0],)}[sort]
        return *first, *two, *one

    return sorted((member for member in standings.members if member.days.get(day)), key=place)


def _day_times(member: Member, puzzle: Puzzle) -> dict[str, int | None]:
    times = {part: star.time for part, star in member.days[puzzle.day].items()}
    one, two = times.get(1), times.get(2)
    unlock = int(puzzle.unlocks_at)
    return {
        "part_one": one and one - unlock,
        "part_two": two and two - unlock,
        "gap": two - one if one and two else None,
    }


def _hours(seconds: int | None) -> str:
    if seconds is None:
        return "-"
    days, rest = divmod(seconds, 86400)
    time = f"{rest // 3600:02}:{rest // 60 % 60:02}"
    return f"{days}d {time}" if days else f"{time}:{rest % 60:02}"

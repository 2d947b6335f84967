from argparse import ArgumentParser, Namespace

from ...flows.context import Context
from ...model.errors import AocError, NoAccount
from ...output import terminal
from ...site.accounts import find_account
from .. import arguments, selection

EXAMPLE = "aoc read 2023 10 --part 2"


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    parser.add_argument("--part", type=int, choices=(1, 2), help="show only this part")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--markdown", action="store_true", help="print it as plain Markdown")
    form.add_argument("--browser", action="store_true", help="open it in the browser")
    parser.add_argument("--refresh", action="store_true", help="fetch the page again")
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    puzzle = selection.day_at_hand(context, options)
    if options.browser:
        import webbrowser

        url = puzzle.url + "#part2" * (options.part == 2)
        terminal.say(url)
        webbrowser.open(url)
        return 0

    from ...output import prose
    from ...site import pages

    site = context.site(find_account(options.account))
    page, trouble = (site.fetch_page(puzzle), "") if options.refresh else site.latest_page(puzzle)
    articles = pages.articles(page)
    if trouble and options.part != 1:
        terminal.note(f"aoc could not check whether part two has opened. {trouble}")
    if options.part and not (articles := articles[options.part - 1 : options.part]):
        if not site.account:
            raise NoAccount
        raise AocError(f"The site shows part two of {puzzle} once you have solved part one.")
    if options.markdown:
        terminal.say(prose.as_markdown(articles))
    else:
        prose.show_prose(articles)
    return 0

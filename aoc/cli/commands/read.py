from argparse import ArgumentParser, Namespace

from aoc.cli import arguments, selection
from aoc.flows.context import Context
from aoc.output import terminal
from aoc.site.accounts import find_account

EXAMPLE = "aoc read 2023 10 --markdown"


def configure(parser: ArgumentParser) -> None:
    arguments.add_day(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--markdown", action="store_true", help="print it as plain Markdown")
    form.add_argument("--browser", action="store_true", help="open it in the browser")
    parser.add_argument("--refresh", action="store_true", help="fetch the page again")
    arguments.add_account(parser)


def run(context: Context, options: Namespace) -> int:
    puzzle = selection.day_at_hand(context, options)
    if options.browser:
        import webbrowser

        terminal.say(puzzle.url)
        webbrowser.open(puzzle.url)
        return 0

    from aoc.output import prose
    from aoc.site import pages

    site = context.site(find_account(options.account))
    articles = pages.articles(site.fetch_page(puzzle) if options.refresh else site.page(puzzle))
    if options.markdown:
        terminal.say(prose.as_markdown(articles))
    else:
        prose.show_prose(articles)
    return 0

"""The decision on what may be sent, in this process."""

import json
import random

import pytest

from aoc.flows.context import Context
from aoc.flows.plan import Selection
from aoc.flows.run import Request, Run
from aoc.flows.submit import Sender, habit_of, send_new_answers
from aoc.model.puzzle import Puzzle
from aoc.model.result import Answer, Reading, Result
from aoc.running.worker.pool import Pool
from aoc.site.accounts import find_account
from tests.support import pages
from tests.support.standin import TOKEN

DAY = Puzzle(2023, 2)


class Listener:
    def __init__(self):
        self.said = []
        self.warning = self.error = self.said.append

    def can_ask(self):
        return False


@pytest.fixture
def make_run(aoc, monkeypatch):
    aoc.warm(2)
    monkeypatch.setenv("AOC_SESSION", TOKEN)
    monkeypatch.setenv("AOC_SITE_URL", aoc.site.url)

    def make(*results, setting="ask", days=(DAY,), solvers=("workspace",), submit=None):
        aoc.write("aoc.toml", f"submit = '{setting}'")
        selection = Selection(list(days), list(days))
        request = Request(selection, list(solvers), [find_account()], submit=submit)
        run = Run(Context(Listener(), aoc.folder), request, Pool())
        for result in results:
            run.keep(result)
        return run

    return make


def mine(text, part=1, solver="workspace", flaw="", **more):
    answer = Answer(text, flaw)
    return Result(DAY, part, solver, "personal", "default", "unverified", answer, **more)


def example(status, part=1, expected="7", solver="workspace", **more):
    return Result(DAY, part, solver, "example", "example 1", status, None, expected, **more)


def decision(make_run, result, *others):
    run = make_run(result, *others)
    if not (offer := Sender(run, find_account()).offer(result)):
        return "refused"
    return "held back" if offer.needs_force else "sent" if offer.is_sure else "asked"


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([mine("65")], "sent"),
        ([mine("65"), example("right")], "sent"),
        ([mine("65"), example("wrong")], "held back"),
        ([mine("65"), example("wrong", guessed=True)], "held back"),
        ([mine("65"), example("timeout")], "held back"),
        ([mine("65"), example("unsolved")], "held back"),
        ([mine("65"), example("unsolved", expected=None)], "sent"),
        ([mine("65", is_typed=True), example("unsolved")], "sent"),
        ([mine("65"), example("wrong", part=2)], "sent"),
        ([mine("65"), example("wrong", solver="other")], "sent"),
        ([mine("7"), example("right")], "held back"),
        ([mine("7"), example("right", part=2)], "sent"),
        ([mine("0")], "held back"),
        ([mine("-3")], "held back"),
        ([mine("7,000"), example("right")], "held back"),
        ([mine("235,146"), example("right", expected="33,45")], "sent"),
        ([mine("True", flaw="it is a boolean")], "refused"),
        ([mine("65", reading=Reading("last"))], "asked"),
        (
            [mine("65", reading=Reading("last")), example("right", reading=Reading("labelled"))],
            "asked",
        ),
        ([mine("65", reading=Reading("last")), example("right", reading=Reading("last"))], "sent"),
    ],
)
def test_an_offer_follows_from_the_parts_own_examples(make_run, results, expected):
    assert decision(make_run, *results) == expected


def test_only_what_lies_between_the_bounds_is_offered(make_run, aoc):
    generator = random.Random(5)
    for _ in range(10):
        guesses = generator.sample([n for n in range(1, 100) if n != 50], 4)
        hints = [f"; your answer is too {'high' if guess > 50 else 'low'}" for guess in guesses]
        entries = [
            {"part": "a", "value": str(guess), "when": "", "message": pages.wrong(hint, 1)[0]}
            for guess, hint in zip(guesses, hints, strict=True)
        ]
        (aoc.cache / "2023_02_post.json").write_text(json.dumps(entries))
        for number in *guesses, *generator.sample(range(1, 100), 4):
            is_open = all(number < guess if guess > 50 else number > guess for guess in guesses)
            assert decision(make_run, mine(str(number))) == ("sent" if is_open else "refused")


@pytest.mark.parametrize(
    ("request_", "habit"),
    [
        ({}, "ask"),
        ({"setting": "always"}, "always"),
        ({"setting": "always", "submit": False}, "never"),
        ({"setting": "always", "days": [DAY, Puzzle(2023, 3)]}, "never"),
        ({"setting": "always", "solvers": ["bundled"]}, "ask"),
        ({"setting": "never", "submit": True}, "always"),
    ],
)
def test_the_habit_follows_from_the_request_and_the_setting(make_run, request_, habit):
    assert habit_of(make_run(**request_)) == habit


def test_solvers_that_disagree_are_named_and_nothing_is_sent(make_run):
    run = make_run(mine("65"), mine("66", solver="other"), submit=True)
    assert not send_new_answers(run)
    assert run.context.listener.said == [
        "The solvers disagree on 2023 day 2, part one: workspace says 65, other says 66."
    ]

"""`aoc watch`: run on each save, and send on a key."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from bs4 import Tag

from ..kinds.ways import get_ready
from ..model.errors import AocError
from ..model.program import WORKSPACE, Program
from ..model.result import Result
from ..model.units import clock
from ..running.jobs import Job
from ..running.runner import Interrupted
from ..running.worker.pool import Pool
from ..running.worker.worker import Worker
from ..site import pages
from ..site.cache import cache_of
from ..site.lockout import Lockout
from .context import Context
from .events import Listener
from .offers import Offers
from .run import Parts, Request, Run
from .saves import Saves
from .solve import check_guesses, compare_with_main_blocks, how_to_log_in, needs_second_opinion
from .start import day_to_write, fetch_day, write_day
from .submit import Offer

_KEY_WAIT = 0.005
_PROCESSES = 3  # for the examples, and for each part of the input
_SLOW_PART = 0.2  # seconds, after which the offer does not wait for the other part


class Screen(Listener, Protocol):
    def puzzle_text(self, articles: list[Tag]) -> None: ...

    def input_preview(self, path: Path, text: str) -> None: ...

    def run_begins(self, request: Request) -> None: ...

    def interrupted(self, stop: Interrupted) -> None: ...

    def offer(self, offer: Offer | None) -> None: ...

    def keys(self, offer: Offer | None, *, is_input_waiting: bool) -> None: ...

    def no_such_key(self, key: str) -> None: ...

    def look_inside(self, workers: Sequence[Worker]) -> None: ...

    def take_keyboard(self) -> None: ...

    def read_key(self, seconds: float) -> str:
        """The key that was pressed, or "". It leaves alone a keyboard that a debugger has taken."""


class _Quit(Exception):
    pass


class _RunAgain(Exception):
    pass


class _Send(Exception):
    pass


class Watch:
    def __init__(self, context: Context, screen: Screen, request: Request, pool: Pool) -> None:
        self._context, self._screen = context, screen
        [self._puzzle], self._solver = request.selection.puzzles, request.solvers[0]
        self._account = next(iter(request.accounts), None)
        self._run = Run(context, request, pool, self._while_running)
        self._offers = Offers(self._run, self._account, self._look)
        is_installed = self._solver not in (WORKSPACE, *context.settings.solvers)
        if is_installed and not context.catalog.runnable(WORKSPACE, self._puzzle):
            self._day = context.catalog.program(self._solver, self._puzzle)
        else:
            self._day = day_to_write(context, self._solver, self._puzzle)  # it gets the examples
        self._uncompared: tuple[Result, float] | None = None  # since when its main block runs
        self._parts_shown = 0
        self._is_input_shown = self._is_input_wanted = self._is_keyboard_lent = False
        self._has_started = False

    def until_quit(self) -> None:
        self._catch_up()
        with suppress(_Quit):
            while True:
                with suppress(_RunAgain):
                    self._run_and_wait()

    def _catch_up(self, star: Result | None = None) -> None:
        """Get what is new from the site. Never after a save: saves make no requests."""
        self._run.planner.forget_site_trouble()
        self._run.notice_stars(self._puzzle)
        page = fetch_day(self._context, self._puzzle, self._account, self._run.planner)
        if unseen := pages.articles(page or "")[self._parts_shown :]:
            self._parts_shown += len(unseen)
            self._screen.puzzle_text(unseen)
        cache = cache_of(self._account)
        with suppress(AocError):  # the run says what is wrong with it
            if not self._is_input_shown and (text := cache.input(self._puzzle)):
                self._is_input_shown = True
                self._screen.input_preview(cache.input_path(self._puzzle), text)
        # The rest comes below the puzzle's text, where it is seen.
        if unseen and star and star.verdict:
            self._screen.verdict(star, star.verdict)
        if self._day.path:
            write_day(self._context, self._day, self._account, page, is_open=self._has_started)
        self._has_started = True

    def _run_and_wait(self) -> None:
        self._offers.current = None
        self._undecided_since: float | None = None
        self._is_input_waiting = self._is_decided = is_sending = False
        try:
            self._solve()
        except _Send:
            is_sending = True
        except KeyboardInterrupt as stop:
            self._screen.interrupted(stop if isinstance(stop, Interrupted) else Interrupted([]))
            self._offers.confirmed = None
        except AocError as error:
            self._screen.error(str(error))
            self._offers.confirmed = None
        while True:
            if not is_sending:
                with suppress(_Send):
                    self._wait_for_key()
            self._send()
            is_sending = False

    def _solve(self) -> None:
        """The open part first, so that a slow part that is solved never delays it."""
        run = self._run
        self._screen.run_begins(run.request)
        program = self._find_solution()
        solved = cache_of(self._account).record(self._puzzle).answers
        self._offers.open_part = next((p for p in self._puzzle.parts if p not in solved), None)
        parts = sorted(run.planner.parts(program), key=lambda part: part in solved)
        is_wanted, self._is_input_wanted = self._is_input_wanted, False
        if program.gives_both_parts or self._offers.open_part not in parts:
            self._solve_parts(program, tuple(sorted(parts)), is_wanted)
        else:
            self._solve_parts(program, (parts[0],), is_wanted)
            self._undecided_since = time.monotonic()
            for part in parts[1:]:
                self._solve_parts(program, (part,), is_wanted, quiet=part in solved)
        has_input = self._account or any(result.source == "personal" for result in run.results)
        if not (has_input or run.request.examples_only):
            self._screen.warning(how_to_log_in(run.results))
        if not self._is_decided:
            self._decide()

    def _find_solution(self) -> Program:
        """Anew for each run, since a save can add a file or change the settings."""
        try:
            self._context.reload(self._run.pool)
        finally:
            self._run.begin()
            self._saves = Saves(self._run, self._solver, self._day)
        program = self._context.catalog.program(self._solver, self._puzzle)
        get_ready(self._run.pool, _PROCESSES, program)
        self._day = program if program.solver == self._day.solver else self._day
        return program

    def _solve_parts(
        self, program: Program, parts: Parts, is_input_wanted: bool, *, quiet: bool = False
    ) -> None:
        run = self._run
        if is_input_wanted:  # first, since an example may be what hangs
            self._run_jobs(run.input_jobs(program, parts), quiet)
        examples = self._run_jobs(run.example_jobs(program, parts), quiet)
        # The input's prints would bury the example's. A guessed example may itself be wrong,
        # so then the input runs all the same, but quietly.
        failing = {each.part for each in examples if each.misses_its_answer and not each.guessed}
        if program.gives_both_parts:
            failing = set(parts) if failing & {self._offers.open_part or parts[-1]} else set()
        if failing and not (is_input_wanted or run.request.examples_only):
            is_missed = self._offers.open_part in (None, *failing)
            self._is_input_waiting |= bool(self._account) and is_missed
            parts = tuple(part for part in parts if part not in failing)
        if parts and not is_input_wanted:
            is_hushed = self._is_input_waiting or any(each.misses_its_answer for each in examples)
            self._run_jobs(run.input_jobs(program, parts), quiet or is_hushed)
        check_guesses(run, program, parts)
        self._get_second_opinion()

    def _get_second_opinion(self) -> None:
        """While a slow main block runs, `f` sends the answer without waiting for it."""
        for result in self._run.results:
            if needs_second_opinion(self._run, result):
                is_open = self._offers.is_for_open_part(result)
                self._uncompared = (result, time.monotonic()) if is_open else None
                try:
                    compare_with_main_blocks(self._run, [result])
                finally:
                    self._uncompared = None
                if is_open:
                    self._offers.current = None

    def _run_jobs(self, jobs: list[Job], quiet: bool) -> list[Result]:
        self._screen.take_keyboard()
        return self._run.solve(jobs, quiet=quiet)

    def _while_running(self, workers: list[Worker]) -> None:
        if any(worker.has_keyboard for worker in workers):
            self._is_keyboard_lent = True
            self._on_key("")
            return
        if self._is_keyboard_lent:
            self._is_keyboard_lent = False
            self._screen.take_keyboard()
        if self._uncompared and time.monotonic() - self._uncompared[1] > _SLOW_PART:
            self._uncompared = None
            self._use_up_keys()
            self._screen.offer(self._offers.make())
        if self._undecided_since and time.monotonic() - self._undecided_since > _SLOW_PART:
            self._decide()
            self._screen.offer(self._offers.current)
        self._on_key(self._screen.read_key(0), workers)

    def _decide(self) -> None:
        self._undecided_since, self._is_decided = None, True
        self._use_up_keys()
        if self._offers.decide():
            raise _Send

    def _use_up_keys(self) -> None:
        """Before an offer is made, so that a key typed ahead sends nothing."""
        self._screen.take_keyboard()
        self._offers.current = None
        while key := self._screen.read_key(0):
            self._on_key(key)

    def _wait_for_key(self) -> None:
        self._screen.take_keyboard()
        self._screen.keys(self._offers.current, is_input_waiting=self._is_input_waiting)
        with suppress(AocError):  # the run has said what is wrong with its Python
            self._run.pool.stop_all()
            self._run.pool.launcher.prepare(_PROCESSES)
        locked_until = Lockout(cache_of(self._account).owner).locked_until
        while True:
            self._look(_KEY_WAIT)
            left = locked_until - time.time()
            self._screen.progress(f"Locked out for {clock(left)}" if left > 0 else "")

    def _look(self, seconds: float) -> None:
        self._screen.take_keyboard()
        self._on_key(self._screen.read_key(min(seconds, _KEY_WAIT)))

    def _on_key(self, key: str, workers: Sequence[Worker] = ()) -> None:
        run, request = self._run, self._run.request
        if key == "q":
            raise _Quit
        if key == "r":
            run.pool.close()  # so that the libraries are imported anew as well
            self._catch_up()
        elif key == "e":
            run.request = request._replace(examples_only=not request.examples_only)
        elif key == "i" and self._is_input_kept_back(workers):
            run.request, self._is_input_wanted = request._replace(examples_only=False), True
        elif key in map(str, self._puzzle.parts):
            run.request = request._replace(part=None if request.part == int(key) else int(key))
            run.planner.part = run.request.part
        elif not self._saves.have_happened():
            self._on_key_within_run(key, workers)
            return
        raise _RunAgain

    def _is_input_kept_back(self, workers: Sequence[Worker]) -> bool:
        is_on_example = any(worker.order.job.source == "example" for worker in workers)
        fails = any(r.source == "example" and r.misses_its_answer for r in self._run.results)
        return self._run.request.examples_only or is_on_example or fails

    def _on_key_within_run(self, key: str, workers: Sequence[Worker]) -> None:
        if key in ("s", "f"):
            if not (reason := self._offers.why_not(key, is_running=not self._is_decided)):
                self._offers.times_outdated = 0
                raise _Send
            self._screen.warning(f"Nothing was sent: {reason}.")
        elif key == "i":
            self._screen.warning("Your input is not waiting for an example.")
        elif key == "p":
            self._screen.look_inside(workers)
        elif len(key) == 1 and key.isalnum():
            self._screen.no_such_key(key)

    def _send(self) -> None:
        if not (result := self._offers.send()):
            raise _RunAgain
        if result.expected is None:
            self._use_up_keys()
            self._offers.make()
        elif result.part == self._puzzle.parts[-1]:
            self._offers.open_part = None
            self._screen.info(f"{self._puzzle} is done.")
        else:
            self._catch_up(result)
            raise _RunAgain

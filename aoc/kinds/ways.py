"""The ways in which a job is run, and what is tried when one of them gives no answer."""

from collections.abc import Generator, Iterable
from contextlib import nullcontext

from ..model.program import Program
from ..model.result import Result
from ..running.jobs import Job
from ..running.judging import judge
from ..running.runner import Steps, Task, Tick, run_tasks
from ..running.worker.messages import Options, Order, Outcome
from ..running.worker.pool import Pool
from .advice import NEVER_READ, WANTS_ARGUMENTS, with_advice, with_cure_for_silence, with_doubts

CALL, SCRIPT, COMMAND, CALLABLE = (
    f".kinds.{name}" for name in ("functions", "script", "command", "callable")
)
_QUICK_CRASH = 1.0  # seconds
_SAME_FOR_ANY_INPUT = (
    "it gives the same answer for an empty input, so it does not read this one. Have it "
    "read standard input or the file {input}, or name its file with `input_file`."
)


def run_jobs(
    jobs: Iterable[Job],
    options: Options,
    pool: Pool | None = None,
    width: int = 1,
    tick: Tick | None = None,
) -> Generator[Result, None, None]:
    """The results, in the jobs' order, with up to `width` parts running at once."""
    with nullcontext(pool) if pool else Pool() as pool:
        pieces, runs = (piece for job in jobs for piece in job.pieces()), dict[object, Outcome]()
        tasks = [Task(job, _Ways(job, options, pool, runs).steps()) for job in pieces]
        for job, outcome in run_tasks(tasks, pool, width, tick):
            yield judge(job, outcome)


def get_ready(pool: Pool, count: int, program: Program) -> None:
    """Start afresh, with so many processes waiting for this program."""
    pool.clear()
    pool.turn_to(program.python, _usual_way(program))
    pool.launcher.prepare(count)


def _usual_way(program: Program) -> str:
    if program.solve or program.commands:
        return CALLABLE if program.solve else COMMAND
    return CALL if program.kind.is_called else SCRIPT


class _Ways:
    def __init__(self, job: Job, options: Options, pool: Pool, runs: dict[object, Outcome]) -> None:
        self._job, self._options, self._pool, self._runs = job, options, pool, runs
        self._quietly = options._replace(output="discard", debug=False)

    def steps(self) -> Steps:
        job, kind, way = self._job, self._job.program.kind, _usual_way(self._job.program)
        if job.obstacle or job.skip:
            return [Outcome(part, error=job.obstacle) for part in job.parts]
        if way == CALLABLE or self._options.draw:
            return (yield Order(job, self._options, CALL if self._options.draw else way))
        if way == COMMAND:
            return list(map(with_cure_for_silence, (yield from self._command())))
        if job.is_second_opinion:
            return (yield from self._second_opinion())
        if job.is_on_own_file:
            first = self._script if kind.runs_itself else self._calls
            outcomes = yield from first(job.parts, self._options)
            return [each for each in outcomes if "read" in each.noted]
        needs_a_call = job.params and kind.can_be_called and not kind.reads_params
        if way == CALL or needs_a_call:
            return list(map(with_doubts, (yield from self._calls_first())))
        return list(map(with_doubts, (yield from self._script_first())))

    def _second_opinion(self) -> Steps:
        from .printed_answers import doubt_in_opinion

        outcomes = yield from self._script(self._job.parts, self._options)
        return [each._replace(doubt=doubt_in_opinion(self._job, each)) for each in outcomes]

    def _calls_first(self) -> Steps:
        job = self._job
        called = yield from self._calls(job.parts, self._options)
        if job.params or self._options.debug or not job.program.has_main_block:
            return called
        # The other part's answer shows which of the main block's values is not this one's.
        given = self._pool.readings.setdefault((job.program.path, job.text), {})
        given |= {each.part: each.value[0] for each in called if each.value}
        self._job = job._replace(expected=given | job.expected)
        # A part that quietly returns None is not solved yet.
        is_missing = set(job.parts) - set(job.program.kind.parts)
        parts = [
            o.part for o in called if _is_open(o) and (o.error or o.note or o.part in is_missing)
        ]
        printed = (yield from self._script(tuple(parts), self._quietly)) if parts else []
        note = "from the main block, since the call gave no answer"
        answered = {each.part: each._replace(note=note) for each in printed if each.value}
        return [_joined(answered.get(each.part), each) for each in called]

    def _script_first(self) -> Steps:
        kind = self._job.program.kind
        printed = yield from self._script(self._job.parts, self._options)
        has_read = "read" in printed[-1].noted
        crashes = [each for each in printed if each.error and not each.error.startswith(NEVER_READ)]
        parts = tuple(
            o.part for o in printed if _is_open(o) and (o.part in kind.parts or not has_read)
        )
        if not (parts and kind.can_be_called) or (crashes and self._options.debug):
            return printed
        if not (has_read or crashes):  # its main block was only for debugging, or wants arguments
            note = WANTS_ARGUMENTS if "read arguments" in printed[-1].noted else ""
            calls = yield from self._calls(parts, self._options)
            return [each._replace(note=note) if each.error and note else each for each in calls]
        options = self._quietly if has_read else self._options
        called = {o.part: o for o in (yield from self._calls(parts, options, is_sure=not has_read))}
        return [_filled_in(each, called.get(each.part), crashes) for each in printed]

    def _calls(self, parts: tuple[int, ...], options: Options, *, is_sure: bool = True) -> Steps:
        kind, found = self._job.program.kind, list[Outcome]()
        for group in [(part,) for part in parts] if kind.parts else [parts]:
            job = self._job._replace(parts=group)
            outcomes = yield from self._run(Order(job, options, CALL, may_assume_text=is_sure))
            if any(
                each.printed and not (each.value or (each.error and kind.must_return))
                for each in outcomes
            ):
                outcomes = self._printed_by_a_call(job, outcomes)
            found += (with_advice(each, has_main=kind.runs_itself) for each in outcomes)
        return found

    def _printed_by_a_call(self, job: Job, outcomes: list[Outcome]) -> list[Outcome]:
        only_part = job.parts[0] if job.program.kind.parts else job.program.part
        read = self._read(job, outcomes, only_part)
        if not job.program.kind.must_return or "submit" in outcomes[-1].printed:
            return read
        told = "it printed {} and returned None. Return the answer"
        return [
            o._replace(note=told.format(r.value[0])) if r.reading else o
            for o, r in zip(outcomes, read, strict=True)
        ]

    def _script(self, parts: tuple[int, ...], options: Options) -> Steps:
        job = self._job._replace(parts=parts)
        outcomes = yield from self._run_once(Order(job, options, SCRIPT))
        if "asked for a part" not in outcomes[-1].noted:
            return [with_advice(each) for each in self._read(job, outcomes, _only_part(job))]
        first = map(with_advice, self._read(job, outcomes[:1], parts[0]))
        return [*first, *((yield from self._script(parts[1:], options)) if parts[1:] else [])]

    def _run_once(self, order: Order) -> Steps:
        """Examples that have the same text share one run, so that no print is doubled."""
        job = order.job
        text = job.program.path, job.program.solver, job.source, job.text, repr(job.params)
        if job.source == "example" and text in self._runs:
            return [self._runs[text]._replace(part=part, output="") for part in job.parts]
        outcomes = yield from self._run(order)
        if "asked for a part" not in outcomes[-1].noted:
            self._runs[text] = outcomes[0]
        return outcomes

    def _run(self, order: Order) -> Steps:
        # Any argument may mean "this is a test", so a real input is first tried with none.
        order = order._replace(with_path=order.job.source == "example")
        outcomes = yield order
        if "wants other arguments" in outcomes[-1].noted:
            order = order._replace(with_path=not order.with_path)
            outcomes = yield order
        last, text = outcomes[-1], order.job.text
        has_crashed = last.error and not (last.timed_out or order.options.debug)
        is_quick = sum(each.seconds for each in outcomes) < _QUICK_CRASH
        if has_crashed and is_quick and "read a file" in last.noted and text.endswith("\n"):
            # An input that is pasted from the browser has no final newline.
            job = order.job._replace(text=text.rstrip("\n"))
            again = yield order._replace(job=job, options=self._quietly)
            if not again[-1].error or _lines_printed(again[-1]) > _lines_printed(last):
                return again
        return outcomes

    def _command(self) -> Steps:
        """Whether a program reads its input cannot be seen, so another must give other answers."""
        job = self._job
        outcomes = self._read(
            job, (yield from self._run_once(Order(job, self._options, COMMAND))), None
        )
        values = [each.value for each in outcomes]
        given = self._pool.readings.setdefault(job.program[:3], {})  # the first value of each part
        varies = any(given.setdefault(o.part, o.value) != o.value for o in outcomes if o.value)
        is_known = all(o.value[0] == job.expected.get(o.part) for o in outcomes if o.value)
        has_written = "wrote a file" in outcomes[-1].noted  # an empty input would overwrite it
        if job.source == "example" or is_known or varies or has_written:
            return outcomes
        options = self._quietly._replace(timeout=0.5 + 2 * sum(each.seconds for each in outcomes))
        probe = Order(job._replace(text="", expected={}), options, COMMAND)
        if [each.value for each in self._read(probe.job, (yield probe), None)] != values:
            return outcomes
        return [each._replace(value=None, error=_SAME_FOR_ANY_INPUT) for each in outcomes]

    def _read(self, job: Job, outcomes: list[Outcome], only_part: int | None) -> list[Outcome]:
        from .printed_answers import with_printed_answers  # a plain day needs none of it

        version = frozenset(each for each in job.stamps if each[0] == str(job.program.path))
        subject = job.program.solver, job.program.path, version, only_part, job.is_second_opinion
        pointers = self._pool.readings.setdefault(subject, {})
        return with_printed_answers(job, outcomes, pointers, only_part)


def _only_part(job: Job) -> int | None:
    program = job.program
    if job.is_second_opinion and len(program.kind.parts) == 1:
        return program.kind.parts[0]
    return program.part or (1 if program.second else None)


def _lines_printed(outcome: Outcome) -> int:
    return sum(map(len, outcome.printed.values()))


def _is_open(outcome: Outcome) -> bool:
    return not (outcome.value or outcome.timed_out or outcome.is_skipped)


def _joined(chosen: Outcome | None, other: Outcome) -> Outcome:
    """The answer depends on the files of both ways."""
    return (chosen or other)._replace(stamps=other.stamps | (chosen or other).stamps)


def _filled_in(printed: Outcome, called: Outcome | None, crashes: list[Outcome]) -> Outcome:
    """A call stands in for a part that the script did not give."""
    if called and called.value:
        called = _joined(called, printed)
        for crash in crashes[:1]:
            doubt = "the script fails, so aoc called this part by itself"
            called = called._replace(traceback=crash.traceback or crash.error or "", doubt=doubt)
        return called
    if called and called.error and (not crashes or "cannot tell" in called.error):
        return printed._replace(note=f"{printed.note or 'it fails'}; a call failed: {called.error}")
    return printed

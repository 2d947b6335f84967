"""Which answers are never sent without a question."""

from ..model.files import shown
from ..model.result import Result
from .run import Run

_UNCHECKED = (
    "this answer was not returned to aoc, and no example has shown that it is the right value"
)


def doubt_about(run: Run, result: Result) -> str:
    """Why the answer needs a question, and what helps. Empty if it needs none."""
    if result.doubt:
        return f"{result.doubt}. Run it in a terminal to be asked"
    if trace := trace_before(run, result):
        return f"{trace}. Keep examples from writing it, and delete it"
    if result.trace:
        return f"{shown(result.trace)} changed during the run. If your program writes it, stop that"
    if (waiting := _waiting_examples(run, result)) and not result.is_typed:
        return f"no example of this part has run, since {waiting[0].note}. Add that keyword"
    if not (result.reading or result.is_for_another_runner):
        return ""
    examples = [each for each in run.examples_of(result) if each.expected is not None]
    for example in (each for each in examples if each.status != "right"):
        return f"{example.label} fails. Make this part's example pass"
    if result.is_for_another_runner and (doubt := _doubt_about_call(run, result, examples)):
        return doubt
    return _doubt_about_line(run, result, examples)


def _doubt_about_line(run: Run, result: Result, examples: list[Result]) -> str:
    if not (reading := result.reading):
        return ""
    if not examples:
        return f"{_UNCHECKED}. Add an example for this part"
    label = f'Print it as "Part {result.part}: ..."'
    if any(each.reading != reading or each.doubt for each in examples):
        return f"this part's examples did not all pass in the way that this answer came. {label}"
    others = [each for each in run.results_of(result, 3 - result.part) if each.source == "example"]
    confirmed = {reading} | {each.reading for each in others if each.status == "right"}
    if reading.among > sum(1 for each in confirmed if each and each[1:] == reading[1:]):
        return f"it printed other values too, and this one may be a debug line. {label}"
    return ""


def _doubt_about_call(run: Run, result: Result, examples: list[Result]) -> str:
    """The author's runner may pass lines, another size, or what part one has left."""
    if not any(each.is_for_another_runner for each in examples):
        return "no example shows that aoc calls this part as you do. Add one for this part"
    given = {name for each in examples for name in run.job_of(each).params}
    for name in (name for name in result.sizes if name not in given):
        return (
            f"aoc left `{name}` at its default, which may be the example's. Make the default "
            "the real value, and give the example's in its `params`, even if that is the same"
        )
    return ""


def trace_before(run: Run, result: Result) -> str:
    """What an example wrote stays for later runs, in which it need not be written again."""
    from ..running.seen_files import remembered

    root = run.context.workspace and not result.is_typed and run.context.workspace.root
    for name in remembered(root, str(result.puzzle)) if root else ():
        if root and (root / name).exists():
            return f"an example has written {name}, which your input may have read"
    return ""


def _waiting_examples(run: Run, result: Result) -> list[Result]:
    """Those that aoc itself has skipped, if the part has no other."""
    examples = run.examples_of(result)
    skipped = [each for each in examples if each.status == "skipped"]
    return [each for each in skipped if run.job_of(each).is_waiting] if skipped == examples else []

"""Making jobs of a day's examples."""

from ..model.example import Example
from ..model.program import Program
from ..running.jobs import Job


def example_label(index: int) -> str:
    return f"example {index + 1}"


def example_jobs(program: Program, examples: list[Example], parts: tuple[int, ...]) -> list[Job]:
    jobs = [example_job(program, index, each, parts) for index, each in enumerate(examples)]
    is_past = any(2 in each.answers for each in examples)  # as far as the examples alone can tell
    return [job._replace(is_past_part_one=is_past) for job in jobs if job.parts]


def example_job(program: Program, index: int, example: Example, parts: tuple[int, ...]) -> Job:
    """An example runs the parts that it has answers for, or all of them if it has none."""
    parts = tuple(part for part in parts if part in example.answers or not example.answers)
    skip, params = example.skip, example.params
    if example.waits_for_params and not skip:
        from .params import params_taken, why_waiting

        if example.guessed:  # its params are only those of part one's example
            params = params_taken(program, example, parts)
        else:
            skip = why_waiting(program, example, parts)
    return Job(
        program,
        "example",
        example_label(index),
        parts,
        text=example.input,
        expected={} if skip else example.answers,
        params=params,
        guessed=example.guessed and not skip,
        skip=skip,
        is_waiting=bool(skip) and not example.skip,
    )

"""A file that runs as `__main__`, gets the input in its own way, and prints its answers."""

import linecache
import sys
from collections.abc import Iterator
from importlib.util import decode_source
from time import perf_counter
from types import ModuleType
from typing import Any

from ..model.stamps import read_unseen
from ..running.jobs import Job
from ..running.worker.importing import enter_folders, package_of
from ..running.worker.messages import Outcome
from ..running.worker.process import Process
from .delivery.command_line import CommandLine
from .delivery.delivery import Delivery


def run(job: Job, process: Process) -> Iterator[Outcome]:
    path, root, source = job.program.path, job.program.root, job.program.kind.source
    assert path
    process.tracker.note(str(path), is_code=True)
    text = source or decode_source(read_unseen(path))
    code = compile(text, str(path), "exec", dont_inherit=True)
    if source:
        linecache.cache[str(path)] = 0, None, source.splitlines(keepends=True), str(path)
    process.channel.note("as a script")
    crashes: list[Any] = []  # of threads
    with Delivery(process.channel, process) as delivery:
        enter_folders(path, root)
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__, module.__package__ = str(path), package_of(path, root)
        delivery.serve_script()
        if job.is_second_opinion and job.text.strip() in text:
            delivery.files.note_read()  # the input is pasted into the file
        delivery.when_imported(
            "threading", lambda threading: delivery.set(threading, "excepthook", crashes.append)
        )
        process.counts_prints = delivery.counts_prints
        started = perf_counter()
        with CommandLine(delivery, process.channel).installed():
            try:
                exec(code, vars(module))
            except SystemExit as end:
                if end.code:
                    raise
            _wait_for_threads()
    for crash in crashes:
        if not isinstance(crash.exc_value, SystemExit):
            raise crash.exc_value
    yield Outcome(job.parts[0], seconds=perf_counter() - started)


def _wait_for_threads() -> None:
    """A script may solve in a thread, to have a larger stack."""
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            is_pools = "Executor" in thread.name + type(thread).__name__
            if not (thread.daemon or is_pools or thread is threading.current_thread()):
                thread.join()

"""What `aoc watch` shows beside its results, and its keys."""

import time
from collections.abc import Sequence
from pathlib import Path

from bs4 import Tag

from ..flows.run import Request
from ..flows.submit import Offer
from ..model.puzzle import PART_NAMES
from ..model.units import duration
from ..running.worker.worker import Worker
from . import keyboard, profile, prose, terminal
from .report import Report, job_name

_PREVIEW_LINES = 5
_WIDEST_RULE = 68
_KEYS = "[r] run again  [e] examples only  [1] [2] one part  [p] look inside  [q] quit"


class WatchScreen(Report):
    take_keyboard = staticmethod(keyboard.take_keyboard)
    read_key = staticmethod(keyboard.read_key)

    def puzzle_text(self, articles: list[Tag]) -> None:
        terminal.say()
        prose.show_prose(articles)

    def input_preview(self, path: Path, text: str) -> None:
        lines = text.rstrip("\n").split("\n")
        size = f"{len(lines):,} line{'s' * (len(lines) > 1)}, {len(text.encode()):,} bytes"
        terminal.say((f"Your input has {size}:", "bold"))
        terminal.say((str(path), "grey"))
        for line in lines[:_PREVIEW_LINES]:
            terminal.say(terminal.cut_to_width(f"  {line}"))

    def run_begins(self, request: Request) -> None:
        self.forget_shown()
        keyboard.mend_terminal()
        focus = [f"{PART_NAMES[request.part]} only"] if request.part else []
        focus += ["examples only"] if request.examples_only else []
        title = f"── {', '.join([time.strftime('%H:%M:%S'), *focus])} "
        terminal.say(("\n" + title.ljust(min(_WIDEST_RULE, terminal.width() - 1), "─"), "grey"))

    def offer(self, offer: Offer | None) -> None:
        if offer and offer.result.answer:
            send = f"send {offer.result.answer.text} for {PART_NAMES[offer.result.part]}"
            terminal.say((f"[f] {send} anyway" if offer.needs_force else f"[s] {send}", "bold"))

    def keys(self, offer: Offer | None, *, is_input_waiting: bool) -> None:
        if is_input_waiting:
            self.warning("Your input waits until the example passes. Press i to run it now.")
        self.offer(offer)
        if self._is_news("the keys"):
            terminal.say((_KEYS, "grey"))

    def no_such_key(self, key: str) -> None:
        self.warning(f"{key} is no key here. [s] send  {_KEYS}")

    def look_inside(self, workers: Sequence[Worker]) -> None:
        if not workers:
            self.warning("No part is running, so there is nothing to look into.")
        for worker in workers:
            job, seconds = worker.order.job, time.monotonic() - worker.started_at
            terminal.say((f"{job_name(job)}, after {duration(seconds)}", "bold"))
            if job.program.commands:
                self.warning("aoc cannot look into another program.")
                continue
            frames = worker.look_inside()
            profile.show_profile(worker.profile)
            profile.show_frames(frames)
            if not frames and worker.parts_left:
                self.warning(
                    "It gives no reply, as in a long step of C code. Ctrl-C shows where it is."
                )

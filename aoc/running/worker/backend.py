"""What the pool needs from a way of starting workers. `forked` and `spawned` are the two ways."""

from collections.abc import Sequence
from typing import Any, Protocol

from .messages import Library, Order


class Child(Protocol):
    """A worker's process, as the runner holds it."""

    pid: int  # also that of its process group, where there are groups
    orders: int
    output: int
    stack: int

    def read(self) -> bytes:
        """The bytes of messages that have arrived. It does not wait."""

    def exit_code(self) -> int | None: ...

    def ask_for_stack(self) -> None:
        """Have it write its frames to `stack`. It need not survive that."""

    def ask_for_sample(self) -> None: ...

    def kill(self) -> None:
        """End the process and all that it started."""

    def close(self) -> None: ...


class Launcher(Protocol):
    """Starts the workers of one Python."""

    def launch(self, order: Order) -> Child:
        """A process that has run nothing yet, at work on this order."""

    def preload(self, library: Library) -> None:
        """Have the library imported ahead for the processes that are launched later."""

    def prepare(self, count: int) -> None:
        """So many processes will be wanted soon."""

    def is_ready(self) -> bool:
        """Whether `launch` would return at once."""

    def wait(self, children: Sequence[Any], seconds: float) -> None:
        """Wait until a child may have news, or the launcher is ready, or the time is up."""

    def close(self) -> None:
        """End the processes that wait for work, and forget the libraries."""

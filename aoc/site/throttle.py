"""One throttle for all processes: a short burst, then a request a second."""

import time

from .storage import load_json, lock, save_json, state_dir

BURST = 5
INTERVAL = 1.0
_LONGEST_QUEUE = 60.0  # anything longer comes from a clock that was set back


def wait_turn() -> None:
    path = state_dir() / "throttle.json"
    with lock("throttle"):
        now = time.time()
        backlog = load_json(path).get("clear_at", now) - now
        if not 0 <= backlog <= _LONGEST_QUEUE:
            backlog = 0
        save_json(path, {"clear_at": now + backlog + INTERVAL})
    time.sleep(max(0, backlog - (BURST - 1) * INTERVAL))

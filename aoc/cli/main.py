"""The start and the end of the `aoc` process."""

import atexit
import gc
import os
import sys
from typing import NoReturn


def main() -> NoReturn:
    gc.disable()  # start-up makes little garbage, and collecting it costs milliseconds
    try:
        status = _run(sys.argv[1:])
        atexit._run_exitfuncs()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except OSError:  # as in `aoc list | head`
        status = 1
    os._exit(status)  # taking the interpreter apart would add a tenth to a warm run


def _run(arguments: list[str]) -> int:
    from ..model.errors import AocError
    from ..output import terminal
    from .dispatch import dispatch

    terminal.prepare()
    try:
        return dispatch(arguments)
    except AocError as error:
        terminal.error(str(error))
        return error.exit_status
    except OSError as error:
        if terminal.is_reader_gone(error):
            raise
        terminal.error(f"{error.strerror}: {error.filename}" if error.filename else str(error))
        return 1
    except Exception:
        from traceback import format_exc

        terminal.error(format_exc().rstrip())  # Python's own report would not hide secrets
        return 1
    finally:
        terminal.status("")

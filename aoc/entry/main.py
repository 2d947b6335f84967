"""The start and the end of the `aoc` process."""

import gc
import os
import sys


def main() -> int:
    gc.disable()  # start-up makes little garbage, and collecting it costs milliseconds
    try:
        return _run(sys.argv[1:])
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `aoc list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1
    finally:
        gc.freeze()  # nor is it worth collecting at exit


def _run(arguments: list[str]) -> int:
    from aoc.entry.dispatch import dispatch
    from aoc.model.errors import AocError
    from aoc.output import terminal

    terminal.prepare()
    try:
        status = dispatch(arguments)
        sys.stdout.flush()
        return status
    except AocError as error:
        terminal.error(str(error))
        return error.exit_status
    except BrokenPipeError:
        raise
    except OSError as error:
        terminal.error(f"{error.strerror}: {error.filename}" if error.filename else str(error))
        return 1
    except Exception:
        from traceback import format_exc

        terminal.error(format_exc().rstrip())  # Python's own report would not hide secrets
        return 1
    finally:
        terminal.status("")

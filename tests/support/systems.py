"""What differs between systems, and the marks for tests that cannot run on one."""

import ctypes
import re
import shutil
import subprocess
import sys

import pytest

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")
BRIEF = 3 if WINE else 0.5  # a time limit that starting a job does not use up

windows_only = pytest.mark.skipif(not WINDOWS, reason="is about Windows")


def needs_posix(what):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {what}")


def wine_lacks(what):
    return pytest.mark.skipif(WINE, reason=f"Wine has no {what}")


def needs_program(name):
    return pytest.mark.skipif(not shutil.which(name), reason=f"{name} is not installed")


def is_private(path):
    """Windows has no file modes. There, the user's own folder keeps others out."""
    return WINDOWS or path.stat().st_mode & 0o777 == (0o700 if path.is_dir() else 0o600)


def as_on_posix(text):
    """Output with POSIX's line ends and relative paths, so that one expectation serves all."""
    if not WINDOWS:
        return text
    relative_path = r"(?<![\w\\:.-])[\w.-]+(\\[\w.-]+)+\.(py|toml|txt|json|md|x)\b"
    return re.sub(
        relative_path, lambda path: path[0].replace("\\", "/"), text.replace("\r\n", "\n")
    )


def is_gone(pid):
    if not WINDOWS:
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True)
        return state.stdout.strip()[:1] in (b"", b"Z")
    import _winapi

    try:
        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(pid))
    except OSError:
        return True
    has_ended = _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_OBJECT_0
    _winapi.CloseHandle(process)
    return has_ended

"""A spawned worker on Windows: its job object, which ends with the runner at the latest."""

import _winapi
import ctypes
import msvcrt
import os
import signal
import sys
from ctypes import byref, c_int64, c_size_t, c_uint32, c_void_p
from typing import TYPE_CHECKING, Any

from .messages import SAMPLE_SIGNAL, Descriptors

if TYPE_CHECKING:
    from subprocess import Popen

assert sys.platform == "win32"  # for mypy

# These names are those of the Windows headers.
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
_FILE_APPEND_DATA, _FILE_READ_ATTRIBUTES = 0x4, 0x80
_FILE_SHARE_READ_WRITE_DELETE = 0x7
_WT_EXECUTEINWAITTHREAD = 0x4

_SIGNALS = signal.SIGABRT, SAMPLE_SIGNAL  # on the first, faulthandler writes the stack
_PIPE_BYTES = 2**20  # by default an input would not fit, and we would wait for the worker to start

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("scheduling", c_uint32 * 2),
        ("io_counters", c_int64 * 6),
        ("memory", c_size_t * 4),
    )


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS."""

    _fields_ = (("size_and_faults", c_uint32 * 2), ("peak", c_size_t), ("rest", c_size_t * 7))


def pipe() -> tuple[int, int]:
    reading, writing = _winapi.CreatePipe(None, _PIPE_BYTES)
    return _as_file(reading), _as_file(writing)


def _as_file(handle: int) -> int:
    return msvcrt.open_osfhandle(handle, os.O_BINARY | os.O_NOINHERIT)


class Group:
    """A worker and all that it starts."""

    def __init__(
        self, command: list[str], base: str, env: dict[str, str], files: Descriptors
    ) -> None:
        self._job = _open("CreateJobObjectW", None, None)
        limits = _Limits(flags=_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
        kind, size = _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, ctypes.sizeof(limits)
        _call("SetInformationJobObject", self._job, kind, byref(limits), size)
        self._events = {each: _open("CreateEventW", None, False, False, None) for each in _SIGNALS}
        pipes = [msvcrt.get_osfhandle(files.orders), msvcrt.get_osfhandle(files.messages)]
        logs = [_for_appending(files.output), _for_appending(files.stack)]
        self.worker = _start_python(command, base, env, [*pipes, *logs, *self._events.values()])
        for log in logs:
            _winapi.CloseHandle(log)
        # It starts nothing before it has an order, so nothing can get away in between.
        _call("AssignProcessToJobObject", self._job, vars(self.worker)["_handle"])

    def ask_for_stack(self) -> None:
        _call("SetEvent", self._events[signal.SIGABRT])

    def ask_for_sample(self) -> None:
        _call("SetEvent", self._events[SAMPLE_SIGNAL])

    def kill(self) -> None:
        _call("TerminateJobObject", self._job, 1)
        self.worker.wait()  # until then, the files that it has open cannot be removed
        for handle in self._job, *self._events.values():
            _winapi.CloseHandle(handle)


def _start_python(
    command: list[str], base: str, env: dict[str, str], handles: list[int]
) -> "Popen[bytes]":
    import subprocess  # here, or each worker would import it

    for handle in handles:
        os.set_handle_inheritable(handle, True)
    # A venv's python.exe is a launcher, whose child would be outside the job. This is its method.
    launcher = {"__PYVENV_LAUNCHER__": command[0]} if command[0] != base else {}
    return subprocess.Popen(
        [base, *command[1:], *map(str, handles)],
        env=env | launcher,
        stdin=0,  # named, or the list of handles would leave them out
        stdout=1,
        stderr=2,
        startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
        creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,  # Ctrl-C is then for the runner alone
    )


def _for_appending(file: int) -> int:
    """A handle with which every program writes at the end, even after we have emptied the file."""
    access = _FILE_APPEND_DATA | _FILE_READ_ATTRIBUTES | _winapi.SYNCHRONIZE
    handle = msvcrt.get_osfhandle(file)
    return _open("ReOpenFile", handle, access, _FILE_SHARE_READ_WRITE_DELETE, 0)


def take_over(*handles: int) -> Descriptors:
    """In the worker: the files that it has inherited."""
    for handle in handles:
        os.set_handle_inheritable(handle, False)
    files, events = handles[: -len(_SIGNALS)], handles[-len(_SIGNALS) :]
    # No Python code can run beside a regex or a loop in C, so a thread of the system calls `raise`.
    for event, number in zip(events, _SIGNALS, strict=True):
        wait = byref(c_void_p()), event, ctypes.CDLL("ucrtbase")["raise"], number, _winapi.INFINITE
        _call("RegisterWaitForSingleObject", *wait, _WT_EXECUTEINWAITTHREAD)
    return Descriptors(*map(_as_file, files))


def peak_working_set() -> int:
    memory = _MemoryCounters()
    process = _winapi.GetCurrentProcess()
    _call("K32GetProcessMemoryInfo", process, byref(memory), ctypes.sizeof(memory))
    return int(memory.peak)


def _call(function: str, *arguments: Any, returns: Any = ctypes.c_int) -> int:
    call = _kernel[function]
    call.restype = returns
    result: int = call(*(c_size_t(each) if isinstance(each, int) else each for each in arguments))
    if result in (0, -1):
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def _open(function: str, *arguments: Any) -> int:
    return _call(function, *arguments, returns=ctypes.c_ssize_t)

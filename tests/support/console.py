"""Windows' counterpart of a pseudo-terminal: `console.py COLUMNS COMMAND...`, in a new console.

It runs the command there, types what comes on standard input, and prints what appears on the
screen. It ends with the command's status, and kills the command when standard input is closed.
"""

import ctypes
import msvcrt
import os
import signal
import struct
import subprocess
import sys
import threading
import time
from ctypes import byref, c_uint32, c_void_p

ROWS, HISTORY = 24, 3000
CTRL_LEFT = "\x1b[1;5D"
KERNEL = ctypes.windll.kernel32


def key_events(keys):
    """INPUT_RECORDs: a press and a release for each key."""
    if keys == CTRL_LEFT:
        presses = [(0x25, 0x4B, 0, 0x108)]  # virtual key, scan code, character, modifiers
    else:
        presses = [(13 * (key == "\r"), 0, ord(key), 0) for key in keys.replace("\n", "\r")]
    return [struct.pack("HiHHHHI", 1, down, 1, *press) for press in presses for down in (1, 0)]


def type_keys(keyboard, process):
    while keys := os.read(0, 4096).decode():
        if keys == "\x03":
            KERNEL.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
        else:
            events = key_events(keys)
            KERNEL.WriteConsoleInputW(keyboard, b"".join(events), len(events), byref(c_uint32()))
    process.kill()


def cursor_of(screen):
    info = ctypes.create_string_buffer(22)
    KERNEL.GetConsoleScreenBufferInfo(screen, info)
    return struct.unpack_from("hh", info, 4)


def read_screen(screen, columns, tries=5):
    """The text up to the cursor, and then any below it, with wrapped lines joined."""
    x, y = cursor_of(screen)
    cells = ctypes.create_unicode_buffer(size := (y + ROWS) * columns)
    KERNEL.ReadConsoleOutputCharacterW(screen, cells, size, 0, byref(c_uint32()))
    if tries and cursor_of(screen) != (x, y):  # something was printed meanwhile
        return read_screen(screen, columns, tries - 1)
    rows = [cells[start : start + columns] for start in range(0, size, columns)]
    above = (row if row[-1] != " " else row.rstrip(" ") + "\n" for row in rows[:y])
    return "".join(above) + rows[y][:x] + "".join(rows[y + 1 :]).strip(" \0")


def main(columns, command):
    files = [os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$")]
    keyboard, screen = (c_void_p(msvcrt.get_osfhandle(file)) for file in files)
    KERNEL.SetConsoleWindowInfo(screen, True, struct.pack("4h", 0, 0, 1, 1))
    KERNEL.SetConsoleScreenBufferSize(screen, HISTORY << 16 | columns)
    KERNEL.SetConsoleWindowInfo(screen, True, struct.pack("4h", 0, 0, columns - 1, ROWS - 1))
    KERNEL.SetConsoleCtrlHandler(None, False)  # the tests may have been told to ignore Ctrl-C
    signal.signal(signal.SIGINT, lambda *_: None)
    environment = os.environ | {"TEST_STARTUP": os.environ["COMMAND_STARTUP"]}
    streams = {"stdin": files[0], "stdout": files[1], "stderr": files[1]}
    process = subprocess.Popen(command, env=environment, **streams)
    threading.Thread(target=type_keys, args=(keyboard, process), daemon=True).start()
    shown, status = "", None
    while status is None:
        time.sleep(0.01)
        status, text = process.poll(), read_screen(screen, columns)
        same = len(os.path.commonprefix([shown, text]))  # noqa: RUF071
        # A line that was written over is printed again.
        news = text[same:] if same == len(shown) else "\r" + text[text.rfind("\n", 0, same) + 1 :]
        sys.stdout.buffer.write(news.encode(errors="replace"))
        sys.stdout.flush()
        shown = text
    os._exit(status)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])

"""A stand-in for the site: a real HTTP server on loopback, with made-up puzzles."""

import json
import re
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tests.support import pages

TOKEN = "53616c7465645f5f" + "a1" * 56
OTHER_TOKEN = "b2" * 64  # without the usual prefix, so hiding it cannot rely on that
VIEW_KEY = "9f8e7d6c"


@dataclass
class Content:
    input: str = "10\n20\n35\n"
    answers: tuple = ("65", "7000")
    title: str = "Bell Count"
    prose: tuple = (pages.PART_ONE, pages.PART_TWO)


@dataclass
class User:
    name: str
    id: int
    stars: Counter = field(default_factory=Counter)
    misses: Counter = field(default_factory=Counter)
    puzzles: dict = field(default_factory=dict)  # where they differ from everyone's
    locked_until: float = 0


class Request(NamedTuple):
    method: str
    path: str
    form: dict
    headers: dict
    time: float


class Response(NamedTuple):
    body: str | bytes = ""
    status: int = 200
    kind: str = "text/html"
    length: int | str | None = "true"  # the Content-Length to claim; None for none
    delay: float = 0


HANG_UP = Response(status=0)


def days_in(year):
    return 25 if year < 2025 else 12


class StandIn:
    def __init__(self, tls=None):
        self.users = {TOKEN: User("one", 101), OTHER_TOKEN: User("two", 202)}
        self.user = self.users[TOKEN]
        self.puzzles = {}
        self.boards = {}
        self.log = []
        self.clock_shift = 0
        self.seconds_per_minute = 60
        self._faults = []
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.site = self
        self._server.handle_error = lambda *_: None  # clients get killed on purpose
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    @property
    def paths(self):
        return [request.path for request in self.log]

    @property
    def posts(self):
        return [(int(r.form["level"]), r.form["answer"]) for r in self.log if r.method == "POST"]

    def fail(self, ending, response, times=1, after_handling=False):
        """Answer the next requests whose path has this ending with `response` instead."""
        self._faults += [(ending, response, after_handling)] * times

    def respond(self, request):
        with self._lock:
            self.log.append(request)
            for fault in self._faults:
                ending, response, after_handling = fault
                if request.path.endswith(ending):
                    self._faults.remove(fault)
                    if after_handling:
                        self._route(request)
                    return response
            return self._route(request)

    def _now(self):
        return time.time() + self.clock_shift

    def _route(self, request):
        user = self.users.get(request.headers.get("Cookie", "").removeprefix("session="))
        url = urlsplit(request.path)
        if found := re.fullmatch(r"/(\d+)/day/(\d+)(/input|/answer)?", url.path):
            return self._day(user, (int(found[1]), int(found[2])), found[3], request.form)
        if found := re.fullmatch(r"/\d+/leaderboard/private/view/(\d+)\.json", url.path):
            return self._board(user, int(found[1]), dict(parse_qsl(url.query)).get("view_key"))
        if url.path == "/events":
            totals = {y: sum(self._stars(user, y).values()) for y in range(2015, 2040)}
            return Response(pages.events(totals, user))
        if found := re.fullmatch(r"/(\d+)", url.path):
            return Response(pages.calendar(found[1], self._stars(user, int(found[1])), user))
        if not user:
            return Response(status=302)
        if found := re.fullmatch(r"/(\d+)/leaderboard/self", url.path):
            return Response(pages.times(int(found[1]), self._stars(user, int(found[1])), user))
        return Response(pages.settings(user)) if url.path == "/settings" else Response(status=404)

    def _stars(self, user, year):
        return {day: user.stars[year, day] if user else 0 for day in range(1, days_in(year) + 1)}

    def _board(self, user, board, key):
        if key not in (None, VIEW_KEY):
            return Response("You don't have permission", 400)
        if board not in self.boards or not (user or key):
            return Response(status=302)
        return Response(json.dumps(self.boards[board]), kind="application/json")

    def _day(self, user, puzzle, action, form):
        year, day = puzzle
        if day > days_in(year) or self._now() < datetime(year, 12, day, 5, tzinfo=UTC).timestamp():
            return Response("Not before it unlocks!", 404, "text/plain")
        content = (user and user.puzzles.get(puzzle)) or self.puzzles.get(puzzle, Content())
        is_final = day == days_in(year)
        has_the_rest = sum(self._stars(user, year).values()) == 2 * days_in(year) - 1
        if action is None:
            stars = user.stars[puzzle] if user else 0
            return Response(pages.puzzle(year, day, content, user, stars, is_final, has_the_rest))
        if action == "/input":
            if not user:
                return Response("Puzzle inputs differ by user.", 400, "text/plain")
            return Response(content.input, kind="text/plain")
        if not user:
            return Response(status=302)
        level = int(form["level"])
        if is_final and level == 2:
            user.stars[puzzle] += has_the_rest
            return Response(
                pages.reply(pages.FINISHED if has_the_rest else pages.WRONG_LEVEL, user)
            )
        return Response(
            pages.reply(self._judge(user, puzzle, content, level, form["answer"]), user)
        )

    def _judge(self, user, puzzle, content, level, answer):
        if (left := int(user.locked_until - self._now())) > 0:
            return pages.TOO_SOON.format(
                f"{left // 60}m {left % 60}s" if left >= 60 else f"{left}s"
            )
        if level != user.stars[puzzle] + 1:
            return pages.WRONG_LEVEL
        expected = content.answers[level - 1]
        if answer == expected:
            user.stars[puzzle] += 1
            return pages.RIGHT
        hint = ""
        if answer.isdigit() and expected.isdigit():
            hint = f"; your answer is too {'high' if int(answer) > int(expected) else 'low'}"
        user.misses[puzzle] += 1
        message, minutes = pages.wrong(hint, user.misses[puzzle])
        seconds = minutes * self.seconds_per_minute
        user.locked_until = self._now() + seconds
        if self.seconds_per_minute != 60:
            message = re.sub(r"wait \w+ minutes?", f"wait {seconds} seconds", message)
        return message


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        path = re.sub(r"^http://[^/]+", "", self.path)  # it can be its own proxy
        headers = dict(self.headers) | {"Target": self.path}
        request = Request(self.command, path, dict(parse_qsl(body)), headers, time.time())
        response = self.server.site.respond(request)
        time.sleep(response.delay)
        self.close_connection = response.length != "true" or not response.status
        if not response.status:
            return
        data = response.body.encode() if isinstance(response.body, str) else response.body
        self.send_response(response.status)
        self.send_header("Content-Type", response.kind)
        if response.length is not None:
            self.send_header(
                "Content-Length", len(data) if response.length == "true" else response.length
            )
        if 300 <= response.status < 400:
            self.send_header("Location", path if self.command == "POST" else "/")
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_CONNECT = do_GET

    def log_message(self, *_):
        pass

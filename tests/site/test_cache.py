"""What is stored is read rightly, or refused by name."""

import json

import pytest

from aoc.model import files
from tests.support import pages

ENCODINGS = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_cached_input_that_is_not_utf_8_is_never_solved(aoc, site, encoding):
    aoc.warm(2)
    text = "10\n20\n35\n" + "é" * (encoding == "latin-1")
    (aoc.cache / "2023_02_input.txt").write_text(text, encoding=encoding)
    aoc.answers("len(text)")
    done = aoc("run 2023 2 --submit")
    assert done.status != 0 and site.log == []
    assert "2023_02_input.txt is not UTF-8" in done.text


def test_doctor_finds_such_an_input_and_its_remedy_works(aoc):
    aoc.warm(2)
    (aoc.cache / "2023_02_input.txt").write_text("10\n", encoding="utf-16-le")
    (aoc.cache / "2023_02a_answer.txt").write_text("65", encoding="utf-16")
    out = aoc("doctor").out
    assert "aoc input 2023 2 --refresh" in out and "2023_02a_answer.txt is not UTF-8" in out
    assert aoc("input 2023 2 --refresh").out == "10\n20\n35\n"


def test_a_cached_input_with_a_byte_order_mark_and_crlf_is_the_same_input(aoc, site):
    aoc.warm(2)
    (aoc.cache / "2023_02_input.txt").write_bytes(b"\xef\xbb\xbf10\r\n20\r\n35")
    aoc.answers("len(text)")
    aoc("run 2023 2 --submit")
    assert site.posts == [(1, "8")]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["2023_02a_answer.txt", "2023_02_post.json"])
def test_nothing_is_sent_past_a_record_that_cannot_be_read(aoc, site, name, encoding):
    aoc.warm(2)
    message = pages.wrong("; your answer is too high", 1)[0]
    past = [{"part": "a", "value": "9000", "when": "2023-12-02 00:10:00", "message": message}]
    (aoc.cache / name).write_text(json.dumps(past) if "post" in name else "65", encoding=encoding)
    assert f"{name} is not UTF-8" in aoc("submit 2023 2 1 9500").err
    assert site.posts == []


def test_an_answer_that_is_not_utf_8_is_never_sent(aoc, site):
    aoc.answers(r"b'6\xe95'")
    assert "not UTF-8" in aoc("run 2023 2 --submit --force").text
    assert "not UTF-8" in aoc("submit 2023 2 1 -", stdin="6\x005\x00").err
    assert site.posts == []


def test_a_cached_page_that_is_not_utf_8_is_fetched_again(aoc, site):
    site.user.stars[2023, 2] = 2
    aoc("read 2023 2")
    page = aoc.cache / "2023_02_prose.2.html"
    page.write_text(page.read_text().replace("bells", "bélls"), encoding="cp1252")
    assert "count bells" in aoc("read 2023 2").out


def test_a_file_is_replaced_once_windows_lets_go_of_it(tmp_path, monkeypatch):
    path, replace, refusals = tmp_path / "file", files.os.replace, [PermissionError()] * 3

    def replace_unless_open(*arguments):
        if refusals:
            raise refusals.pop()
        replace(*arguments)

    monkeypatch.setattr(files, "_BUSY_FOR", 5)
    monkeypatch.setattr(files.os, "replace", replace_unless_open)
    files.write_atomically(path, b"new")
    assert (path.read_bytes(), refusals) == (b"new", [])


def test_a_file_is_replaced_while_it_is_being_read(tmp_path):
    from threading import Timer

    path = tmp_path / "file"
    path.write_text("old")
    reader = Timer(0.1, path.open().close)
    reader.start()
    files.write_atomically(path, b"new")
    reader.join()
    assert files.read_text(path) == "new"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "latin-1"])
@pytest.mark.parametrize(
    "source", ["def part_one(text):\n    return len('é')\n", "print(len(open(0).read() + 'é'))\n"]
)
def test_a_days_file_that_is_not_utf_8_is_refused_by_name(aoc, site, source, encoding):
    aoc.warm(2)
    aoc.day(source.encode(encoding))
    done = aoc("run 2023 2 --submit --force")
    assert done.status != 0 and site.posts == []
    assert "day02.py" in done.text and "UTF-8" in done.text

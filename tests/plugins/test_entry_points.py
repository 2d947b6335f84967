"""Our quick reader must find what importlib.metadata finds."""

import random
import sys
import zipfile
from importlib import metadata

import pytest

from aoc.plugins import entry_points as ours

NAMES = "elf_tools", "Elf.Tools", "elf__tools", "sleigh"


@pytest.mark.parametrize("seed", range(30))
def test_it_agrees_with_importlib_metadata(tmp_path, monkeypatch, seed):
    generator = random.Random(seed)
    folders = [tmp_path / name for name in ("here", "first", "second")]
    for number in range(8):
        name = generator.choice(NAMES)
        ending = generator.choice([f"-{number}.dist-info", f"-{number}-py3.egg-info", ".egg-info"])
        info = generator.choice(folders) / (name + ending)
        info.mkdir(parents=True, exist_ok=True)
        (info / "METADATA").write_text(f"Name: {name}\n")
        if generator.random() < 0.8:
            group, entry = generator.choice([ours.PLUGINS, "other"]), generator.choice("ab")
            lines = f"[{group}]", "# a = no", f" {entry}= m{number}:f [x]", "", "[aoc]", "c = d"
            (info / "entry_points.txt").write_text("\n".join(lines))
    with zipfile.ZipFile(tmp_path / "zipped.zip", "w") as archive:
        archive.writestr("zipped-1.dist-info/entry_points.txt", "[aoc]\nz = zipped")
        archive.writestr("zipped-1.dist-info/METADATA", "Name: zipped")
    folders[0].mkdir(exist_ok=True)
    monkeypatch.chdir(folders[0])
    extra = generator.choice([tmp_path / "zipped.zip", tmp_path / "missing.zip", *folders])
    monkeypatch.setattr(sys, "path", ["", *map(str, [*folders[1:], extra]), *sys.path])
    metadata.MetadataPathFinder().invalidate_caches()
    theirs = [(entry.name, entry.value) for entry in metadata.entry_points(group=ours.PLUGINS)]
    found = [entry[1:] for entry in ours._installed.__wrapped__() if entry.group == ours.PLUGINS]
    assert sorted(found) == sorted(theirs)


def test_two_plugins_with_one_name_both_count(aoc, site):
    for name in "first", "second":
        source = f"def aoc_check_answer(guess): return '{name} objects'"
        aoc.install(name, f"[aoc]\nchecks = {name}\n", {f"{name}.py": source})
    done = aoc("submit 2023 2 1 65")
    assert "first objects" in done.err and "second objects" in done.err and site.posts == []

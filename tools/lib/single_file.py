#!/usr/bin/env python3
"""Writes the runtime as one source file, beside its public headers: tools/lib/single_file.py FOLDER"""

import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEARCHED = [ROOT / "src/runtime", ROOT / "src/runtime/include", ROOT / "src/core/include"]
INCLUDE = re.compile(r'#include "(.*)"')

# windows.h defines these as macros, and an engine may include it before every file.
WINDOWS_MACROS = ["min", "max", "near", "far"]

OPENING = """\
// The coverbake runtime, generated from its sources. Compile it as C++20, with its folder on the include path.
// It needs neither exceptions nor RTTI. Turn off fused multiply-adds to get the same answers on every machine.
"""


def public_header(line: str) -> str | None:
    found = INCLUDE.match(line)
    return found[1] if found and found[1].startswith("coverbake/") else None


def lines_of(file: Path, seen: set[Path]) -> Iterator[str]:
    """The file's lines, with each private header in the place of its first #include."""
    if file in seen:
        return
    seen.add(file)
    yield f"\n// ---- {file.relative_to(ROOT).as_posix()} ----\n"
    for line in file.read_text(encoding="utf-8").splitlines():
        found = INCLUDE.match(line)
        if found and not public_header(line):
            header = next(folder / found[1] for folder in [file.parent, *SEARCHED] if (folder / found[1]).exists())
            yield from lines_of(header, seen)
        elif line != "#pragma once":
            yield line


def copy_public_headers(lines: list[str], folder: Path) -> None:
    for name in filter(None, map(public_header, lines)):
        shutil.copy(ROOT / "include" / name, folder / name)
        copy_public_headers((folder / name).read_text(encoding="utf-8").splitlines(), folder)


def main() -> None:
    folder = Path(sys.argv[1])
    (folder / "coverbake").mkdir(parents=True, exist_ok=True)
    seen: set[Path] = set()
    sources = [file for part in ("core", "runtime") for file in sorted((ROOT / "src" / part).rglob("*.cpp"))]
    lines = [line for source in sources for line in lines_of(source, seen)]
    hide = [f'#pragma push_macro("{name}")\n#undef {name}' for name in WINDOWS_MACROS]
    restore = [f'#pragma pop_macro("{name}")' for name in WINDOWS_MACROS]
    (folder / "coverbake.cpp").write_text("\n".join([OPENING, *hide, *lines, "", *restore, ""]), encoding="utf-8")
    copy_public_headers(lines, folder)


if __name__ == "__main__":
    main()

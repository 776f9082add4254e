#!/usr/bin/env python3
"""Runs clang-tidy on every source file of an up-to-date Ninja build: tools/lib/tidy.py BUILD [PATTERN]

clang-tidy spends most of its time on the standard library's headers. So files that have the same flags are checked
together, as one file that includes them all. A batch that does not compile is halved, since two of its files may have
used the same private name.
A file is skipped if it has passed before with the same flags, checks and text.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHECKS = ROOT / ".clang-tidy"
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "coverbake" / "tidy"
MOST_FILES_IN_BATCH = 16


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]
    stamp: Path  # It exists if the file has passed.


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True).stdout


def read_sources(build: Path, pattern: str) -> list[Source]:
    checks = output_of("clang-tidy", "--version") + CHECKS.read_text()
    sources = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        if build in path.parents or not re.search(pattern, str(path)):
            continue
        _compiler, *flags, _, target, _, _ = shlex.split(entry["command"])
        key = hashlib.blake2b((checks + " ".join(flags).replace(str(ROOT), "")).encode(), digest_size=16)
        headers = output_of("ninja", "-C", build, "-t", "deps", target).splitlines()[1:]
        for file in [path, *(build / header.strip() for header in headers if header)]:
            key.update(file.read_bytes())
        sources[path] = Source(path, tuple(flags), PASSES / key.hexdigest())
    return sorted(sources.values(), key=lambda source: source.path)


def in_batches(sources: list[Source]) -> list[list[Source]]:
    alike: dict[tuple[object, ...], list[Source]] = {}
    for source in sources:
        alike.setdefault((source.flags, source.path.suffix), []).append(source)
    batches = []
    for group in alike.values():
        count = -(-len(group) // MOST_FILES_IN_BATCH)
        batches += [group[len(group) * i // count:len(group) * (i + 1) // count] for i in range(count)]
    return sorted(batches, key=len, reverse=True)


def tidy(batch: list[Source], *options: str) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w", suffix=batch[0].path.suffix) as file:
        file.writelines(f'#include "{source.path}"  // NOLINT(bugprone-suspicious-include)\n' for source in batch)
        file.flush()
        command = ["clang-tidy", "--quiet", f"--config-file={CHECKS}", *options, file.name, "--", *batch[0].flags, "-w"]
        return subprocess.run(command, capture_output=True, text=True, check=False)


def passes(batch: list[Source]) -> bool:
    # One cheap check finds a clash of names in a fraction of the time that all of them take.
    if len(batch) > 1 and tidy(batch, "--checks=-*,misc-unused-alias-decls").returncode != 0:
        halves = [passes(batch[0::2]), passes(batch[1::2])]
        return all(halves)
    result = tidy(batch)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
        return False
    for source in batch:
        source.stamp.touch()
    print(f"clang-tidy passed {' '.join(source.path.name for source in batch)}", flush=True)
    return True


def main() -> int:
    PASSES.mkdir(parents=True, exist_ok=True)
    sources = read_sources(Path(sys.argv[1]).resolve(), sys.argv[2] if len(sys.argv) > 2 else "")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, in_batches([source for source in sources if not source.stamp.exists()])))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

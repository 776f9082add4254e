"""Runs coverbake and the judge on one level."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from levels import Level

TIMED_THREADS = 2


class Failure(Exception):
    """A program has failed, so no figure can be trusted."""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run(command: list[str], text: str = "", exit_codes: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode not in exit_codes:
        raise Failure(f"{' '.join(command)} exited with {done.returncode}:\n{done.stderr or done.stdout}")
    return done.stdout


def cost_of(command: list[str], text: str = "") -> Cost:
    """The time and the peak memory of a whole process."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        assert child.stdin
        child.stdin.write(text.encode())
        child.stdin.close()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise Failure(f"{' '.join(command)} exited with {os.waitstatus_to_exitcode(status)}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


@dataclass(frozen=True)
class Programs:
    coverbake: Path
    judge: Path
    scratch: Path
    crouch: float | None = None  # The top of the crouched body, if it is not the default.

    def ask_judge(self, command: str, level: Level, **request: Any) -> Any:
        return json.loads(run([str(self.judge), command], self._request(level, request)))

    def ask_coverbake(self, *arguments: object, exit_codes: tuple[int, ...] = (0,)) -> Any:
        return json.loads(run([str(self.coverbake), *map(str, arguments)], exit_codes=exit_codes) or "null")

    def bake(self, level: Level) -> tuple[Path, Any]:
        """The level's baked file, and its points."""
        cover, points = (self.scratch / f"{level.name}.baked.{kind}" for kind in ("cover", "json"))
        if not points.exists():
            run([*self._bake_command(level), "-o", str(cover), "-o", str(points)])
        return cover, json.loads(points.read_text(encoding="utf-8"))["points"]

    def time_bake(self, level: Level) -> Cost:
        output = self.scratch / "timed.cover"
        return cost_of([*self._bake_command(level), f"--threads={TIMED_THREADS}", "-o", str(output)])

    def time_baseline(self, level: Level) -> Cost:
        return cost_of([str(self.judge), "baseline"], self._request(level, {}))

    def save(self, name: str, value: Any) -> Path:
        file = self.scratch / name
        file.write_text(json.dumps(value), encoding="utf-8")
        return file

    def _request(self, level: Level, rest: dict[str, Any]) -> str:
        body = {"crouch": self.crouch} if self.crouch else {}
        reading = {"level": str(level.file), "scale": level.scale or level.file_unit, "up": level.up}
        return json.dumps({**reading, **body, **rest})

    def _bake_command(self, level: Level) -> list[str]:
        # The judge takes every triangle for solid, so coverbake must too.
        command = [str(self.coverbake), "bake", *level.arguments(), "--no-name-rules"]
        if self.crouch:
            command += ["--config", str(self.save("crouch.json", {"bodies": {"human": {"crouch": self.crouch}}}))]
        return command

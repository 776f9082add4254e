"""Runs programs without waiting for them, and reads coverbake's diagnostics."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

DIAGNOSTIC = re.compile(r"^(error|warning)\[[\w-]+\]: (.*)(?:\n  help: (.*))?", re.MULTILINE)


@dataclass(frozen=True)
class Problem:
    is_error: bool
    message: str
    help: str = ""


class Failed(Exception):
    """Ends a task, with the problems that the panel should show."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(problems)
        self.problems = list(problems)


@dataclass(frozen=True)
class Command:
    status: str  # The panel shows this while the command runs.
    words: list[str]


@dataclass(frozen=True)
class Result:
    output: str
    warnings: list[Problem]


class Process:
    """The output goes to files, because a full pipe would stall a program that nobody is reading."""

    def __init__(self, command: Command, folder: Path) -> None:
        self.command = command
        self.out, self.err = folder / "stdout.txt", folder / "stderr.txt"
        hidden = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows would otherwise open a console.
        with self.out.open("wb") as out, self.err.open("wb") as err:
            try:
                self.child = subprocess.Popen(
                    command.words, stdin=subprocess.DEVNULL, stdout=out, stderr=err, creationflags=hidden
                )
            except OSError as error:
                message = f"cannot run {command.words[0]}: {error.strerror}"
                raise Failed(Problem(True, message, "set the program in this add-on's preferences")) from error

    def poll(self) -> Result | None:
        """Returns None while the program runs. Raises Failed if it has failed."""
        code = self.child.poll()
        if code is None:
            return None
        output, errors = (file.read_text(encoding="utf-8", errors="replace") for file in (self.out, self.err))
        problems = [Problem(kind == "error", message, hint) for kind, message, hint in DIAGNOSTIC.findall(errors)]
        if code == 0:
            return Result(output, problems)
        if not any(problem.is_error for problem in problems):
            last_line = errors.strip().rpartition("\n")[2]
            problems.append(Problem(True, f"{Path(self.command.words[0]).name} ended with code {code}", last_line))
        raise Failed(*problems)

    def stop(self) -> None:
        self.child.kill()
        self.child.wait()

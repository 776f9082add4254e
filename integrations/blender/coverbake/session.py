"""What the add-on knows of the open file, and the one task that it may be running."""

import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

import bpy

from .cover import Cover
from .program import Command, Failed, Problem, Process, Result

POLL_SECONDS = 0.05

# A task yields each command that it needs, and is sent the result when that command has ended.
Task = Generator[Command, Result, None]


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()


class Session:
    def __init__(self) -> None:
        self.task: Task | None = None
        self.process: Process | None = None
        self.temporary: tempfile.TemporaryDirectory[str] | None = None
        self.reset()

    def reset(self) -> None:
        """Forgets the open file, and deletes its export and its cache."""
        self.stop()
        if self.temporary:
            self.temporary.cleanup()
        self.temporary = None
        self.covers: dict[str, Cover] = {}
        self.problems: list[Problem] = []
        self.export_warnings: list[Problem] = []
        self.note = ""  # This says what the last task did, or answers its question.
        self.edited_at: float | None = None  # This is the time of the last edit that no export has seen.
        self.in_view: set[str] | None = None  # The last export saw these objects. Blender reports no hiding as an edit.
        self.history: list[tuple[Path, str]] = []  # Each entry is a corrections file, and the text that undoes an edit.

    @property
    def folder(self) -> Path:
        self.temporary = self.temporary or tempfile.TemporaryDirectory(prefix="coverbake-")
        return Path(self.temporary.name)

    @property
    def level(self) -> Path:
        """The scene as it was last baked."""
        return self.folder / "scene.glb"

    def cover(self, scene: Any) -> Cover | None:
        """Returns the chosen body's cover, or the first body's if the last bake had no such body."""
        return self.covers.get(scene.coverbake_body) or next(iter(self.covers.values()), None)

    def start(self, task: Task) -> None:
        self.stop()
        self.task, self.note = task, ""
        self.advance()
        if not bpy.app.timers.is_registered(tick):
            bpy.app.timers.register(tick, first_interval=POLL_SECONDS)

    def advance(self) -> None:
        """Starts the task's next command, if its last one has ended. This never waits."""
        if not self.task:
            return
        try:
            if not self.process:
                self.process = Process(next(self.task), self.folder)
            elif result := self.process.poll():
                self.process = Process(self.task.send(result), self.folder)
            else:
                return
        except StopIteration:
            self.stop()
        except Failed as failure:
            self.problems = failure.problems
            self.stop()
        except (OSError, RuntimeError) as error:  # Blender's operators raise the second.
            self.problems = [Problem(True, str(error))]
            self.stop()
        redraw()

    def stop(self) -> None:
        if self.process:
            self.process.stop()
        self.task = self.process = None


session = Session()


def tick() -> float | None:
    session.advance()
    return POLL_SECONDS if session.task else None

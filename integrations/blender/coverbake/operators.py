"""The buttons. Each starts a task and returns at once. Those about a place or a point use the 3D cursor."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty
from bpy_extras.io_utils import ExportHelper

from . import tasks
from .cover import to_option
from .session import Task, redraw, session


def point_at_cursor(scene: Any) -> dict[str, Any] | None:
    cover = session.cover(scene)
    return cover.point_near(scene.cursor.location) if cover else None


def id_at_cursor(scene: Any) -> str:
    return str((point_at_cursor(scene) or {})["id"])


class TaskOperator(bpy.types.Operator):  # type: ignore[misc]
    @classmethod
    def is_ready(cls, _scene: Any) -> bool:
        return bool(session.covers)

    @classmethod
    def poll(cls, context: Any) -> bool:
        return not session.task and cls.is_ready(context.scene)

    def task(self, scene: Any) -> Task:
        raise NotImplementedError

    def execute(self, context: Any) -> set[str]:
        session.start(self.task(context.scene))
        return {"FINISHED"}


class Bake(TaskOperator):
    """Bake the cover of the open scene. Only what has changed is baked again"""

    bl_idname, bl_label = "coverbake.bake", "Bake"

    @classmethod
    def is_ready(cls, _scene: Any) -> bool:
        return True

    def task(self, scene: Any) -> Task:
        return tasks.bake()


class Explain(TaskOperator):
    """Ask why there is, or is no, cover at the 3D cursor"""

    bl_idname, bl_label = "coverbake.explain", "Ask Why"

    def task(self, scene: Any) -> Task:
        return tasks.explain(scene.cursor.location)


class Place(TaskOperator):
    """Put a point at the 3D cursor, facing the nearest wall"""

    bl_idname, bl_label = "coverbake.place", "Put a Point"

    def task(self, scene: Any) -> Task:
        return tasks.correct(f"--place={to_option(scene.cursor.location)}", *tasks.body_options(scene))


class PointOperator(TaskOperator):
    @classmethod
    def is_ready(cls, scene: Any) -> bool:
        return point_at_cursor(scene) is not None


class Remove(PointOperator):
    """Remove the point at the 3D cursor, from every later bake too"""

    bl_idname, bl_label = "coverbake.remove", "Remove"

    def task(self, scene: Any) -> Task:
        return tasks.correct(f"--remove={id_at_cursor(scene)}")


class Pin(PointOperator):
    """Keep the point at the 3D cursor, and its id, through later edits"""

    bl_idname, bl_label = "coverbake.pin", "Pin"

    def task(self, scene: Any) -> Task:
        return tasks.correct(f"--pin={id_at_cursor(scene)}")


class Tag(PointOperator):
    """Add this tag to the point at the 3D cursor"""

    bl_idname, bl_label = "coverbake.tag", "Tag"

    def task(self, scene: Any) -> Task:
        return tasks.correct(f"--tag={id_at_cursor(scene)}={scene.coverbake_tag.strip()}")


class UndoCorrection(TaskOperator):
    """Take the last correction out of the corrections file"""

    bl_idname, bl_label = "coverbake.undo_correction", "Undo Correction"

    @classmethod
    def is_ready(cls, _scene: Any) -> bool:
        return bool(session.history)

    def task(self, scene: Any) -> Task:
        return tasks.undo_correction()


class Export(bpy.types.Operator, ExportHelper):  # type: ignore[misc]
    """Write the level that Bake bakes, for a build or a farm"""

    bl_idname, bl_label = "coverbake.export", "Export Level"

    filename_ext = ".glb"
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})  # type: ignore[valid-type]

    def execute(self, _context: Any) -> set[str]:
        try:
            warnings = tasks.export(Path(bpy.path.abspath(self.filepath)))
        except OSError as error:
            self.report({"ERROR"}, f"cannot write {self.filepath}: {error.strerror}")
            return {"CANCELLED"}
        for warning in warnings:
            self.report({"WARNING"}, warning.message)
        return {"FINISHED"}


class Cancel(bpy.types.Operator):  # type: ignore[misc]
    """Stop the program"""

    bl_idname, bl_label = "coverbake.cancel", "Cancel"

    def execute(self, _context: Any) -> set[str]:
        session.stop()
        redraw()
        return {"FINISHED"}


register, unregister = bpy.utils.register_classes_factory(
    (Bake, Explain, Place, Remove, Pin, Tag, UndoCorrection, Export, Cancel)
)

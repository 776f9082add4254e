"""The Cover tab of the 3D viewport's sidebar."""

import textwrap
from typing import Any

import bpy

from .operators import point_at_cursor
from .session import session

PIXELS_PER_CHARACTER = 6.6
MARGIN_CHARACTERS = 10
MAX_PROBLEMS_SHOWN = 5


def paragraph(layout: Any, context: Any, text: str, icon: str = "NONE") -> None:
    """Blender's labels do not wrap, so this makes one for each line."""
    columns = int(context.region.width / context.preferences.system.ui_scale / PIXELS_PER_CHARACTER) - MARGIN_CHARACTERS
    column = layout.column(align=True)
    column.scale_y = 0.8
    for index, line in enumerate(textwrap.wrap(text, max(columns, MARGIN_CHARACTERS))):
        column.label(text=line, icon=icon if index == 0 or icon == "NONE" else "BLANK1", translate=False)


def draw_problems(layout: Any, context: Any) -> None:
    problems = sorted(session.problems, key=lambda problem: not problem.is_error)
    for problem in problems[:MAX_PROBLEMS_SHOWN]:
        box = layout.box()
        message = box.column()
        message.alert = problem.is_error
        paragraph(message, context, problem.message, "CANCEL" if problem.is_error else "ERROR")
        if problem.help:
            paragraph(box, context, problem.help, "INFO")
    if len(problems) > MAX_PROBLEMS_SHOWN:
        layout.label(text=f"and {len(problems) - MAX_PROBLEMS_SHOWN} more")


class CoverPanel(bpy.types.Panel):  # type: ignore[misc]
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Cover"


class COVERBAKE_PT_bake(CoverPanel):
    bl_label = "Cover"

    def draw(self, context: Any) -> None:
        layout, scene = self.layout, context.scene
        row = layout.row()
        if session.process:
            row.label(text=f"{session.process.command.status}…", icon="TIME")
            row.operator("coverbake.cancel")
        else:
            row.operator("coverbake.bake", icon="FILE_REFRESH")
        layout.prop(scene, "coverbake_follow")
        if cover := session.cover(scene):
            stale = " (out of date)" if session.edited_at is not None else ""
            layout.label(text=f"{len(cover.points):,} points, {len(cover.lines):,} lines{stale}")
            row = layout.row(align=True)
            row.prop(scene, "coverbake_show_points", toggle=True)
            row.prop(scene, "coverbake_show_lines", toggle=True)
        if len(session.covers) > 1:
            layout.prop(scene, "coverbake_body")
        draw_problems(layout, context)


class COVERBAKE_PT_cursor(CoverPanel):
    bl_label = "At the 3D Cursor"

    def draw(self, context: Any) -> None:
        layout, scene = self.layout, context.scene
        if point := point_at_cursor(scene):
            what = f"{point['type'].capitalize()} cover behind {point['object']}: {point['surface']}"
            paragraph(layout, context, f"{what}, protection {point['protection']:.0%}")
            paragraph(layout, context, f"Tags: {', '.join(point['tags']) or 'none'}")
        else:
            paragraph(layout, context, "No point is here. Shift-right-click the ground to move the cursor.")
        row = layout.row(align=True)
        row.operator("coverbake.remove", icon="TRASH")
        row.operator("coverbake.pin", icon="PINNED")
        row = layout.row(align=True)
        row.prop(scene, "coverbake_tag", text="")
        row.operator("coverbake.tag")
        row = layout.row(align=True)
        row.operator("coverbake.explain")
        row.operator("coverbake.place")
        layout.operator("coverbake.undo_correction", icon="LOOP_BACK")
        if session.note:
            paragraph(layout.box(), context, session.note)


class COVERBAKE_PT_object(CoverPanel):
    bl_label = "Active Object"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.active_object is not None

    def draw(self, context: Any) -> None:
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        self.layout.prop(context.active_object, "coverbake_surface")
        self.layout.prop(context.active_object, "coverbake_health")


class COVERBAKE_PT_files(CoverPanel):
    bl_label = "Files"

    def draw(self, context: Any) -> None:
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        for name in ("config", "corrections", "output"):
            self.layout.prop(context.scene, f"coverbake_{name}")
        self.layout.operator("coverbake.export", icon="EXPORT")


register, unregister = bpy.utils.register_classes_factory(
    (COVERBAKE_PT_bake, COVERBAKE_PT_cursor, COVERBAKE_PT_object, COVERBAKE_PT_files)
)

"""What Blender calls by itself: on each redraw, after each edit, and before it opens another file."""

import time
from typing import Any

import bpy

from . import tasks
from .overlay import Overlay
from .placements import objects_in_view
from .session import session

# An edit is over once the scene has been still for this long.
STILL_SECONDS = 0.5

draw_handlers: list[Any] = []


def rebake_when_still() -> float | None:
    if session.edited_at is None or not bpy.context.scene.coverbake_follow:
        return None
    if session.task or time.monotonic() - session.edited_at < STILL_SECONDS:
        return STILL_SECONDS / 2
    session.start(tasks.bake())
    return None


def on_edit(scene: Any, depsgraph: Any) -> None:
    """Selecting an object or moving the cursor is an update too, but changes nothing that is baked."""
    is_edit = any(depsgraph.id_type_updated(kind) for kind in ("COLLECTION", "MATERIAL")) or any(
        each.is_updated_geometry or each.is_updated_transform for each in depsgraph.updates
    )
    if not is_edit and session.in_view in (None, objects_in_view(depsgraph.view_layer)):
        return
    session.edited_at = time.monotonic()
    if scene.coverbake_follow and not bpy.app.timers.is_registered(rebake_when_still):
        bpy.app.timers.register(rebake_when_still, first_interval=STILL_SECONDS)


def on_load(*_arguments: Any) -> None:
    session.reset()


HANDLERS = ((bpy.app.handlers.depsgraph_update_post, on_edit), (bpy.app.handlers.load_pre, on_load))


def register() -> None:
    for handlers, handler in HANDLERS:
        handlers.append(bpy.app.handlers.persistent(handler))
    draw_handlers.append(bpy.types.SpaceView3D.draw_handler_add(Overlay().draw, (), "WINDOW", "POST_VIEW"))


def unregister() -> None:
    bpy.types.SpaceView3D.draw_handler_remove(draw_handlers.pop(), "WINDOW")
    for handlers, handler in HANDLERS:
        handlers.remove(handler)
    session.reset()

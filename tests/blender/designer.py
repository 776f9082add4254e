"""Installs the packaged add-on, and does what a designer does with it. See tools/optional/blender-addon.

The arguments are the archive, the program, a folder to work in, and, with a window, Xvfb's screen and a file for a
screenshot.
"""

import importlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import bpy

ARCHIVE, PROGRAM, FOLDER, *SCREEN = sys.argv[sys.argv.index("--") + 1 :]
PATIENCE_SECONDS = 120
# A story yields whenever it must wait, so that Blender's own timers and redraws run in between.
Story = Iterator[None]


def install() -> str:
    """Returns the name of the add-on's package."""
    if bpy.app.version >= (4, 2):
        bpy.ops.extensions.package_install_files(filepath=ARCHIVE, repo="user_default", enable_on_install=True)
        return "bl_ext.user_default.coverbake"
    bpy.ops.preferences.addon_install(filepath=ARCHIVE)
    bpy.ops.preferences.addon_enable(module="coverbake")
    return "coverbake"


PACKAGE = install()
session = importlib.import_module(f"{PACKAGE}.session").session
to_blender = importlib.import_module(f"{PACKAGE}.cover").to_blender
COLOURS = importlib.import_module(f"{PACKAGE}.overlay").COLOURS


def until(condition: Callable[[], Any]) -> Story:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        yield


def press(button: str, at: Any = None) -> Story:
    if at is not None:
        bpy.context.scene.cursor.location = at
    getattr(bpy.ops.coverbake, button)()
    yield from until(lambda: not session.task)


def clear_scene() -> None:
    for leftover in list(bpy.data.objects):
        bpy.data.objects.remove(leftover)


def add_box(name: str, size: Any, location: Any, collection: Any = None) -> Any:
    bpy.ops.mesh.primitive_cube_add(size=1, location=location)
    box = bpy.context.view_layer.objects.active
    box.name, box.scale = name, size
    if collection:
        box.users_collection[0].objects.unlink(box)
        collection.objects.link(box)
    return box


def points() -> Any:
    return session.covers["human"].points


def point_at(place: Any, metres: float = 0.25) -> Any:
    return next((point for point in points() if (to_blender(point["position"]) - place).length < metres), None)

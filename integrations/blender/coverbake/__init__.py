"""Bakes and corrects cover without leaving Blender. docs/blender.md is the manual.

The add-on holds no logic about cover. It runs the coverbake program, and draws what that writes.
"""

from . import handlers, operators, panel, settings

bl_info = {
    "name": "coverbake",
    "description": "Bake, inspect and correct cover points for game AI",
    "version": (1, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Cover",
    "category": "Game Engine",
}

MODULES = (settings, operators, panel, handlers)


def register() -> None:
    for module in MODULES:
        module.register()


def unregister() -> None:
    for module in reversed(MODULES):
        module.unregister()

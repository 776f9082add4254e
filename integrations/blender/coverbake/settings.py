"""The add-on's preference, the scene's settings, and the properties of an object that coverbake reads."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatProperty, StringProperty

from .session import session

# These are only suggestions, since a config can add classes of its own.
SURFACES = ("concrete", "brick", "stone", "metal", "wood", "sandbag", "hay", "foliage", "glass")


def file_property(name: str, description: str) -> Any:
    """From Blender 4.5, a path may start with `//`, for the folder of the .blend file, only if it asks to."""
    options = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
    return StringProperty(name=name, description=description, subtype="FILE_PATH", options=options)


class Preferences(bpy.types.AddonPreferences):  # type: ignore[misc]
    bl_idname = __package__

    program: file_property("Program", "The coverbake program")  # type: ignore[valid-type]

    def draw(self, _context: Any) -> None:
        self.layout.prop(self, "program")
        self.layout.label(text="Leave this empty if coverbake is on the PATH.")


def path_of(setting: str) -> Path | None:
    return Path(bpy.path.abspath(setting)) if setting else None


def program() -> str:
    return str(path_of(bpy.context.preferences.addons[__package__].preferences.program) or "coverbake")


def corrections_file(scene: Any) -> Path | None:
    """By default the file is beside the .blend file, so one that was never saved has none."""
    beside = Path(bpy.data.filepath).with_suffix(".corrections.json") if bpy.data.filepath else None
    return path_of(scene.coverbake_corrections) or beside


def custom_property(key: str, unset: Any) -> dict[str, Any]:
    """Makes a control edit a custom property, which any export then carries. The value `unset` deletes it."""

    def read(target: Any) -> Any:
        value = target.get(key, unset)
        return value if isinstance(value, str) == isinstance(unset, str) else unset

    def write(target: Any, value: Any) -> None:
        if value != unset:
            target[key] = value
        elif key in target:
            del target[key]
        target.update_tag()

    return {"get": read, "set": write}


SCENE_PROPERTIES = {
    "coverbake_config": file_property("Config", "The project's settings. It is only read"),
    "coverbake_corrections": file_property("Corrections", "Where corrections go. By default, beside the .blend file"),
    "coverbake_output": file_property("Output", "A .cover file that each bake also writes, for the game"),
    "coverbake_body": StringProperty(
        name="Body", description="Whose cover", search=lambda _owner, _context, _text: list(session.covers)
    ),
    "coverbake_tag": StringProperty(name="Tag", description="The word that Tag adds to the point"),
    "coverbake_follow": BoolProperty(name="Rebake after each edit"),
    "coverbake_show_points": BoolProperty(name="Points", default=True),
    "coverbake_show_lines": BoolProperty(name="Lines", default=True),
}

OBJECT_PROPERTIES = {
    "coverbake_surface": StringProperty(
        name="Surface",
        description="Its class. If this is empty, the bake goes by its names and its material",
        search=lambda _owner, _context, _text: SURFACES,
        **custom_property("surface", ""),
    ),
    "coverbake_health": FloatProperty(
        name="Health", description="0 is indestructible", min=0, **custom_property("health", 0.0)
    ),
}

PROPERTIES = ((bpy.types.Scene, SCENE_PROPERTIES), (bpy.types.Object, OBJECT_PROPERTIES))


def register() -> None:
    bpy.utils.register_class(Preferences)
    for owner, properties in PROPERTIES:
        for name, definition in properties.items():
            setattr(owner, name, definition)


def unregister() -> None:
    for owner, properties in PROPERTIES:
        for name in properties:
            delattr(owner, name)
    bpy.utils.unregister_class(Preferences)

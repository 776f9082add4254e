"""Run by Blender: opens an OBJ level and exports it into a folder in each format that coverbake reads."""

import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's glTF add-on uses an alias that Debian's NumPy has dropped.
vars(numpy).setdefault("bool", bool)


def export_all(level: str, folder: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.obj_import(filepath=level)
    bpy.ops.wm.obj_export(filepath=str(folder / "yard.obj"))
    bpy.ops.export_scene.gltf(filepath=str(folder / "yard.glb"))
    bpy.ops.export_scene.gltf(filepath=str(folder / "yard.gltf"), export_format="GLTF_SEPARATE")
    bpy.ops.export_scene.gltf(filepath=str(folder / "embedded.gltf"), export_format="GLTF_EMBEDDED")
    bpy.ops.export_scene.fbx(filepath=str(folder / "yard.fbx"))
    bpy.ops.export_scene.fbx(filepath=str(folder / "z_up.fbx"), axis_up="Z", axis_forward="Y")
    bpy.ops.wm.collada_export(filepath=str(folder / "yard.dae"))


export_all(sys.argv[-2], Path(sys.argv[-1]))

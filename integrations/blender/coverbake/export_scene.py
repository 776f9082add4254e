"""A second Blender runs this on a copy of the open file, so that the first never waits for the glTF exporter."""

import sys

import bpy
import numpy

if __name__ == "__main__":
    # Blender 3.4's exporter uses an alias that newer releases of NumPy have dropped.
    vars(numpy).setdefault("bool", bool)
    bpy.ops.export_scene.gltf(
        filepath=sys.argv[-1],
        export_format="GLB",
        use_active_scene=True,
        export_apply=True,
        export_extras=True,
        export_animations=False,
    )

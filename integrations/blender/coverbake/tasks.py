"""The work behind each button. Each task is a generator, which session.py runs a command at a time."""

import json
from pathlib import Path
from typing import Any

import bpy

from .cover import read_cover, to_option
from .program import Command, Failed, Problem
from .session import Task, session
from .settings import corrections_file, path_of, program


def read_if_there(file: Path) -> bytes | None:
    return file.read_bytes() if file.exists() else None


def command(status: str, scene: Any, name: str, *words: str) -> Command:
    """Makes a command about the scene as it was last exported."""
    config, corrections = path_of(scene.coverbake_config), corrections_file(scene)
    configs = [file for file in (config, corrections if corrections and corrections.exists() else None) if file]
    level = str(session.folder / "scene.glb")
    return Command(status, [program(), name, level, *(f"--config={file}" for file in configs), "--json", *words])


def cache_option() -> str:
    return f"--cache={session.folder / 'cache'}"


def body_options(scene: Any) -> list[str]:
    cover = session.cover(scene)
    return [f"--body={cover.body['name']}"] if cover else []


def export(scene: Any) -> Task:
    copy = session.folder / "scene.blend"
    copy.unlink(missing_ok=True)  # Blender would otherwise keep a backup of it.
    bpy.ops.wm.save_as_mainfile(filepath=str(copy), copy=True, compress=False)
    bpy.context.view_layer.update()  # Saving updates an object in edit mode, which must not count as a further edit.
    session.edited_at = None
    blender = [bpy.app.binary_path, "--background", "--factory-startup", str(copy), "--scene", scene.name]
    script = ["--python-exit-code", "1", "--python", str(Path(__file__).with_name("export_scene.py"))]
    yield Command("Exporting", [*blender, *script, "--", str(session.folder / "scene.glb")])


def current_scene() -> Any:
    """An undo replaces the scene's Python object, so a task asks for it again after each command."""
    return bpy.context.scene


def rebake() -> Task:
    scene, baked = current_scene(), session.folder / "cover.json"
    outputs = [f"--output={file}" for file in (baked, path_of(scene.coverbake_output)) if file]
    result = yield command("Baking", scene, "bake", cache_option(), *outputs)
    session.covers = read_cover(baked)
    session.problems = result.warnings


def bake() -> Task:
    yield from export(current_scene())
    yield from rebake()


def explain(place: Any) -> Task:
    scene = current_scene()
    result = yield command("Asking", scene, "explain", f"--at={to_option(place)}", *body_options(scene))
    why = json.loads(result.output)
    session.note = f"{'There is' if why['cover'] else 'There is no cover:'} {why['answer']}."
    if why["help"]:
        session.note += f" Help: {why['help']}."


def correct(*options: str) -> Task:
    scene = current_scene()
    file = corrections_file(scene)
    if not file:
        raise Failed(Problem(True, "the corrections have no file", "save the .blend file, or choose one under Files"))
    before = read_if_there(file)
    result = yield command("Correcting", scene, "correct", cache_option(), f"--output={file}", *options)
    session.history.append((file, before, file.read_bytes()))
    session.note = "; ".join(json.loads(result.output)["done"])
    yield from rebake()


def undo_correction() -> Task:
    file, before, after = session.history.pop()
    if read_if_there(file) != after:
        session.history.clear()
        raise Failed(Problem(True, f"{file.name} was changed by something else, which an undo would lose"))
    if before is None:
        file.unlink()
    else:
        file.write_bytes(before)
    yield from rebake()

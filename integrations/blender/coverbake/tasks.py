"""The work behind each button. Each task is a generator, which session.py runs a command at a time."""

import json
from pathlib import Path
from typing import Any

import bpy

from .cover import read_cover, to_option
from .gltf import write_level
from .placements import list_placements, objects_in_view
from .program import Command, Failed, Problem
from .session import Task, session
from .settings import corrections_file, path_of, program


def command(status: str, scene: Any, name: str, *words: str) -> Command:
    """Makes a command about the scene as it was last exported."""
    config, corrections = path_of(scene.coverbake_config), corrections_file(scene)
    configs = [file for file in (config, corrections if corrections and corrections.exists() else None) if file]
    level = str(session.level)
    return Command(status, [program(), name, level, *(f"--config={file}" for file in configs), "--json", *words])


def cache_option() -> str:
    return f"--cache={session.folder / 'cache'}"


def body_options(scene: Any) -> list[str]:
    cover = session.cover(scene)
    return [f"--body={cover.body['name']}"] if cover else []


def export(file: Path) -> list[Problem]:
    """Writes the scene as the viewport shows it, and returns the warnings."""
    return write_level(list_placements(bpy.context), file)


def current_scene() -> Any:
    """An undo replaces the scene's Python object, so a task asks for it again after each command."""
    return bpy.context.scene


def rebake() -> Task:
    scene, baked = current_scene(), session.folder / "cover.json"
    outputs = [f"--output={file}" for file in (baked, path_of(scene.coverbake_output)) if file]
    result = yield command("Baking", scene, "bake", cache_option(), *outputs)
    session.covers = read_cover(baked)
    session.problems = session.export_warnings + result.warnings


def bake() -> Task:
    session.export_warnings = export(session.level)
    session.edited_at, session.in_view = None, objects_in_view(bpy.context.view_layer)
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
    result = yield command("Correcting", scene, "correct", cache_option(), f"--output={file}", *options)
    answer = json.loads(result.output)
    if answer["undo"]:
        session.history.append((file, answer["undo"]))
    session.note = "; ".join(answer["done"])
    yield from rebake()


def undo_correction() -> Task:
    file, undo = session.history[-1]
    yield command("Undoing", current_scene(), "correct", f"--output={file}", f"--undo={undo}")
    session.history.pop()
    yield from rebake()

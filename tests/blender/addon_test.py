"""Runs in Blender: presses the add-on's buttons as a designer would. See tools/optional/blender-addon."""

import itertools
import json
import math
import struct
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Quaternion, Vector

sys.path.append(str(Path(__file__).parent))
import viewport
from designer import (
    COLOURS,
    FOLDER,
    PACKAGE,
    PROGRAM,
    SCREEN,
    Story,
    add_box,
    clear_scene,
    point_at,
    press,
    session,
    to_blender,
    until,
)

STEP_SECONDS = 0.05


def errors() -> str:
    return " ".join(f"{problem.message} {problem.help}" for problem in session.problems if problem.is_error)


def saved(kind: str) -> list[Any]:
    return [entry for entry in json.loads(Path(FOLDER, "level.corrections.json").read_text())[kind] if entry]


def errors_are_shown_in_place() -> Story:
    preferences = bpy.context.preferences.addons[PACKAGE].preferences
    preferences.program = f"{FOLDER}/missing"
    yield from press("bake")
    assert "cannot run" in errors() and "preferences" in errors(), errors()
    preferences.program = PROGRAM
    Path(FOLDER, "project.json").write_text('{"spacng": 2}')
    bpy.context.scene.coverbake_config = "//project.json"
    yield from press("bake")
    assert "spacng" in errors() and "the keys here are" in errors(), errors()
    Path(FOLDER, "project.json").write_text('// The project\'s own.\n{"spacing": 1}')


def a_bake_returns_at_once() -> Story:
    bpy.ops.coverbake.bake()
    assert session.process and not session.covers and not bpy.ops.coverbake.bake.poll()
    yield from until(lambda: not session.task)
    assert not session.problems, session.problems
    assert session.covers["human"].lines and len(bpy.data.objects) == 3
    yield from press("explain", (-6, -6, 0))
    assert "open ground" in session.note, session.note


def corrections_follow_the_wall() -> Story:
    wall = bpy.data.objects["Wall"]
    places = (to_blender(p["position"]) for p in session.covers["human"].points if p["object"] == "Wall")
    south = sorted((place for place in places if place.y < -0.5), key=lambda place: float(place.x))
    removed, pinned, tagged = south[0], south[len(south) // 2], south[-1]
    pinned_id = point_at(pinned)["id"]
    yield from press("place", (0.3, 0.9, 0))
    assert "manual" in point_at(Vector((0.3, 0.6, 0)), 0.1)["tags"]
    yield from press("undo_correction")
    yield from press("remove", removed)
    yield from press("undo_correction")
    assert point_at(removed) and not saved("overrides")
    yield from press("remove", removed)
    yield from press("pin", pinned)
    bpy.context.scene.coverbake_tag = "hero"
    yield from press("tag", tagged)
    assert len(saved("overrides")) == 2

    before = wall.matrix_world.copy()
    wall.location += Vector((-1.3, 0.7, 0))
    wall.rotation_euler.z = math.radians(25)
    wall.coverbake_surface, wall.coverbake_health = "wood", 80
    bpy.context.view_layer.update()
    assert session.edited_at is not None
    yield from press("bake")
    motion = wall.matrix_world @ before.inverted()
    assert not session.problems, session.problems
    assert not point_at(motion @ removed, 0.4)
    assert point_at(motion @ pinned)["id"] == pinned_id
    hero = point_at(motion @ tagged)
    assert "hero" in hero["tags"] and (hero["surface"], hero["health"]) == ("wood", 80), hero


def read_screen() -> Any:
    """Blender's own screenshot can be black under Xvfb, so this reads Xvfb's screen, which is an XWD file."""
    data = Path(SCREEN[0]).read_bytes()
    width, height = struct.unpack_from(">II", data, 16)
    return numpy.frombuffer(data[-4 * width * height :], numpy.uint8).reshape(height, width, 4)[..., 2::-1] / 255


def is_drawn(kind: str) -> bool:
    return bool((numpy.linalg.norm(read_screen() - COLOURS[kind][:3], axis=-1) < 0.1).sum() > 100)


def open_cover_tab(window: Any, area: Any) -> Story:
    """The tab's place differs between versions, so this clicks its way down the sidebar's edge."""
    panel_draws: list[Any] = []
    bpy.types.COVERBAKE_PT_files.append(lambda panel, _context: panel_draws.append(panel))
    area.spaces.active.show_region_ui = True
    sidebar = next(region for region in area.regions if region.type == "UI")
    yield from until(lambda: sidebar.width > 1)
    for below in itertools.islice(itertools.cycle(range(40, 400, 20)), 200):
        if panel_draws:
            return
        place = {"x": sidebar.x + sidebar.width - 10, "y": sidebar.y + sidebar.height - below}
        for kind, value in (("MOUSEMOVE", "NOTHING"), ("LEFTMOUSE", "PRESS"), ("LEFTMOUSE", "RELEASE")):
            window.event_simulate(kind, value, **place)
            yield
        yield
    raise AssertionError("there is no Cover tab")


def an_edit_starts_a_bake_and_the_cover_is_drawn() -> Story:
    """Only a Blender with a window runs timers and draws."""
    yield from press("pin", to_blender(session.covers["human"].points[3]["position"]))
    bpy.context.scene.coverbake_follow = True
    cover = session.covers["human"]
    bpy.data.objects["Right"].location.x -= 1
    yield from until(lambda: session.covers["human"] is not cover)
    yield from press("explain")
    assert session.edited_at is None

    window = bpy.context.window_manager.windows[0]
    area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    view = area.spaces.active.region_3d
    view.view_location, view.view_distance, view.view_rotation = (2, -1, 0), 31, Quaternion((1, 0, 0), math.radians(42))
    for each in bpy.context.view_layer.objects:
        each.select_set(False)  # Its outline is orange too.
    yield from open_cover_tab(window, area)
    yield from until(lambda: all(map(is_drawn, ("low", "high", "chosen"))))
    screen = read_screen()[::-1]
    picture = bpy.data.images.new("Screenshot", screen.shape[1], screen.shape[0])
    picture.pixels.foreach_set(numpy.pad(screen, ((0, 0), (0, 0), (0, 1)), constant_values=1).astype("f").ravel())
    picture.filepath_raw, picture.file_format = SCREEN[1], "PNG"
    picture.save()


def whole_story() -> Story:
    clear_scene()
    add_box("Floor", (20, 20, 0.2), (0, 0, -0.1))
    add_box("Pillar", (1.5, 1.5, 3), (5, 4, 1.5))
    add_box("Wall", (6, 0.4, 1.1), (0, 0, 0.55))
    bpy.ops.wm.save_as_mainfile(filepath=f"{FOLDER}/level.blend")
    yield from errors_are_shown_in_place()
    yield from a_bake_returns_at_once()
    yield from corrections_follow_the_wall()
    bpy.context.scene.coverbake_corrections = "//dressed.corrections.json"
    yield from viewport.shaders_say_what_stops_sight()
    yield from viewport.the_scene_bakes_as_it_looks()
    yield from viewport.hiding_and_editing_count()
    if SCREEN:
        yield from an_edit_starts_a_bake_and_the_cover_is_drawn()
    bpy.ops.preferences.addon_disable(module=PACKAGE)
    print(f"The add-on passes in Blender {bpy.app.version_string}, {'in a window' if SCREEN else 'headless'}")


STORY = whole_story()


def step() -> Any:
    try:
        next(STORY)
    except StopIteration:
        bpy.ops.wm.quit_blender()
        return None
    except BaseException:
        bpy.ops.wm.quit_blender()
        raise
    return STEP_SECONDS


if bpy.app.background:
    for _ in STORY:
        session.advance()
        time.sleep(STEP_SECONDS)
else:
    bpy.context.preferences.view.show_splash = False
    bpy.context.preferences.system.viewport_aa = "OFF"  # Smoothing is most of the work of drawing without a GPU.
    bpy.app.timers.register(step, first_interval=1)

"""Runs in Blender, with the installed add-on: presses its buttons as a designer would. See tools/optional/blender-addon.

The arguments are the program, a folder to work in, and, with a window, a file for a screenshot.
"""

import json
import math
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import bpy
from coverbake.cover import to_blender
from coverbake.overlay import COLOURS
from coverbake.session import POLL_SECONDS, session
from mathutils import Quaternion, Vector

PROGRAM, FOLDER, *SCREENSHOT = sys.argv[sys.argv.index("--") + 1 :]
PATIENCE_SECONDS = 120
COVER_TAB = (10, 162)  # The pixels from the top right of the sidebar to its fourth tab.
# A story yields whenever it must wait, so that Blender's own timers and redraws run in between.
Story = Iterator[None]


def until(condition: Callable[[], Any]) -> Story:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        yield


def pause() -> Story:
    """Waits for a few turns of Blender's loop, in which it handles events and draws."""
    for _ in range(10):
        yield


def press(button: str, at: Any = None) -> Story:
    if at is not None:
        bpy.context.scene.cursor.location = at
    getattr(bpy.ops.coverbake, button)()
    yield from until(lambda: not session.task)


def add_box(name: str, size: Any, location: Any) -> Any:
    bpy.ops.mesh.primitive_cube_add(size=1, location=location)
    box = bpy.context.view_layer.objects.active
    box.name, box.scale = name, size
    return box


def point_at(place: Any, metres: float = 0.25) -> Any:
    near = [p for p in session.covers["human"].points if (to_blender(p["position"]) - place).length < metres]
    return near[0] if near else None


def errors() -> str:
    return " ".join(f"{problem.message} {problem.help}" for problem in session.problems if problem.is_error)


def errors_are_shown_in_place() -> Story:
    preferences = bpy.context.preferences.addons["coverbake"].preferences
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
    assert point_at(removed) and not Path(FOLDER, "level.corrections.json").exists()
    yield from press("remove", removed)
    yield from press("pin", pinned)
    bpy.context.scene.coverbake_tag = "hero"
    yield from press("tag", tagged)
    assert len(json.loads(Path(FOLDER, "level.corrections.json").read_text())["overrides"]) == 2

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


def an_edit_starts_a_bake_and_the_cover_is_drawn() -> Story:
    """Only a Blender with a window runs timers and draws."""
    bpy.context.scene.coverbake_follow = True
    cover = session.covers["human"]
    bpy.data.objects["Pillar"].location.x -= 1
    yield from until(lambda: session.covers["human"] is not cover)
    yield from press("explain", to_blender(session.covers["human"].points[3]["position"]))
    assert session.edited_at is None

    window = bpy.context.window_manager.windows[0]
    area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    space = area.spaces.active
    space.show_region_ui = True
    space.region_3d.view_location, space.region_3d.view_distance = (1.5, 1.5, 0.5), 15
    space.region_3d.view_rotation = Quaternion((1, 0, 0), math.radians(52))
    bpy.data.objects["Wall"].select_set(False)  # Its outline is orange too.
    yield from pause()
    sidebar = next(region for region in area.regions if region.type == "UI")
    place = {"x": sidebar.x + sidebar.width - COVER_TAB[0], "y": sidebar.y + sidebar.height - COVER_TAB[1]}
    panel_draws: list[Any] = []
    bpy.types.COVERBAKE_PT_files.append(lambda panel, _context: panel_draws.append(panel))
    for kind, value in (("MOUSEMOVE", "NOTHING"), ("LEFTMOUSE", "PRESS"), ("LEFTMOUSE", "RELEASE")):
        window.event_simulate(kind, value, **place)
    yield from until(lambda: panel_draws)
    yield from pause()
    with bpy.context.temp_override(window=window, area=area):
        bpy.ops.screen.screenshot_area(filepath=SCREENSHOT[0])
    pixels = bpy.data.images.load(SCREENSHOT[0]).pixels[:]
    for kind in ("low", "high", "fixed"):
        count = sum(math.dist(pixels[i : i + 3], COLOURS[kind][:3]) < 0.1 for i in range(0, len(pixels), 4))
        assert count > 100, (kind, count)


def whole_story() -> Story:
    for leftover in list(bpy.data.objects):
        bpy.data.objects.remove(leftover)
    add_box("Floor", (20, 20, 0.2), (0, 0, -0.1))
    add_box("Pillar", (1.5, 1.5, 3), (5, 4, 1.5))
    add_box("Wall", (6, 0.4, 1.1), (0, 0, 0.55))
    bpy.ops.wm.save_as_mainfile(filepath=f"{FOLDER}/level.blend")
    yield from errors_are_shown_in_place()
    yield from a_bake_returns_at_once()
    yield from corrections_follow_the_wall()
    if SCREENSHOT:
        yield from an_edit_starts_a_bake_and_the_cover_is_drawn()
    bpy.ops.preferences.addon_disable(module="coverbake")
    print("The add-on passes")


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
    return POLL_SECONDS


if bpy.app.background:
    for _ in STORY:
        session.advance()
        time.sleep(POLL_SECONDS)
else:
    bpy.context.preferences.view.show_splash = False
    bpy.context.preferences.system.viewport_aa = "OFF"  # Smoothing is most of the work of drawing without a GPU.
    bpy.app.timers.register(step, first_interval=1)

// The mouse, the keyboard and the panel's controls.

/** The pointer may move this far, and still be clicking. */
const kClickPixels = 4;

/** The tool that the next click uses: "threat", "npc", or "" to select. */
function currentTool() {
  return byId("canvas").dataset.tool || "";
}

/** @param {string} tool Choosing the current one again puts it down. */
function chooseTool(tool) {
  const chosen = kServed && tool !== currentTool() ? tool : "";
  byId("canvas").dataset.tool = chosen;
  for (const name of ["threat", "npc"]) byId(`tool-${name}`).setAttribute("aria-pressed", String(name === chosen));
}

/** @param {Viewer} viewer @param {Pixel} pixel @param {boolean} another Add a threat, rather than move the one. */
function click(viewer, pixel, another) {
  if (!currentTool()) return viewer.pick(pickAt(viewer, pixel));
  const place = groundAt(viewer, pixel);
  if (!place) return;
  const { duel } = viewer;
  if (currentTool() === "threat" && duel.threats.length === 0) viewer.filter.colourBy("safety");
  if (currentTool() === "npc") duel.npc = place;
  else duel.threats = another ? [...duel.threats, place] : [place];
  if (!another) chooseTool("");
  viewer.askDuel();
}

/**
 * A click can open the card under the pointer, where it would take the second half of a double-click. So the card lets
 * clicks through until the pointer moves away.
 * @param {MouseEvent} clicked
 */
function letSecondClickThrough(clicked) {
  const { style } = byId("card");
  style.pointerEvents = "none";
  window.onpointermove = ({ clientX, clientY }) => {
    if (Math.hypot(clientX - clicked.clientX, clientY - clicked.clientY) > kClickPixels) style.pointerEvents = "";
  };
}

/**
 * Returns the threat or NPC under the pointer, with the offset of its feet, which a drag keeps so that it never jumps.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 */
function grabFigure(viewer, pixel) {
  const { duel: { threats, npc }, renderer: { rig } } = viewer;
  const handles = (/** @type {Vec} */ feet) => [0, 0.4, 0.8, 1.2, 1.6].map((height) =>
    ({ place: feet.clone().add(upBy(height)), metres: kHuman.radius, pixels: kPickPixels }));
  const feet = nearestTo(viewer, pixel, npc ? [...threats, npc] : threats, handles);
  return feet && { feet, right: rig.toPixel(feet).x - pixel.x, down: rig.toPixel(feet).y - pixel.y };
}

/** @param {Viewer} viewer */
function bindPointer(viewer) {
  const kPixelsPerLine = 40;
  const kZoomPerPixel = 0.0015;
  const { renderer } = viewer;
  const { canvas, rig } = renderer;
  const pixelOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
  /** @type {{last: Pixel, moved: boolean, figure?: ReturnType<typeof grabFigure>} | null} */
  let drag = null;

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    const last = pixelOf(event);
    drag = { last, moved: false, figure: event.button === 0 ? grabFigure(viewer, last) : undefined };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!drag) return;
    const [right, down] = [event.offsetX - drag.last.x, event.offsetY - drag.last.y];
    if (!drag.moved && Math.hypot(right, down) < kClickPixels) return;
    const { last, figure } = Object.assign(drag, { last: pixelOf(event), moved: true });
    if (figure) {
      const { feet } = figure;
      feet.copy(draggedGround(viewer, { x: last.x + figure.right, y: last.y + figure.down }, feet) || feet);
      viewer.askDuel();
    } else if (rig.top || event.buttons !== 1 || event.shiftKey) {
      rig.pan(right, down);
    } else {
      rig.turn(right, down);
    }
    renderer.redraw();
  };
  canvas.onpointerup = (event) => {
    if (drag && !drag.moved && event.button === 0) {
      click(viewer, pixelOf(event), event.shiftKey);
      letSecondClickThrough(event);
    }
    drag = null;
  };
  canvas.onpointercancel = () => (drag = null);
  canvas.ondblclick = (event) => {
    // A point's plate and arrows may have only sky behind them, so what was picked comes before the surface.
    const target = pickAt(viewer, pixelOf(event));
    if (target) rig.approach(target.place);
    renderer.redraw();
  };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : kPixelsPerLine);
    const hit = surfaceAt(viewer, pixelOf(event));
    rig.zoom(Math.exp(pixels * kZoomPerPixel), hit ? hit.place : undefined);
    renderer.redraw();
  }, { passive: false });
}

/** @param {Viewer} viewer */
function bindKeys(viewer) {
  const kPanPixels = 40;
  const kSliceStepMetres = 0.5;
  const { renderer } = viewer;
  const { rig } = renderer;
  const sliceBy = (/** @type {number} */ step) => viewer.setSlice(Math.min(renderer.slice, rig.bounds.max.y) + step);
  /** @type {Record<string, () => void>} */
  const keys = {
    w: () => rig.pan(0, kPanPixels),
    a: () => rig.pan(kPanPixels, 0),
    s: () => rig.pan(0, -kPanPixels),
    d: () => rig.pan(-kPanPixels, 0),
    v: () => (rig.top = !rig.top),
    f: () => (viewer.picked ? rig.approach(viewer.picked.place) : viewer.frame()),
    t: () => chooseTool("threat"),
    n: () => chooseTool("npc"),
    p: () => byId("play").click(),
    "[": () => sliceBy(-kSliceStepMetres),
    "]": () => sliceBy(kSliceStepMetres),
    escape: () => (currentTool() ? chooseTool("") : viewer.pick(null)),
  };
  window.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const { target, ctrlKey, metaKey, altKey } = event;
    const key = event.key.toLowerCase();
    if (target instanceof HTMLInputElement && ["text", "search"].includes(target.type)) {
      if (key === "escape") target.blur();
      return;
    }
    const undo = key === "z" && !event.shiftKey ? () => byId("undo").click() : undefined;
    const action = ctrlKey || metaKey ? undo : altKey ? undefined : keys[key];
    if (!action) return;
    // A list that has the focus would otherwise also jump to the entry that starts with this letter.
    event.preventDefault();
    action();
    renderer.redraw();
  };
}

/** @param {Viewer} viewer */
function bindControls(viewer) {
  const { renderer, duel, filter } = viewer;
  /** @param {string} id @param {string} type @param {(control: HTMLInputElement) => unknown} action */
  const on = (id, type, action) => byId(id).addEventListener(type, ({ target }) => {
    action(/** @type {HTMLInputElement} */ (target));
    renderer.redraw();
  });

  on("view-orbit", "click", () => (renderer.rig.top = false));
  on("view-top", "click", () => (renderer.rig.top = true));
  on("view-fit", "click", () => viewer.frame());
  on("slice", "input", ({ value }) => viewer.setSlice(Number(value)));
  on("layers", "change", ({ value, checked }) => {
    viewer.layers[checked ? "add" : "delete"](value);
    if (value === "rejected" && checked) filter.colourBy("verdict");
    if (value === "classes") viewer.buildLevel();
    viewer.refresh();
  });
  on("far-metres", "input", ({ value }) => Object.assign(viewer, { farMetres: Number(value) }).refresh());
  on("search", "input", ({ value }) => {
    filter.search = value;
    viewer.refreshPoints();
  });
  on("show-all", "click", () => {
    filter.showAll();
    viewer.refresh();
  });
  on("body", "change", () => {
    const body = viewer.scene.bodies[/** @type {HTMLSelectElement} */ (byId("body")).selectedIndex];
    viewer.chooseBody(body ? body.name : null);
  });

  on("tool-threat", "click", () => chooseTool("threat"));
  on("tool-npc", "click", () => chooseTool("npc"));
  on("tool-clear", "click", () => Object.assign(duel, { threats: [], npc: null }) && viewer.askDuel());
  on("tactic", "change", ({ value }) => Object.assign(duel, { tactic: value }) && viewer.askDuel());
  on("undo", "click", () => save("undo"));
}

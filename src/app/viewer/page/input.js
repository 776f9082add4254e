// The mouse, the keyboard and the panel's controls.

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
  if (!currentTool()) return selectAt(viewer, pixel);
  const place = groundAt(viewer, pixel);
  if (!place) return;
  const { duel } = viewer;
  if (currentTool() === "threat" && duel.threats.length === 0) viewer.colouring = "safety";
  if (currentTool() === "npc") duel.npc = place;
  else duel.threats = another ? [...duel.threats, place] : [place];
  if (!another) chooseTool("");
  viewer.askDuel();
}

/** @param {Viewer} viewer */
function bindPointer(viewer) {
  const kClickPixels = 4;
  const { renderer, duel } = viewer;
  const { canvas, rig } = renderer;
  const pixelOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
  /**
   * `figure` is the feet of the threat or NPC being dragged.
   * @type {{last: Pixel, moved: boolean, figure?: Vec} | null}
   */
  let drag = null;

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    const figures = event.button !== 0 ? [] : duel.npc ? [...duel.threats, duel.npc] : duel.threats;
    const handles = (/** @type {Vec} */ feet) => [0, 0.5, 1, 1.5].map((height) => feet.clone().add(upBy(height)));
    drag = { last: pixelOf(event), moved: false, figure: nearestTo(viewer, pixelOf(event), figures, handles) };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!drag) return;
    const [right, down] = [event.offsetX - drag.last.x, event.offsetY - drag.last.y];
    if (!drag.moved && Math.hypot(right, down) < kClickPixels) return;
    Object.assign(drag, { last: pixelOf(event), moved: true });
    if (drag.figure) {
      drag.figure.copy(groundAt(viewer, drag.last) || drag.figure);
      viewer.askDuel();
    } else if (rig.top || event.buttons !== 1 || event.shiftKey) {
      rig.pan(right, down);
    } else {
      rig.turn(right, down);
    }
    renderer.redraw();
  };
  canvas.onpointerup = (event) => {
    if (drag && !drag.moved && event.button === 0) click(viewer, pixelOf(event), event.shiftKey);
    drag = null;
  };
  canvas.onpointercancel = () => (drag = null);
  canvas.ondblclick = (event) => {
    const hit = surfaceAt(viewer, pixelOf(event));
    if (hit) rig.approach(hit.place);
    renderer.redraw();
  };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    const hit = surfaceAt(viewer, pixelOf(event));
    rig.zoom(Math.exp(pixels * 0.0015), hit ? hit.place : undefined);
    renderer.redraw();
  }, { passive: false });
}

/** @param {Viewer} viewer */
function bindKeys(viewer) {
  const kPanPixels = 40;
  const kSliceStep = 0.5;
  const { renderer } = viewer;
  const { rig } = renderer;
  const sliceBy = (/** @type {number} */ step) => {
    const height = Math.min(renderer.slice, rig.bounds.max.y) + step;
    renderer.slice = height > rig.bounds.max.y ? Infinity : height;
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    w: () => rig.pan(0, kPanPixels),
    a: () => rig.pan(kPanPixels, 0),
    s: () => rig.pan(0, -kPanPixels),
    d: () => rig.pan(-kPanPixels, 0),
    v: () => (rig.top = !rig.top),
    f: () => (viewer.selected ? rig.approach(viewer.selected.place) : viewer.frame()),
    t: () => chooseTool("threat"),
    n: () => chooseTool("npc"),
    "[": () => sliceBy(-kSliceStep),
    "]": () => sliceBy(kSliceStep),
    escape: () => (currentTool() ? chooseTool("") : viewer.select(null)),
  };
  window.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const action = keys[event.key.toLowerCase()];
    if (!action || event.target === byId("search") || event.ctrlKey || event.metaKey || event.altKey) return;
    action();
    renderer.redraw();
  };
}

/** @param {Viewer} viewer */
function bindControls(viewer) {
  const { renderer, duel } = viewer;
  /** @param {string} id @param {string} type @param {(control: HTMLInputElement) => unknown} action */
  const on = (id, type, action) => byId(id).addEventListener(type, ({ target }) => {
    action(/** @type {HTMLInputElement} */ (target));
    renderer.redraw();
  });

  on("view-orbit", "click", () => (renderer.rig.top = false));
  on("view-top", "click", () => (renderer.rig.top = true));
  on("view-fit", "click", () => viewer.frame());
  on("slice", "input", ({ value, max }) => (renderer.slice = Number(value) < Number(max) ? Number(value) : Infinity));
  on("layers", "change", ({ value, checked }) => {
    viewer.layers[checked ? "add" : "delete"](value);
    if (value === "rejected" && checked) viewer.colouring = "verdict";
    viewer.refresh();
  });
  on("far-metres", "input", ({ value }) => Object.assign(viewer, { farMetres: Number(value) }).refreshExposure());
  on("search", "input", ({ value }) => Object.assign(viewer, { search: value }).refreshPoints());
  on("body", "change", () => viewer.chooseBody(/** @type {HTMLSelectElement} */ (byId("body")).selectedIndex));

  on("tool-threat", "click", () => chooseTool("threat"));
  on("tool-npc", "click", () => chooseTool("npc"));
  on("tool-clear", "click", () => Object.assign(duel, { threats: [], npc: null }) && viewer.askDuel());
  on("tactic", "change", ({ value }) => Object.assign(duel, { tactic: value }) && viewer.askDuel());
}

// Keeps the view in the address after the #, so that a reload or a link to a colleague opens on the same sight.

/** @param {Viewer} viewer */
function writeAddress({ renderer: { rig, slice }, layers, colouring, selected, duel, body }) {
  const angles = [rig.yaw, rig.pitch, rig.distance].map((value) => value.toFixed(2));
  const parts = [`view=${coordinates(rig.target, 2)},${angles}`, `layers=${[...layers]}`, `colour=${colouring}`];
  parts.push(`slice=${Number.isFinite(slice) ? slice.toFixed(2) : "off"}`);
  if (rig.top) parts.push("top");
  if (body > 0) parts.push(`body=${body}`);
  if (selected && selected.id) parts.push(`point=${selected.id}`);
  for (const feet of duel.threats) parts.push(`threat=${coordinates(feet, 2)}`);
  if (duel.npc) parts.push(`npc=${coordinates(duel.npc, 2)}`);
  const hash = `#${parts.join("&")}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/**
 * Builds the first view. What the address does not say, or says badly, takes its default.
 * @param {Viewer} viewer
 */
function openAddress(viewer) {
  const { renderer, duel } = viewer;
  const address = new URLSearchParams(location.hash.slice(1));
  /**
   * Each value of a key that is `count` numbers.
   * @param {string} key
   * @param {number} count
   */
  const numbers = (key, count) => address.getAll(key).map((text) => text.split(",").map(Number))
    .filter((list) => list.length === count && list.every((value) => Math.abs(value) <= 1e6));

  const layers = address.get("layers");
  if (layers !== null) viewer.layers = new Set(layers.split(","));
  if (kServed) duel.threats = numbers("threat", 3).map(toVector);
  if (kServed) duel.npc = numbers("npc", 3).map(toVector)[0] || null;
  viewer.colouring = address.get("colour") || (duel.threats.length > 0 ? "safety" : viewer.colouring);
  const [[slice] = [Infinity]] = numbers("slice", 1);
  renderer.slice = address.has("slice") ? slice : indoorSlice(viewer.level, viewer.points);
  renderer.rig.top = address.has("top");
  viewer.buildLevel();
  viewer.chooseBody(Number(address.get("body")));

  const point = viewer.points.find(({ id }) => id === address.get("point"));
  const [view] = numbers("view", 6);
  viewer.selectPoint(point);
  viewer.frame();
  if (view && view[5] > 0)
    Object.assign(renderer.rig, { target: toVector(view), yaw: view[3], pitch: view[4], distance: view[5] });
  else if (point) renderer.rig.approach(point.position);
}

// Keeps the state of the page in the address after the #, so that a reload or a link opens on the same view.

/** @param {Viewer} viewer */
function writeAddress({ renderer: { rig, slice }, scene, layers, filter, picked, duel, farMetres, time }) {
  const angles = [rig.yaw, rig.pitch, rig.distance].map((value) => value.toFixed(2));
  /** @type {string[]} */
  const parts = [];
  /** @param {string} key @param {unknown} value Commas and slashes are safe here, and read better unescaped. */
  const add = (key, value) =>
    parts.push(`${key}=${encodeURIComponent(String(value)).replace(/%2[CF]/g, decodeURIComponent)}`);

  add("view", [...coordinates(rig.target, 2), ...angles]);
  add("layers", [...layers]);
  add("colour", filter.colouring);
  add("slice", Number.isFinite(slice) ? slice.toFixed(2) : "off");
  if (rig.top) parts.push("top");
  if (filter.bodyName) add("body", filter.bodyName);
  if (scene.bodies.length > 1) add("bodies", filter.allBodies ? "all" : "one");
  for (const name of filter.hidden) add("hide", name);
  if (filter.search) add("find", filter.search);
  if (layers.has("exposure")) add("far", farMetres);
  if (picked && picked.point) add("point", picked.point.id);
  else if (picked) add("at", coordinates(picked.place));
  for (const [key, name] of Object.entries((picked && picked.mesh) || {})) add(key, name);
  for (const feet of duel.threats) add("threat", coordinates(feet, 2));
  if (duel.npc) add("npc", coordinates(duel.npc, 2));
  if (kServed) add("tactic", duel.tactic);
  if (scene.timeline && time < asTime(scene.timeline.seconds)) add("time", timeText(time));
  const hash = `#${parts.join("&")}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/**
 * Returns each value of a key that is `count` sensible numbers.
 * @param {URLSearchParams} address
 * @param {string} key
 * @param {number} count
 */
function numbersIn(address, key, count) {
  return address.getAll(key).map((text) => text.split(",").map(Number))
    .filter((list) => list.length === count && list.every((value) => Math.abs(value) <= kFarMetres));
}

/** @param {Viewer} viewer @param {URLSearchParams} address */
function openFilter({ filter, scene, duel }, address) {
  const body = address.get("body") || "";
  // A link from release 1.0 gives the body's index.
  const chosen = scene.bodies.find(({ name }) => name === body) || scene.bodies[Number(body)];
  filter.bodyName = body && chosen ? chosen.name : "";
  filter.colourBy(address.get("colour") || (duel.threats.length > 0 ? "safety" : filter.colouring));
  if (address.has("bodies")) filter.allBodies = address.get("bodies") === "all";
  filter.hidden = new Set(address.getAll("hide"));
  filter.search = address.get("find") || "";
}

/** @param {Duel} duel @param {URLSearchParams} address */
function openDuel(duel, address) {
  duel.threats = numbersIn(address, "threat", 3).map(toVector);
  duel.npc = numbersIn(address, "npc", 3).map(toVector)[0] || null;
  const tactics = [...byId("tactic").querySelectorAll("option")].map(({ value }) => value);
  duel.tactic = tactics.find((tactic) => tactic === address.get("tactic")) || duel.tactic;
}

/**
 * Builds the first view. Whatever the address leaves out, or gives badly, takes its default.
 * @param {Viewer} viewer
 */
function openAddress(viewer) {
  const { renderer: { rig } } = viewer;
  const address = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key @param {number} otherwise */
  const number = (key, otherwise) => (numbersIn(address, key, 1)[0] || [otherwise])[0];

  const layers = address.get("layers");
  if (layers !== null) viewer.layers = new Set(layers.split(","));
  if (kServed) openDuel(viewer.duel, address);
  openFilter(viewer, address);
  viewer.farMetres = Math.max(number("far", viewer.farMetres), 1);
  viewer.time = asTime(Math.min(Math.max(number("time", viewer.time), 0), viewer.time));
  rig.top = address.has("top");
  viewer.buildLevel();
  viewer.buildBody();
  viewer.setSlice(address.has("slice") ? number("slice", Infinity) : indoorSlice(viewer.level, viewer.points));

  const [at] = numbersIn(address, "at", 3);
  const [object, material, kind] = ["object", "material", "kind"].map((key) => address.get(key) || "");
  if (at) viewer.pick(pickPlace(viewer, toVector(at), address.has("object") ? { object, material, kind } : undefined));
  else viewer.pickPoint(viewer.points.find(({ id }) => id === address.get("point")));
  viewer.frameFirst();
  const [view] = numbersIn(address, "view", 6);
  if (view && view[5] > 0)
    Object.assign(rig, { target: toVector(view), yaw: view[3], pitch: view[4], distance: view[5] });
  else if (viewer.picked) rig.approach(viewer.picked.place);
}

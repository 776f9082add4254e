// The card that describes what was clicked: a point, a rejected candidate or a place.

/** @param {[string, string][]} facts Those with an empty value are left out. */
function factList(facts) {
  const rows = facts.filter(([, value]) => value !== "");
  return element("dl", {}, ...rows.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

const metres = (/** @type {number} */ value) => `${value.toFixed(2)} m`;
const percent = (/** @type {number} */ fraction) => `${Math.round(100 * fraction)}%`;

/**
 * The bake stops measuring at a cap, so a length at the cap is only a lower bound.
 * @param {number} value
 * @param {number} cap
 */
function cappedMetres(value, cap) {
  const kRoundingMetres = 0.011;
  return value >= cap - kRoundingMetres ? `${Number(value.toFixed(2))} m or more` : metres(value);
}

/** @param {Viewer} viewer @param {string} id */
function describeLine(viewer, id) {
  /** @type {Record<string, string>} */
  const kEnds = { open: "is open", height: "changes height", inner: "meets an inside corner", ledge: "is at a ledge" };
  const line = viewer.lines.find((each) => each.id === id);
  if (!line) return "";
  const { vertices, ends } = line;
  const corners = ends.length === 0 ? [...vertices, vertices[0]] : vertices;
  const length = corners.slice(1).reduce((sum, corner, index) => sum + corner.distanceTo(corners[index]), 0);
  if (ends.length === 0) return `a ring ${metres(length)} round`;
  return `${metres(length)}; its left end ${kEnds[ends[0]]}, and its right end ${kEnds[ends[1]]}`;
}

/** @param {Viewer} viewer @param {CoverPoint} point */
function pointCard(viewer, point) {
  const { id, type, position, body, arc } = point;
  const openness = ["left", "right", "standing", "crouched"].map((pose, i) => `${pose} ${percent(point.openness[i])}`);
  /** @param {number} degrees */
  const bearing = (degrees) => `${Math.abs(Math.round(degrees))}° ${degrees < 0 ? "right" : "left"}`;
  const facts = factList([
    ["change", point.changed ? point.changed.what : point.change === "same" ? "" : point.change],
    ["safety", point.safety === "not judged" ? "" : point.safety],
    ["object", point.object],
    ["material", point.material],
    ["surface", point.surface],
    ["height", cappedMetres(point.height, body.heightCap)],
    ["width", point.width ? cappedMetres(point.width, body.widthCap) : ""],
    ["thickness", cappedMetres(point.thickness, body.thicknessCap)],
    ["shelter", point.shelter ? percent(point.shelter) : ""],
    ["hides from", arc[1] > arc[0] ? `${bearing(arc[1])} to ${bearing(arc[0])}` : ""],
    ["protection", percent(point.protection)],
    ["health", Number.isFinite(point.health) ? String(Number(point.health.toFixed(1))) : "indestructible"],
    ["fires", point.muzzles.map(({ side }) => side).join(", ") || "no way"],
    ["actions", point.actions.map(inWords).join(", ")],
    ["tags", point.tags.join(", ")],
    ["line", describeLine(viewer, point.line)],
    ["openness", openness.join(", ")],
    ["drop", point.drop ? metres(point.drop) : ""],
    ["favour", point.favour ? point.favour.toFixed(2) : ""],
    ["body", body.name],
    ["position", coordinates(position, 2).join(", ")],
    ["island", String(point.island)],
    ["id", id],
  ]);
  const controls = pointControls(viewer, point);
  // Buttons go first, where they need no scrolling. Commands to copy are long, and go last.
  const parts = canSave(viewer.scene) ? [...controls, facts] : [facts, ...controls];
  return [element("h2", {}, `${type[0].toUpperCase()}${type.slice(1)} cover`), ...parts];
}

/** @param {Candidate} candidate @param {RejectedPack} pack @returns {[string, string][]} */
function rejectionFacts({ row, reason }, { candidates, verdicts }) {
  const { failed, measure, unit, remedy } = verdicts.filter(({ code }) => code === reason)[0];
  /** @param {number} hundredths */
  const amount = (hundredths) => (unit === "%" ? `${hundredths}%` : `${(hundredths / 100).toFixed(2)} ${unit}`);
  return [
    ["why", failed],
    ["by", candidates.object[row]],
    ["measured", measure && `${amount(candidates.measured[row])}: ${measure}`],
    ["limit", measure && amount(candidates.limit[row])],
    ["to keep it", remedy.split("NAME").join(candidates.body[row])],
  ];
}

/**
 * A page without a server gives the reason from what it holds: the points, the rejected candidates and the navmesh.
 * @param {Viewer} viewer
 * @param {Vec} place
 * @returns {[string, string][]}
 */
function reasonOffline(viewer, place) {
  const { body, navmesh } = viewer;
  const reach = kBesideRadii * body.radius;
  const point = nearestWithin(viewer.points.filter((each) => each.body === body), place, reach);
  if (point) return [["why", `a point stands ${metres(point.position.distanceTo(place))} away`]];
  const pack = viewer.scene.rejected && viewer.pack("rejected");
  const candidates = pack ? readCandidates(pack, body.name).filter(({ reason }) => reason !== "open_space") : [];
  const candidate = nearestWithin(candidates, place, reach);
  if (candidate && pack) return rejectionFacts(candidate, pack);
  if (navmesh.bounds.isEmpty()) return [];
  const ground = navmesh.cast(new THREE.Ray(place.clone().add(upBy(body.height / 2)), upBy(-1)));
  if (!ground || ground.distance > body.height) return [["why", `the place has no navmesh for ${body.name}`]];
  return pack ? [["why", "this is open ground, with nothing beside it that is tall enough to hide behind"]] : [];
}

/**
 * Returns a list that fills itself when the server has answered, as `coverbake explain` would.
 * @param {Viewer} viewer
 * @param {Vec} place
 */
function reasonServed(viewer, place) {
  const holder = element("div", {}, factList([["why", "working it out…"]]));
  const show = (/** @type {{answer: string, help?: string}} */ { answer, help }) =>
    holder.replaceChildren(factList([["why", answer], ["help", help || ""]]));
  const query = new URLSearchParams({ at: String(coordinates(place)), body: viewer.body.name });
  ask(`explain?${query}`).then(show, ({ message }) => show({ answer: message }));
  return holder;
}

/** @param {Viewer} viewer @param {Picked} picked @returns {[string, string][]} */
function meshFacts({ scene: { level } }, { row, mesh }) {
  if (row === undefined || !level.object) return mesh ? [["object", `${mesh.object}, which is not there now`]] : [];
  return [
    ["object", level.object[row]],
    ["material", level.material[row]],
    ["taken for", `${inWords(level.surface[row])}, which ${kMeshKinds[level.kind[row]]}`],
    ["because", level.why[row]],
  ];
}

/** @param {Viewer} viewer @param {Picked} picked */
function placeCard(viewer, picked) {
  const { place, candidate, row } = picked;
  const { scene, packs: { rejected } } = viewer;
  const reason = candidate && rejected ? factList(rejectionFacts(candidate, rejected))
    : kServed && scene.rejected ? reasonServed(viewer, place) : factList(reasonOffline(viewer, place));
  const idleRules = scene.idleRules.map((reach) => element("li", {}, `The rule for ${reach} matches nothing.`));
  // The reason comes after the controls, so that they stay still when the server's answer arrives.
  const controls = [...placeControls(viewer, place), ...(row === undefined ? [] : overruleControls(scene, row))];
  return [
    element("h2", {}, candidate ? `Rejected: ${inWords(candidate.reason)}` : "Place"),
    factList([...meshFacts(viewer, picked), ["position", coordinates(place, 2).join(", ")]]),
    ...(canSave(scene) ? [...controls, reason] : [reason, ...controls]),
    ...(row !== undefined && idleRules.length > 0 ? [element("ul", { id: "idle-rules" }, ...idleRules)] : []),
  ];
}

/** @param {Viewer} viewer */
function showCard(viewer) {
  const { picked } = viewer;
  if (!picked) return fill("card", []);
  const close = element("button", { className: "close", title: "Close", onclick: () => viewer.pick(null) }, "×");
  fill("card", [close, ...(picked.point ? pointCard(viewer, picked.point) : placeCard(viewer, picked))]);
}

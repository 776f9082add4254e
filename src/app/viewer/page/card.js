// The card that describes what was clicked, and offers the config lines that would correct it.

/** @param {[string, string][]} facts Those with an empty value are left out. */
function factList(facts) {
  const rows = facts.filter(([, value]) => value !== "");
  return element("dl", {}, ...rows.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

/** @param {string} title @param {string} text */
function snippet(title, text) {
  const code = element("code", {}, text);
  const copy = element("button", {}, "Copy");
  copy.onclick = async () => {
    // If the browser will not copy, the text is at least selected.
    /** @type {Selection} */ (getSelection()).selectAllChildren(code);
    copy.textContent = await navigator.clipboard.writeText(text).then(() => "Copied", () => "Press Ctrl-C");
  };
  return element("div", { className: "snippet" }, element("h3", {}, title, copy), code);
}

/** @param {string} list @param {Record<string, unknown>} entry */
function configLine(list, entry) {
  /** @param {unknown} value */
  const text = (value) => (Array.isArray(value) ? `[${value.join(", ")}]` : JSON.stringify(value));
  return `"${list}": [{ ${Object.entries(entry).map(([key, value]) => `"${key}": ${text(value)}`).join(", ")} }]`;
}

/** @param {Vec} place */
function explainSnippet(place) {
  return snippet("Ask why", `coverbake explain LEVEL --at ${coordinates(place, 2)}`);
}

const metres = (/** @type {number} */ value) => `${value.toFixed(2)} m`;
const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/** @param {CoverPoint} point */
function pointCard(point) {
  const { id, position, facing, body } = point;
  const openness = ["left", "right", "standing", "crouched"].map((pose, i) => `${pose} ${percent(point.openness[i])}`);
  const pin = { id, position: coordinates(position), facing: coordinates(facing, 5), body: body.name };
  const fixed = point.tags.includes("manual") || point.tags.includes("pinned");
  const facts = factList([
    ["change", point.changed ? point.changed.what : point.change === "same" ? "" : point.change],
    ["safety", point.safety === "out of range" ? "" : point.safety],
    ["object", point.object],
    ["material", point.material],
    ["surface", point.surface],
    ["height", metres(point.height)],
    ["thickness", metres(point.thickness)],
    ["protection", percent(point.protection)],
    ["health", Number.isFinite(point.health) ? String(Number(point.health.toFixed(1))) : "indestructible"],
    ["fires", point.muzzles.map(({ side }) => side).join(", ") || "no way"],
    ["actions", point.actions.map(inWords).join(", ")],
    ["tags", point.tags.join(", ")],
    ["openness", openness.join(", ")],
    ["drop", point.drop ? metres(point.drop) : ""],
    ["favour", point.favour ? point.favour.toFixed(2) : ""],
    ["body", body.name],
    ["position", coordinates(position, 2).join(", ")],
    ["island", String(point.island)],
    ["id", id],
  ]);
  return [
    element("h2", {}, point.type === "low" ? "Low cover" : "High cover"),
    facts,
    snippet("Remove it", configLine("overrides", { id, remove: true })),
    ...(fixed ? [] : [snippet("Pin it", configLine("points", pin))]),
  ];
}

/** @param {Candidate} candidate @param {RejectedPack} pack */
function candidateCard({ row, reason, position }, { candidates, verdicts }) {
  const { failed, measure, unit, remedy } = verdicts.filter(({ code }) => code === reason)[0];
  /** @param {number} hundredths */
  const amount = (hundredths) => (unit === "%" ? `${hundredths}%` : `${(hundredths / 100).toFixed(2)} ${unit}`);
  return [
    element("h2", {}, `Rejected: ${inWords(reason)}`),
    factList([
      ["why", failed],
      ["object", candidates.object[row]],
      ["measured", measure && `${amount(candidates.measured[row])}: ${measure}`],
      ["limit", measure && amount(candidates.limit[row])],
      ["to keep it", remedy.split("NAME").join(candidates.body[row])],
    ]),
    explainSnippet(position),
  ];
}

/** @param {Vec} place @param {[string, string][]} facts */
function placeCard(place, facts) {
  return [
    element("h2", {}, "Place"),
    factList([...facts, ["position", coordinates(place, 2).join(", ")]]),
    explainSnippet(place),
    snippet("Put a point here", configLine("points", { position: coordinates(place, 2) })),
  ];
}

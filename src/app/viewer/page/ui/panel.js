// The side panel, whose legend is also the filter.

const withCommas = (/** @type {number} */ count) => count.toLocaleString("en");

/**
 * A chip keeps room for its swatch even when it has no colour, so that a change of colouring moves nothing.
 * @param {Viewer} viewer
 * @param {string} facet
 * @param {ReturnType<typeof tally>} classes
 * @param {boolean} coloured
 */
function chips(viewer, facet, classes, coloured) {
  const { filter } = viewer;
  const title = facet === "body" ? "Show this body" : "Click to hide or show. Shift-click for only this.";
  return [...classes].map(([name, { colour, count }]) => {
    const chip = element("button", { className: "chip", title }, swatch(coloured ? colour : kColours.unused),
      element("span", {}, facet === "verdict" ? inWords(name) : name || "none"),
      element("small", {}, withCommas(count)));
    chip.setAttribute("aria-pressed", String(facet === "body" ? viewer.showsBody(name) : !filter.hides(facet, name)));
    chip.onclick = ({ shiftKey }) => {
      if (facet === "body") return viewer.chooseBody(name);
      if (shiftKey) filter.showOnly(facet, name, classes.keys());
      else filter.toggle(facet, name);
      viewer.refresh();
    };
    return chip;
  });
}

/** @param {Viewer} viewer @param {string} facet */
function facetSection(viewer, facet) {
  const checked = viewer.filter.colouring === facet;
  const radio = element("input", { type: "radio", name: "colouring", value: facet, checked });
  radio.onchange = () => {
    viewer.filter.colourBy(facet);
    viewer.refreshPoints();
  };
  return element("div", { className: "facet", id: `facet-${facet}` },
    element("label", { title: "Colour the points by this" }, radio, kFacets[facet].title),
    element("div", {}, ...chips(viewer, facet, viewer.classes(facet), checked),
      ...(facet === "verdict" ? chips(viewer, facet, viewer.reasons, true) : [])));
}

/** @param {Viewer} viewer */
function choiceRows(viewer) {
  const { status = "", choices = [] } = viewer.duel.answer || kNoAnswer;
  /** @type {Record<string, string>} */
  const reasons = {
    "none-suitable": "No point nearby is hidden, reachable and fit for this tactic.",
    "none-in-radius": "There is no cover near the NPC.",
    "start-off-navmesh": "The NPC is not on the navmesh.",
  };
  if (status && choices.length === 0) return [element("p", {}, reasons[status] || inWords(status))];
  return choices.map(({ id, score, action, terms, length }, rank) => {
    const point = viewer.points.find((each) => each.id === id);
    const title = Object.entries(terms).map(([name, part]) => `${name} ${part.toFixed(2)}`).join("\n");
    return element("button", { className: "choice", title, onclick: () => viewer.pickPoint(point) },
      element("span", {}, `${rank + 1}. ${point ? point.object : id}`),
      element("small", {}, `${length.toFixed(1)} m · ${inWords(action) || "no shot"} · ${score.toFixed(1)}`));
  });
}

/**
 * Says how many points are shown, and how many of those the slice hides.
 * @param {Viewer} viewer
 */
function showCount({ shown, scene, pointsOfBody: points, renderer: { slice } }) {
  const above = shown.filter(({ position }) => position.y > slice);
  const changes = above.filter(({ change }) => change !== "same").length;
  /** @param {string} left The kind of change that a bake of a diff lacks. */
  const countWithout = (left) => withCommas(points.filter(({ change }) => change !== left).length);
  const total = scene.difference ? `${countWithout("added")} → ${countWithout("removed")}` : withCommas(points.length);
  const part = `${withCommas(shown.length)}${scene.difference ? " shown," : " of"} `;
  fill("count", [`${shown.length < points.length ? part : ""}${total} points`]);
  fill("slice-value", [Number.isFinite(slice) ? `${slice.toFixed(1)} m` : "off"]);
  const hides = `The slice hides ${withCommas(above.length)} ${above.length === 1 ? "point" : "points"}`;
  fill("slice-hides", above.length > 0 ? [hides, changes > 0 ? `, ${withCommas(changes)} of them changed` : ""] : []);
}

/**
 * The key to the colours of the navmesh, and to those of the level while it is coloured by class.
 * @param {Viewer} viewer
 */
function levelKey({ body, scene, layers }) {
  const areas = new Set(body.navmesh.area || []);
  const entries = kAreas.filter((_, area) => area > 0 && areas.has(area)).map((area) => [String(area), kColours[area]]);
  if (layers.has("classes")) for (const [name, { colour }] of meshClasses(scene.level)) entries.push([name, colour]);
  return entries.map(([name, colour]) => element("span", {}, swatch(colour), name));
}

/** @param {Viewer} viewer */
function showPanel(viewer) {
  const { scene, layers, filter, body } = viewer;
  document.title = `${scene.title} – coverbake`;
  fill("title", [scene.title]);
  showCount(viewer);
  fill("facets", viewer.facets().map((facet) => facetSection(viewer, facet)));
  fill("choices", choiceRows(viewer));
  fill("areas", levelKey(viewer));

  for (const box of byId("layers").querySelectorAll("input")) box.checked = layers.has(box.value);
  inputById("layer-rejected").disabled = !scene.rejected || !(kServed || document.getElementById("data-rejected"));
  if (!kServed) Object.assign(byId("layer-sight"), { disabled: true, checked: false });
  Object.assign(inputById("far-metres"), { disabled: !layers.has("exposure"), value: viewer.farMetres });
  fill("far-value", [`${viewer.farMetres} m`]);
  if (inputById("search").value !== filter.search) inputById("search").value = filter.search;
  inputById("show-all").disabled = !filter.narrows;
  inputById("tactic").value = viewer.duel.tactic;

  fill("body", [
    ...scene.bodies.map((each) => element("option", { selected: each === body && !filter.allBodies }, each.name)),
    element("option", { selected: filter.allBodies }, `all, with the navmesh of ${body.name}`),
  ]);
  byId("body-row").hidden = scene.bodies.length < 2;
  byId("tools").hidden = !kServed;
  byId("undo").hidden = !canSave(scene);
  byId("offline").hidden = kServed;
}

/**
 * After each frame, this updates the controls that mirror the view.
 * @param {Viewer} viewer
 */
function showViewControls({ renderer: { rig, slice } }) {
  byId("view-orbit").setAttribute("aria-pressed", String(!rig.top));
  byId("view-top").setAttribute("aria-pressed", String(rig.top));
  if (!rig.bounds.isEmpty()) {
    const [min, max] = [Math.floor(rig.bounds.min.y), Math.ceil(rig.bounds.max.y) + 1];
    Object.assign(inputById("slice"), { min, max, value: Math.min(slice, max) });
  }
}

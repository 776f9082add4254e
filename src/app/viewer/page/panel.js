// The side panel, whose legend is also the filter, and the labels over the view.

/** @param {Viewer} viewer @param {string} facet @param {ReturnType<typeof tally>} classes @param {boolean} coloured */
function chips(viewer, facet, classes, coloured) {
  return [...classes].map(([name, { colour, count }]) => {
    const chip = element("button", { className: "chip", title: "Click to hide or show. Shift-click for only this." },
      ...(coloured ? [swatch(colour)] : []), element("span", {}, facet === "verdict" ? inWords(name) : name || "none"),
      element("small", {}, count.toLocaleString("en")));
    chip.setAttribute("aria-pressed", String(!viewer.hides(facet, name)));
    chip.onclick = ({ shiftKey }) => {
      const hide = !shiftKey && !viewer.hides(facet, name);
      for (const other of shiftKey ? classes.keys() : []) viewer.hidden.add(`${facet}/${other}`);
      viewer.hidden[hide ? "add" : "delete"](`${facet}/${name}`);
      viewer.refresh();
    };
    return chip;
  });
}

/** @param {Viewer} viewer @param {string} facet */
function facetSection(viewer, facet) {
  const checked = viewer.colouring === facet;
  const radio = element("input", { type: "radio", name: "colouring", value: facet, checked });
  radio.onchange = () => {
    viewer.colouring = facet;
    if (facet === "body") viewer.chooseBody(viewer.body);
    else viewer.refreshPoints();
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
  const excuses = {
    "none-suitable": "No point nearby is hidden, reachable and fit for this tactic.",
    "none-in-radius": "There is no cover near the NPC.",
    "start-off-navmesh": "The NPC is not on the navmesh.",
  };
  if (status && choices.length === 0) return [element("p", {}, excuses[status] || inWords(status))];
  return choices.map(({ id, score, action, terms, length }, rank) => {
    const point = viewer.points.find((each) => each.id === id);
    const title = Object.entries(terms).map(([name, part]) => `${name} ${part.toFixed(2)}`).join("\n");
    return element("button", { className: "choice", title, onclick: () => viewer.selectPoint(point) },
      element("span", {}, `${rank + 1}. ${point ? point.object : id}`),
      element("small", {}, `${length.toFixed(1)} m · ${inWords(action) || "no shot"} · ${score.toFixed(1)}`));
  });
}

/** @param {Viewer} viewer */
function showPanel(viewer) {
  const { scene, points, shown, layers } = viewer;
  const count = (/** @type {unknown[]} */ list) => list.length.toLocaleString("en");
  document.title = `${scene.title} – coverbake`;
  fill("title", [scene.title]);
  fill("count", [`${shown.length < points.length ? `${count(shown)} of ` : ""}${count(points)} points`]);
  fill("facets", viewer.facets().map((facet) => facetSection(viewer, facet)));
  fill("choices", choiceRows(viewer));

  for (const box of byId("layers").querySelectorAll("input")) box.checked = layers.has(box.value);
  inputById("layer-rejected").disabled = !scene.rejected || !(kServed || document.getElementById("data-rejected"));
  byId("far").hidden = !layers.has("exposure");
  const areas = new Set(scene.bodies.length > 0 ? scene.bodies[viewer.body].navmesh.area : []);
  const special = kAreas.filter((_, area) => area > 0 && areas.has(area));
  fill("areas", special.flatMap((area) => [swatch(kColours[area]), area]));
  fill("body", scene.bodies.map(({ name }, index) => element("option", { selected: index === viewer.body }, name)));
  byId("body-row").hidden = scene.bodies.length < 2;
  byId("duel").hidden = !kServed;
  byId("offline").hidden = kServed;
}

/**
 * After each frame: the controls that mirror the view, and the names of simulated NPCs.
 * @param {Viewer} viewer
 */
function placeLabels({ renderer: { rig, slice }, scene }) {
  byId("view-orbit").setAttribute("aria-pressed", String(!rig.top));
  byId("view-top").setAttribute("aria-pressed", String(rig.top));
  if (!rig.bounds.isEmpty()) {
    const [min, max] = [Math.floor(rig.bounds.min.y), Math.ceil(rig.bounds.max.y) + 1];
    Object.assign(inputById("slice"), { min, max, value: Math.min(slice, max) });
  }
  fill("slice-value", [Number.isFinite(slice) ? `${slice.toFixed(1)} m` : "off"]);

  fill("labels", scene.npcs.filter(({ trail }) => trail.length > 0).map(({ name, body, trail }) => {
    const { x, y } = rig.toPixel(toVector(trail[trail.length - 1]).add(upBy(scene.bodies[body].height)));
    const label = element("span", { hidden: !Number.isFinite(x) }, name);
    Object.assign(label.style, { left: `${x}px`, top: `${y}px` });
    return label;
  }));
}

// The names of the characters and the numbers of an NPC's choices, which float over the view.

/** @param {Viewer} viewer @returns {Label[]} */
function labelsOf(viewer) {
  const { scene, time, duel, body } = viewer;
  const over = (/** @type {Vec} */ place, /** @type {number} */ metres) => place.clone().add(upBy(metres));
  const characters = tracksAt(scene, time).map(({ track, place, height, colour }) => ({
    text: track.name || "threat",
    place: over(place, track.body === null ? kHuman.height - kEyeMetres : height),
    colour,
  }));
  const threats = duel.threats.map((feet, index) => ({
    text: duel.threats.length > 1 ? `threat ${index + 1}` : "threat",
    place: over(feet, kHuman.height),
    colour: kColours.threat,
    remove: () => duel.threats.splice(index, 1) && viewer.askDuel(),
  }));
  const choices = ((duel.answer || kNoAnswer).choices || []).map(({ position }, rank) => ({
    text: String(rank + 1),
    place: over(toVector(position), body.crouch),
    colour: kColours.path,
  }));
  return [...choices, ...threats, ...characters];
}

/** @param {Label} label */
function labelElement({ text, colour, remove }) {
  const made = element("span", {}, text);
  made.style.borderColor = colour === kColours.threat ? kColours.muzzle : colour;
  if (remove) made.append(element("button", { title: `Remove ${text}`, onclick: remove }));
  return made;
}

/**
 * Puts each label over its place, or as little higher as keeps it clear of those before it.
 * @param {Viewer} viewer
 */
function placeLabels(viewer) {
  const kLiftPixels = 8;
  const kGapPixels = 2;
  const [labels, holder] = [labelsOf(viewer), byId("labels")];
  // The elements outlast a frame, or a click that spans one would miss its button.
  const key = JSON.stringify(labels.map(({ text, colour }) => [text, colour]));
  if (holder.dataset.key !== key) fill("labels", labels.map(labelElement));
  holder.dataset.key = key;

  const elements = [...holder.querySelectorAll("span")];
  const boxes = labels.map(({ place }, index) => {
    const { x, y } = viewer.renderer.rig.toPixel(place);
    const { offsetWidth: width, offsetHeight: height } = elements[index];
    return { left: x - width / 2, top: y - height - kLiftPixels, width, height };
  });
  boxes.forEach((box, index) => {
    const earlier = boxes.slice(0, index);
    const beside = earlier.filter(({ left, width }) => left < box.left + box.width && box.left < left + width);
    for (const { top, height } of beside.sort((a, b) => b.top - a.top))
      if (top < box.top + box.height && box.top < top + height) box.top = top - box.height - kGapPixels;
    const visibility = Number.isFinite(box.left) ? "" : "hidden";
    Object.assign(elements[index].style, { left: `${box.left}px`, top: `${box.top}px`, visibility });
  });
}

// The layers besides the points: rejected candidates, ground far from cover, and the designer's own marks.

/** @typedef {{row: number, reason: string, position: Vec}} Candidate */

/** @param {RejectedPack} pack @param {string} body @returns {Candidate[]} */
function readCandidates({ candidates, verdicts }, body) {
  return Array.from(candidates.verdict || [], (verdict, row) => ({
    row,
    reason: verdicts[verdict].code,
    position: vectorAt(candidates.position, row),
  })).filter(({ row }) => candidates.body[row] === body);
}

/** @param {Candidate[]} shown @param {RejectedPack} pack @param {(reason: string) => Rgb} colourOf */
function drawCandidates(shown, pack, colourOf) {
  const darts = new Glyphs(kShapes.dart);
  const facing = new THREE.Vector3();
  for (const { row, reason, position } of shown) {
    const heading = (pack.candidates.heading[row] * 2 * Math.PI) / 256;
    darts.add(position, facing.set(Math.cos(heading), 0, Math.sin(heading)), [0.23, 1, 0.26], colourOf(reason));
  }
  return darts.build({ leastPixels: 3.5, unlit: true, lift: 0.15, order: 4 });
}

/**
 * The colour deepens with distance, up to three times the least.
 * @param {ExposurePack[0]} ground
 * @param {number} leastMetres
 */
function drawExposure({ spacing, position, metres }, leastMetres) {
  const tiles = new Glyphs(kShapes.tile);
  const [far, farthest] = [rgb(kColours.far), rgb(kColours.farthest)];
  metres.forEach((/** @type {number} */ distance, /** @type {number} */ index) => {
    if (distance < leastMetres) return;
    const colour = blend(far, farthest, Math.min((distance / leastMetres - 1) / 2, 1));
    tiles.add(vectorAt(position, index), kAhead, [spacing, 1, spacing], colour);
  });
  return tiles.build({ unlit: true, opacity: 0.55, lift: 0.15 + 0.3 * spacing, order: 3 });
}

/**
 * The shade is faint where crouching would hide the body.
 * @param {SeenGround} ground
 */
function drawSeenGround({ spacing, position, crouched }) {
  const [faint, full] = [new Glyphs(kShapes.tile), new Glyphs(kShapes.tile)];
  const colour = rgb(kColours.seen);
  for (let i = 0; i < crouched.length; i++)
    (crouched[i] ? full : faint).add(vectorAt(position, i), kAhead, [spacing, 1, spacing], colour);
  const look = { unlit: true, lift: 0.15 + 0.3 * spacing, order: 3 };
  return [faint.build({ ...look, opacity: 0.08 }), full.build({ ...look, opacity: 0.2 })];
}

/**
 * Draws zones as frames, and seeds as rings. A link is an arrow, from a bar along the edge that it can be taken from.
 * @param {ScenePack} scene
 * @param {string} body Whose links to draw.
 * @param {number} time
 */
function drawMarks({ zones, links, linkTimes, seeds }, body, time) {
  const [beams, heads, rings] = [new Glyphs(kShapes.beam), new Glyphs(kShapes.cone), new Glyphs(kShapes.ring)];
  for (const { corners, forbid } of zones) {
    const colour = rgb(forbid ? kColours.forbidden : kColours.zone);
    const corner = (/** @type {number} */ bits) => toVector(corners[bits]);
    for (let from = 0; from < 8; from++)
      for (const axis of [1, 2, 4]) beams.span(corner(from), corner(from | axis), 0.03, colour);
  }
  const present = links.filter((_, row) => isPresent(linkTimes, row, time));
  for (const link of present.filter((each) => each.body === null || each.body === body)) {
    const [from, to] = [link.from, link.to].map((end) => toVector(end).add(upBy(0.2)));
    const over = from.clone().lerp(to, 0.5).setY(Math.max(from.y, to.y) + 0.4);
    const way = to.clone().sub(over).normalize();
    beams.chain([from, over, to], 0.06, rgb(kColours.link));
    const half = toVector(link.half_width);
    if (half.length() > 0) beams.span(from.clone().sub(half), from.clone().add(half), 0.06, rgb(kColours.link));
    heads.add(to.addScaledVector(way, -0.3), way, [0.25, 0.25, 0.45], rgb(kColours.link));
  }
  for (const seed of seeds) rings.add(toVector(seed), kAhead, [0.8, 1, 0.8], rgb(kColours.zone));
  return [
    beams.build({ leastPixels: 1.2, unlit: true, lift: 0.05, order: 7 }),
    heads.build({ order: 7 }),
    rings.build({ leastPixels: 9, unlit: true, lift: 0.15, order: 6 }),
  ];
}

// Characters: threats and NPCs with their paths and lines of fire, and the stand-in at the chosen point.

/** A head is this fraction of a standing body's height. */
const kHeadFraction = 0.16;
/** Paths are drawn this far above the ground. */
const kPathLiftMetres = 0.12;

class Figures {
  constructor() {
    this.trunks = new Glyphs(kShapes.trunk);
    this.heads = new Glyphs(kShapes.ball);
  }

  /** @param {Vec} feet @param {BodyData} body @param {string} colour @param {number} top The pose's height. */
  add(feet, { radius, height }, colour, top = height) {
    const head = Math.min(kHeadFraction * height, top / 2);
    this.trunks.add(feet, kAhead, [2 * radius, top - head, 2 * radius], rgb(colour));
    this.heads.add(feet.clone().add(upBy(top - head / 2)), kAhead, [head, head, head], rgb(colour), feet.y);
  }

  /** @param {Look} look */
  build(look) {
    return [this.trunks.build({ ...look, leastPixels: 7 }), this.heads.build(look)];
  }
}

/**
 * Draws the designer's duel, and a simulation at the viewer's time. With no NPC, every shot from a safe point is drawn.
 * With one, a stand-in crouches at its best stance.
 * @param {Viewer} viewer
 */
function drawFigures({ duel, scene, body, time }) {
  const figures = new Figures();
  const [strong, faint] = [new Glyphs(kShapes.beam), new Glyphs(kShapes.beam)];
  /** @param {Glyphs} beams @param {Vec[]} corners @param {number} width */
  const path = (beams, corners, width) =>
    beams.chain(corners.map((corner) => corner.clone().add(upBy(kPathLiftMetres))), width, rgb(kColours.path));

  for (const feet of duel.threats) figures.add(feet, kHuman, kColours.threat);
  if (duel.npc) figures.add(duel.npc, body, kColours.path);
  for (const { track, trail, place } of tracksAt(scene, time)) {
    if (track.body === null) figures.add(place.clone().add(upBy(-kEyeMetres)), kHuman, kColours.threat);
    else figures.add(place, scene.bodies[track.body], kColours.path);
    if (track.body !== null) path(strong, trail, 0.1);
  }

  const { safe, choices = [] } = duel.answer || kNoAnswer;
  const eyes = duel.eyes();
  /** @param {Glyphs} beams @param {Shot} shot @param {number} width */
  const fire = (beams, { muzzle, target }, width) =>
    muzzle && eyes[target] && beams.span(toVector(muzzle), eyes[target], width, rgb(kColours.fire));
  if (!duel.npc) for (const shot of safe) fire(faint, shot, 0.015);
  choices.forEach((choice, rank) => {
    fire(rank === 0 ? strong : faint, choice, rank === 0 ? 0.06 : 0.03);
    path(rank === 0 ? strong : faint, choice.path.map(toVector), rank === 0 ? 0.14 : 0.07);
  });
  const standIn = new Figures();
  for (const { position, facing, muzzle } of choices.slice(0, 1)) {
    const feet = toVector(position);
    standIn.add(feet, body, kColours.standIn, body.crouch);
    path(strong, [feet, feet.clone().addScaledVector(toVector(facing), 1.5 * body.radius)], 0.06);
    if (muzzle) strong.span(feet.clone().add(upBy(body.crouch)), toVector(muzzle), 0.06, rgb(kColours.standIn));
  }

  const behind = { depthFunc: THREE.GreaterDepth };
  return [
    strong.build({ leastPixels: 2.5, unlit: true, opacity: 0.25, order: 4, extra: behind }),
    strong.build({ leastPixels: 2.5, unlit: true, lift: 0.1, order: 7 }),
    faint.build({ leastPixels: 1.2, unlit: true, lift: 0.1, opacity: 0.4, order: 8 }),
    ...figures.build({ order: 7 }),
    ...standIn.build({ opacity: 0.75, order: 10 }),
  ];
}

/**
 * Draws the body in the pose that the point hides, at the body's own measures.
 * @param {CoverPoint} point
 */
function drawStandIn({ position, facing, type, body }) {
  const look = { opacity: 0.75, order: 10 };
  if (type === "prone") {
    const lying = new Glyphs(kShapes.block);
    const middle = position.clone().addScaledVector(facing, body.radius - body.height / 2);
    lying.add(middle, facing, [2 * body.radius, body.prone, body.height], rgb(kColours.standIn));
    return [lying.build(look)];
  }
  const figure = new Figures();
  figure.add(position, body, kColours.standIn, type === "high" ? body.height : body.crouch);
  return figure.build(look);
}

/**
 * A ring marks the place. A point also gets its stand-in, and the arc from which it hides.
 * @param {Picked} picked
 */
function drawSelection({ place, point }) {
  const kPlaceRingMetres = 0.5;
  const kArcMetres = 3;
  const width = point ? 3.6 * point.body.radius : kPlaceRingMetres;
  const rings = new Glyphs(kShapes.ring);
  rings.add(place.clone().add(upBy(0.03)), kAhead, [width, 1, width], rgb(kColours.muzzle), -kFarMetres);
  const ring = rings.build({ leastPixels: 22, unlit: true, order: 20, extra: { depthTest: false } });
  return point ? [ring, ...drawStandIn(point), ...drawArcs([point], () => rgb(kColours.standIn), kArcMetres)] : [ring];
}

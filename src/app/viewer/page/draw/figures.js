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
    const headColour = colour === kColours.threat ? kColours.muzzle : colour;
    this.heads.add(feet.clone().add(upBy(top - head / 2)), kAhead, [head, head, head], rgb(headColour), feet.y);
  }

  /** @param {Look} look */
  build(look) {
    return [this.trunks.build({ ...look, leastPixels: 7 }), this.heads.build(look)];
  }
}

/** @param {BodyData} body @param {string} type Of the cover that the body hides behind. */
function hidingHeight(body, type) {
  return type === "high" ? body.height : type === "prone" ? body.prone : body.crouch;
}

/**
 * The height of the placed NPC's head. One that stands at a point, or at its best stance, takes cover there.
 * @param {Viewer} viewer
 * @param {Vec} feet
 */
function npcHeight({ duel, body, points }, feet) {
  const kAtRadii = 1.5;
  const own = points.filter((point) => point.body === body);
  const [best] = (duel.answer || kNoAnswer).choices || [];
  const point = best && toVector(best.position).distanceTo(feet) <= kAtRadii * body.radius
    ? own.find(({ id }) => id === best.id) : nearestWithin(own, feet, kAtRadii * body.radius);
  return point ? hidingHeight(body, point.type) : body.height;
}

/**
 * Draws the designer's duel, and a simulation at the viewer's time. With no NPC, every shot from a safe point is drawn.
 * With one, a stand-in hides at its best stance.
 * @param {Viewer} viewer
 */
function drawFigures(viewer) {
  const kThreatRingMetres = 1.3;
  const { duel, scene, body, time, points } = viewer;
  const [figures, rings] = [new Figures(), new Glyphs(kShapes.ring)];
  const [strong, faint] = [new Glyphs(kShapes.beam), new Glyphs(kShapes.beam)];
  /** @param {Glyphs} beams @param {Vec[]} corners @param {number} width */
  const path = (beams, corners, width, colour = kColours.path) =>
    beams.chain(corners.map((corner) => corner.clone().add(upBy(kPathLiftMetres))), width, rgb(colour));
  // A threat is black with a white head and ring, so it shows on the red of its view and on the dark beyond the level.
  const threat = (/** @type {Vec} */ feet) => {
    figures.add(feet, kHuman, kColours.threat);
    rings.add(feet, kAhead, [kThreatRingMetres, 1, kThreatRingMetres], rgb(kColours.muzzle));
  };

  duel.threats.forEach(threat);
  if (duel.npc) figures.add(duel.npc, body, kColours.path, npcHeight(viewer, duel.npc));
  for (const { track, trail, place, height, colour } of tracksAt(scene, time)) {
    if (track.body === null) threat(place.clone().add(upBy(-kEyeMetres)));
    else figures.add(place, scene.bodies[track.body], colour, height);
    if (track.body !== null) path(strong, trail, 0.1, colour);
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
  for (const { id, position, facing, muzzle } of choices.slice(0, 1)) {
    const [feet, point] = [toVector(position), points.find((each) => each.id === id)];
    const height = hidingHeight(body, point ? point.type : "low");
    standIn.add(feet, body, kColours.standIn, height);
    path(strong, [feet, feet.clone().addScaledVector(toVector(facing), 1.5 * body.radius)], 0.06);
    if (!muzzle) continue;
    const shoulder = feet.clone().setY(Math.min(feet.y + height, muzzle[1]));
    strong.span(shoulder, toVector(muzzle), 0.06, rgb(kColours.standIn));
  }

  const behind = { depthFunc: THREE.GreaterDepth };
  return [
    strong.build({ leastPixels: 2.5, unlit: true, opacity: 0.25, order: 4, extra: behind }),
    strong.build({ leastPixels: 2.5, unlit: true, lift: 0.1, order: 7 }),
    faint.build({ leastPixels: 1.2, unlit: true, lift: 0.1, opacity: 0.4, order: 8 }),
    rings.build({ leastPixels: 18, unlit: true, lift: 0.4, order: 6 }),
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
  figure.add(position, body, kColours.standIn, hidingHeight(body, type));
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

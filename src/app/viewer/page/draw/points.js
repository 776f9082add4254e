// A point is a dart on the ground that faces its cover, a plate as tall as the cover, and an arrow at each muzzle.

/** Metres to a pixel, past which only the darts are drawn. */
const kDetailMetres = 0.11;

/** @param {CoverPoint[]} points @param {(point: CoverPoint) => Rgb} colourOf @param {boolean} throughWalls */
function drawPoints(points, colourOf, throughWalls) {
  const [rims, darts] = [new Glyphs(kShapes.dartRim), new Glyphs(kShapes.dart)];
  const [plates, bars] = [new Glyphs(kShapes.block), new Glyphs(kShapes.beam)];
  const ink = rgb(kColours.ink);
  for (const point of points) {
    const { position, facing, body: { radius } } = point;
    const colour = colourOf(point);
    const feet = position.clone().add(upBy(0.03));
    rims.add(feet, facing, [1.6 * radius, 1, 1.6 * radius], ink, position.y);
    darts.add(feet, facing, [1.6 * radius, 1, 1.6 * radius], colour, position.y);

    const plate = position.clone().addScaledVector(facing, 1.15 * radius);
    plates.add(plate, facing, [1.3 * radius, point.height, 0.02], colour);
    const top = plate.add(upBy(point.height));
    const half = new THREE.Vector3(facing.z, 0, -facing.x).multiplyScalar(0.65 * radius);
    bars.span(top.clone().sub(half), top.clone().add(half), 0.14 * radius, colour, position.y);
    if (point.changed) bars.span(toVector(point.changed.from), position, 0.25 * radius, colour);
  }
  const ghosts = { leastPixels: 7, unlit: true, lift: 0.16, order: 4, extra: { depthFunc: THREE.GreaterDepth } };
  return [
    ...(throughWalls ? [darts.build({ ...ghosts, opacity: 0.25 })] : []),
    rims.build({ leastPixels: 7, unlit: true, lift: 0.16, opacity: 0.75, order: 5 }),
    darts.build({ leastPixels: 7, unlit: true, lift: 0.18, order: 6 }),
    bars.build({ finestMetres: kDetailMetres, unlit: true, order: 7 }),
    plates.build({ finestMetres: kDetailMetres, unlit: true, opacity: 0.2, order: 8 }),
  ];
}

/**
 * A stalk joins each arrow to its dart.
 * @param {CoverPoint[]} points
 * @param {(point: CoverPoint) => Rgb} colourOf
 */
function drawMuzzles(points, colourOf) {
  const [stalks, arrows] = [new Glyphs(kShapes.beam), new Glyphs(kShapes.cone)];
  const white = rgb(kColours.muzzle);
  for (const point of points) {
    const { position, facing, body: { radius } } = point;
    const colour = colourOf(point);
    const axisAt = (/** @type {number} */ height) => position.clone().setY(height);
    const highest = Math.max(position.y, ...point.muzzles.map((muzzle) => muzzle.position.y));
    stalks.span(position, axisAt(highest), 0.06 * radius, colour);
    for (const { position: muzzle } of point.muzzles) {
      stalks.span(axisAt(muzzle.y), muzzle, 0.06 * radius, colour, position.y);
      arrows.add(muzzle, facing, [0.42 * radius, 0.42 * radius, 1.35 * radius], blend(colour, white, 0.7), position.y);
    }
  }
  return [
    stalks.build({ finestMetres: kDetailMetres, leastPixels: 1, unlit: true, order: 7 }),
    arrows.build({ finestMetres: kDetailMetres, order: 7 }),
  ];
}

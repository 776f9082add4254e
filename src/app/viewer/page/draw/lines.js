// Cover lines, and the arcs from which points hide.

/**
 * Lines follow the filter through their points. A line with no point of its own shows only while nothing is filtered.
 * @param {CoverPoint[]} passing The points that pass the filter.
 * @param {CoverLine[]} lines
 * @param {CoverPoint[]} all
 * @param {Filter} filter
 */
function linesBeside(passing, lines, all, filter) {
  const [wanted, withPoints] = [passing, all].map((points) => new Set(points.map(({ line }) => line)));
  return lines.filter(({ id }) => wanted.has(id) || !(withPoints.has(id) || filter.narrows));
}

/**
 * A line is a band where the feet go. Each end has a mark whose shape says what comes next.
 * @param {CoverLine[]} lines
 * @param {boolean} byType Otherwise the lines are plain, so that they do not contradict the legend.
 */
function drawLines(lines, byType) {
  const kWidthMetres = 0.07;
  const kMarkMetres = 0.2;
  const bands = new Glyphs(kShapes.beam);
  /** @type {Record<string, Glyphs>} */
  const marks = { open: new Glyphs(kShapes.cone), height: new Glyphs(kShapes.ball), other: new Glyphs(kShapes.block) };
  for (const { type, vertices, ends } of lines) {
    const colour = rgb(byType ? kFacets.type.colours[type] : kColours.link);
    bands.chain(ends.length === 0 ? [...vertices, vertices[0]] : vertices, kWidthMetres, colour);
    ends.forEach((kind, side) => {
      const [end, before] = side === 0 ? vertices : vertices.slice(-2).reverse();
      const size = [kMarkMetres, kMarkMetres, kind === "open" ? 1.5 * kMarkMetres : kMarkMetres];
      (marks[kind] || marks.other).add(end, end.clone().sub(before).setY(0), size, colour);
    });
  }
  return [
    bands.build({ leastPixels: 1.5, unlit: true, lift: 0.14, order: 4 }),
    ...Object.values(marks).map((glyphs) => glyphs.build({ finestMetres: kDetailMetres, lift: 0.05, order: 4 })),
  ];
}

/**
 * An arc is a fan at the height of the hidden head, which spans the directions that the point hides from. It
 * passes through the cover, so it is drawn over whatever is close in front of it.
 * @param {CoverPoint[]} points
 * @param {(point: CoverPoint) => Rgb} colourOf
 */
function drawArcs(points, colourOf, reachMetres = 1.2) {
  const kMaxDegreesPerSector = 10;
  const kRadians = Math.PI / 180;
  const kThroughMetres = 2;
  const kRimMetres = 0.03;
  const [sectors, rims] = [new Glyphs(kShapes.sector), new Glyphs(kShapes.beam)];
  for (const point of points) {
    const { position, facing, arc: [right, left], type, body } = point;
    const head = position.clone().add(upBy(type === "prone" ? body.prone : body.crouch));
    const count = Math.ceil((left - right) / kMaxDegreesPerSector);
    const step = ((left - right) / count) * kRadians;
    /** @param {number} steps From the arc's right edge. */
    const toward = (steps) => {
      const heading = Math.atan2(facing.x, facing.z) + right * kRadians + steps * step;
      return new THREE.Vector3(Math.sin(heading), 0, Math.cos(heading));
    };
    const size = [2 * reachMetres * Math.sin(step / 2), 1, reachMetres * Math.cos(step / 2)];
    for (let i = 0; i < count; i++) {
      sectors.add(head, toward(i + 0.5), size, colourOf(point), position.y);
      const [from, to] = [i, i + 1].map((steps) => head.clone().addScaledVector(toward(steps), reachMetres));
      rims.span(from, to, kRimMetres, colourOf(point), position.y);
    }
  }
  const look = { unlit: true, lift: kThroughMetres, order: 9 };
  return [sectors.build({ ...look, opacity: 0.25 }), rims.build({ ...look, opacity: 0.8, leastPixels: 1 })];
}

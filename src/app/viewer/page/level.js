// The level's geometry, in muted colours so that the points stand out.

/** @param {LevelTable} table */
function readLevel(table) {
  const plain = rgb(kColours.plain);
  return new Triangles(table, (row) => {
    const kind = table.kind[row];
    if (kind === "door" || kind === "diggable") return blend(rgb(kColours[kind]), plain, 0.4);
    const linear = Array.from(table.colour.subarray(3 * row, 3 * row + 3));
    // White is the colour of a material that has only a texture, and the points would be lost on it.
    if (Number.isNaN(linear[0]) || linear.every((value) => value > 0.75)) return plain;
    return blend(linear.map((value) => 0.68 * Math.max(value, 0) ** (1 / 2.2)), plain, 0.22);
  });
}

/**
 * The edges where a surface bends or ends, which make untextured shapes read.
 * @param {Triangles} level
 */
function creasesOf(level) {
  const kFlattest = Math.cos((25 * Math.PI) / 180);
  const vertices = level.positions.length / 3;
  /** @type {number[]} */
  const creases = [];
  for (const { start, end } of level.rows) {
    /**
     * The normal beside each edge that has been met once.
     * @type {Map<number, Vec>}
     */
    const open = new Map();
    for (let at = start; at < end; at += 3) {
      const normal = level.normalAt(at);
      for (let side = 0; side < 3; side++) {
        const from = level.indices[at + side];
        const to = level.indices[at + ((side + 1) % 3)];
        const key = Math.min(from, to) * vertices + Math.max(from, to);
        const other = open.get(key);
        if (!other) open.set(key, normal);
        else if (open.delete(key) && Math.abs(other.dot(normal)) < kFlattest) creases.push(from, to);
      }
    }
    for (const key of open.keys()) creases.push(Math.floor(key / vertices), key % vertices);
  }
  return indexedGeometry(level.positions, level.colours.map((value) => 0.25 * value), creases);
}

/** @param {Triangles} level @param {LevelTable} table */
function drawLevel(level, table) {
  const seenThrough = (/** @type {number} */ row) => table.kind[row] === "clear" || table.kind[row] === "door";
  return [
    surfaces(level.geometry((row) => !seenThrough(row)), {}),
    surfaces(level.geometry(seenThrough), { opacity: 0.35, order: 9 }),
    hairlines(creasesOf(level), { opacity: 0.5, lift: 0.03, order: 1 }),
  ];
}

/**
 * A slab for each point whose object is not in the level: there may be no level, or an older one.
 * @param {CoverPoint[]} points
 * @param {LevelTable} table
 */
function drawStandIns(points, table) {
  const objects = new Set(table.object);
  const slabs = new Glyphs(kShapes.block);
  for (const { object, position, facing, height, body, change } of points) {
    if (objects.has(object) || change === "removed") continue;
    const middle = position.clone().addScaledVector(facing, 1.7 * body.radius);
    slabs.add(middle, facing, [2.6 * body.radius, height, 0.6 * body.radius], rgb(kColours.plain));
  }
  return slabs.build({});
}

/**
 * Where to cut a level that is mostly indoors, so that it does not open as a view of its roof. Infinite otherwise.
 * @param {Triangles} level
 * @param {CoverPoint[]} points
 */
function indoorSlice(level, points) {
  const kSamples = 40;
  const kIndoors = 0.6;
  const samples = points.filter((_, index) => index % Math.ceil(points.length / kSamples) === 0);
  const roofed = samples.filter(({ position, body }) => {
    const sky = position.clone().setY(level.bounds.max.y + 1);
    const roof = level.cast(new THREE.Ray(sky, upBy(-1)));
    return roof && roof.place.y > position.y + body.height;
  });
  if (roofed.length <= kIndoors * samples.length) return Infinity;
  const middle = samples.sort((a, b) => a.position.y - b.position.y)[samples.length >> 1];
  return middle.position.y + 1.2 * middle.body.height;
}

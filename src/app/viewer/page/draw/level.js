// The level's geometry, in muted colours so that the points stand out.

/**
 * What a mesh of each `LevelTable.kind` does.
 * @type {Record<string, string>}
 */
const kMeshKinds = {
  solid: "stops bodies and sight",
  clear: "stops bodies, but not sight",
  screen: "stops sight, but not bodies",
  collider: "stops bodies for a visible mesh",
  visual: "stops sight, and has a collider",
  absent: "is left out",
  door: "is a door",
  diggable: "can be dug through",
};

/**
 * Whether a player would see a mesh. Only the layer "Taken for" draws the others.
 * @param {LevelTable} table
 * @param {number} row
 */
function isScenery({ kind }, row) {
  return kind[row] !== "collider" && kind[row] !== "absent";
}

/** @param {LevelTable} table @param {number} row */
function meshClass({ kind, surface }, row) {
  if (kind[row] === "collider") return "collider";
  const name = inWords(surface[row]);
  return kind[row] === "solid" || kind[row] === "visual" ? name : `${name} (${kMeshKinds[kind[row]]})`;
}

/** @param {LevelTable} table */
function meshClasses(table) {
  return tally((table.object || []).map((_, row) => meshClass(table, row)), kFacets.surface.colours);
}

/** @param {LevelTable} table @param {number} row */
function materialColour(table, row) {
  const kGamma = 2.2;
  const plain = rgb(kColours.plain);
  const kind = table.kind[row];
  if (kind === "door" || kind === "diggable") return blend(rgb(kColours[kind]), plain, 0.4);
  const linear = Array.from(table.colour.subarray(3 * row, 3 * row + 3));
  // White is the colour of a material that has only a texture, and the points would be lost on it.
  if (Number.isNaN(linear[0]) || linear.every((value) => value > 0.75)) return plain;
  return blend(linear.map((value) => 0.68 * Math.max(value, 0) ** (1 / kGamma)), plain, 0.22);
}

/**
 * @param {LevelTable} table
 * @param {boolean} byClass Colour each mesh by what it was taken for, and add the colliders and what was left out.
 * @param {(row: number) => boolean} [exists]
 */
function readLevel(table, byClass, exists = () => true) {
  /** @param {number} row */
  const wanted = (row) => exists(row) && (byClass || isScenery(table, row));
  const colourOfClass = coloursOf(meshClasses(table));
  /** @param {number} row */
  const classColour = (row) => blend(colourOfClass(meshClass(table, row)), rgb(kColours.ink), 0.25);
  return new Triangles(table, (row) => (byClass ? classColour(row) : materialColour(table, row)), undefined, wanted);
}

/**
 * Finds the edges where a surface bends or ends, which make untextured shapes read.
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
  const seenThrough = (/** @type {number} */ row) => ["clear", "door", "collider", "absent"].includes(table.kind[row]);
  return [
    surfaces(level.geometry((row) => !seenThrough(row)), {}),
    surfaces(level.geometry(seenThrough), { opacity: 0.35, order: 9 }),
    hairlines(creasesOf(level), { opacity: 0.5, lift: 0.03, order: 1 }),
  ];
}

/**
 * Outlines what the slice cuts. Seen from the top, a cut wall has no other surface to show.
 * @param {Triangles} level
 * @param {number} slice
 */
function drawSection(level, slice) {
  const kWidthMetres = 0.04;
  const outline = new Glyphs(kShapes.beam);
  const colour = rgb(kColours.section);
  level.cut(slice, (from, to) => outline.span(from, to, kWidthMetres, colour, -kFarMetres));
  return outline.build({ leastPixels: 2, unlit: true, order: 7 });
}

/**
 * Draws a slab for each point whose object is not in the level, since there may be no level, or an older one.
 * @param {CoverPoint[]} points
 * @param {LevelTable} table
 */
function drawSlabs(points, table) {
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
 * Finds where to cut a level that is mostly indoors, so that it does not open on its roof. Others are not cut.
 * A diff is cut for its changes, and above them all.
 * @param {Triangles} level
 * @param {CoverPoint[]} all
 */
function indoorSlice(level, all) {
  const kSamples = 40;
  const kIndoors = 0.6;
  const changes = all.filter(({ change }) => change !== "same");
  const points = changes.length > 0 ? changes : all;
  const samples = points.filter((_, index) => index % Math.ceil(points.length / kSamples) === 0);
  const roofed = samples.filter(({ position, body }) => {
    const sky = position.clone().setY(level.bounds.max.y + 1);
    const roof = level.cast(new THREE.Ray(sky, upBy(-1)));
    return roof && roof.place.y > position.y + body.height;
  });
  if (roofed.length <= kIndoors * samples.length) return Infinity;
  const middle = samples.sort((a, b) => a.position.y - b.position.y)[samples.length >> 1];
  const highest = changes.reduce((most, { position }) => Math.max(most, position.y), middle.position.y);
  return highest + 1.2 * middle.body.height;
}

// One body's navmesh: a tint on the ground, with its border, and its doors and diggable areas.

/** By `NavmeshTable.area`. */
const kAreas = /** @type {const} */ (["ground", "door", "diggable"]);

/** @param {NavmeshTable} table */
function readNavmesh(table) {
  const colours = kAreas.map((area) => rgb(kColours[area]));
  return new Triangles(table, (row) => colours[table.area[row]], (row) => table.corners[row]);
}

/** @param {Triangles} navmesh @param {NavmeshTable} table */
function drawNavmesh(navmesh, table) {
  const kLift = 0.12;
  const isGround = (/** @type {number} */ row) => kAreas[table.area[row]] === "ground";
  /** @type {number[]} */
  const walls = [];
  navmesh.rows.forEach(({ vertex }, row) => {
    for (let side = 0; side < table.corners[row]; side++)
      if (table.walls[row] & (1 << side)) walls.push(vertex + side, vertex + ((side + 1) % table.corners[row]));
  });
  const special = navmesh.geometry((row) => !isGround(row));
  return [
    tinted(navmesh.geometry(isGround), { opacity: 0.13, lift: kLift, order: 2 }),
    tinted(special, { opacity: 0.55, lift: kLift, order: 2 }),
    // A door or the earth itself stands on these.
    tinted(special, { opacity: 0.3, lift: kLift, order: 2, extra: { depthFunc: THREE.GreaterDepth } }),
    hairlines(indexedGeometry(navmesh.positions, navmesh.colours, walls), { opacity: 0.55, lift: kLift, order: 3 }),
  ];
}

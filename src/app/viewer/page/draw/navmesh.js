// One body's navmesh: a tint on the ground, with its border, and its doors, diggable areas and costly ground.

/** By `NavmeshTable.area`. */
const kAreas = /** @type {const} */ (["ground", "door", "diggable"]);

/** @param {NavmeshTable} table @param {number} row */
function kindOfGround({ area, cost }, row) {
  return area[row] === 0 && cost[row] > 1 ? "costly" : kAreas[area[row]];
}

/** @param {NavmeshTable} table @param {number} time */
function readNavmesh(table, time) {
  const colourOf = (/** @type {number} */ row) => rgb(kColours[kindOfGround(table, row)]);
  return new Triangles(table, colourOf, (row) => table.corners[row], (row) => isPresent(table, row, time));
}

/** @param {Triangles} navmesh @param {NavmeshTable} table */
function drawNavmesh(navmesh, table) {
  const kLift = 0.12;
  const isGround = (/** @type {number} */ row) => kindOfGround(table, row) === "ground";
  /** @type {number[]} */
  const walls = [];
  navmesh.rows.forEach(({ vertex, start, end }, row) => {
    if (start === end) return;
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

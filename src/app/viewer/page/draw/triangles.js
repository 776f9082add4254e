// The triangles of the level or of a navmesh, and rays against them.

/** Neighbours in a file are mostly neighbours in space, so a box round each run of them skips nearly all. */
const kTrianglesPerBox = 64;

/** @typedef {{place: Vec, distance: number, row: number, normal: Vec}} Hit */

class Triangles {
  /**
   * @param {ShapeTable} table
   * @param {(row: number) => Rgb} colourOf
   * @param {(row: number) => number} fanOf The corners to fan out, for a row that has no triangles of its own.
   * @param {(row: number) => boolean} wanted
   */
  constructor(table, colourOf, fanOf = () => 0, wanted = () => true) {
    this.positions = table.vertices || new Float32Array();
    this.colours = new Float32Array(this.positions.length);
    /** @type {number[]} */
    this.indices = [];
    /** Where each row of the table starts, and where its indices end. */
    this.rows = Array.from(table.vertexCount || [], () => ({ vertex: 0, start: 0, end: 0 }));

    let vertex = 0;
    let read = 0;
    (table.vertexCount || new Uint8Array()).forEach((/** @type {number} */ count, /** @type {number} */ row) => {
      const start = this.indices.length;
      for (let i = 0; i < 3 * table.triangleCount[row]; i++) this.indices.push(vertex + table.indices[read++]);
      if (table.triangleCount[row] === 0)
        for (let i = 2; i < fanOf(row); i++) this.indices.push(vertex, vertex + i - 1, vertex + i);
      if (!wanted(row)) this.indices.length = start;
      this.rows[row] = { vertex, start, end: this.indices.length };
      const colour = colourOf(row);
      for (let i = 0; i < count; i++) this.colours.set(colour, 3 * vertex++);
    });

    this.bounds = new THREE.Box3();
    /** @type {THREE.Box3[]} */
    this.boxes = [];
    const corner = new THREE.Vector3();
    this.indices.forEach((index, at) => {
      if (at % (3 * kTrianglesPerBox) === 0) this.boxes.push(new THREE.Box3());
      this.boxes[this.boxes.length - 1].expandByPoint(corner.fromArray(this.positions, 3 * index));
    });
    for (const box of this.boxes) this.bounds.union(box.expandByScalar(0.001));
  }

  /** @param {(row: number) => boolean} wanted */
  geometry(wanted) {
    const indices = this.rows.flatMap(({ start, end }, row) => (wanted(row) ? this.indices.slice(start, end) : []));
    return indexedGeometry(this.positions, this.colours, indices);
  }

  /** @param {number} row */
  boundsOf(row) {
    const { start, end } = this.rows[row];
    const box = new THREE.Box3();
    for (let at = start; at < end; at++) box.expandByPoint(vectorAt(this.positions, this.indices[at]));
    return box;
  }

  /** @param {number} at Into `indices`. */
  normalAt(at) {
    const [a, b, c] = [0, 1, 2].map((corner) => vectorAt(this.positions, this.indices[at + corner]));
    return b.sub(a).cross(c.sub(a)).normalize();
  }

  /**
   * Calls `visit` with each segment in which a level plane cuts a triangle.
   * @param {number} height
   * @param {(from: Vec, to: Vec) => void} visit
   */
  cut(height, visit) {
    this.boxes.forEach(({ min, max }, box) => {
      if (height < min.y || height > max.y) return;
      const end = Math.min(3 * kTrianglesPerBox * (box + 1), this.indices.length);
      for (let at = 3 * kTrianglesPerBox * box; at < end; at += 3) {
        const corners = [0, 1, 2].map((corner) => vectorAt(this.positions, this.indices[at + corner]));
        const [from, to] = corners.flatMap((a, side) => {
          const b = corners[(side + 1) % 3];
          return a.y > height === b.y > height ? [] : [a.clone().lerp(b, (height - a.y) / (b.y - a.y))];
        });
        if (from) visit(from, to);
      }
    });
  }

  /**
   * Finds the first triangle that is drawn. That leaves out what is above the slice, and a ceiling seen from above.
   * @param {THREE.Ray} ray
   * @param {(row: number) => boolean} stops The ray passes through the other rows.
   */
  cast(ray, slice = Infinity, stops = () => true) {
    const [a, b, c, place] = [0, 1, 2, 3].map(() => new THREE.Vector3());
    /** @type {Hit | null} */
    let nearest = null;
    for (let box = 0; box < this.boxes.length; box++) {
      if (!ray.intersectsBox(this.boxes[box])) continue;
      const end = Math.min(3 * kTrianglesPerBox * (box + 1), this.indices.length);
      for (let at = 3 * kTrianglesPerBox * box; at < end; at += 3) {
        a.fromArray(this.positions, 3 * this.indices[at]);
        b.fromArray(this.positions, 3 * this.indices[at + 1]);
        c.fromArray(this.positions, 3 * this.indices[at + 2]);
        if (!ray.intersectTriangle(a, b, c, false, place) || place.y > slice) continue;
        const distance = place.distanceTo(ray.origin);
        const normal = this.normalAt(at);
        if ((nearest && distance >= nearest.distance) || (normal.y < -0.5 && normal.dot(ray.direction) > 0)) continue;
        const row = this.rows.findIndex((each) => at < each.end);
        if (stops(row)) nearest = { place: place.clone(), distance, normal, row };
      }
    }
    return nearest;
  }
}

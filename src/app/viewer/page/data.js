// Reads what the program wrote into the page, or asks the server for it.

/** No level reaches this far from the origin. */
const kFarMetres = 1e6;

/** @param {ArrayLike<number>} array @param {number} index Of a run of three. */
function vectorAt(array, index = 0) {
  return new THREE.Vector3().fromArray(array, 3 * index);
}

/** @param {Triple} triple */
function toVector(triple) {
  return vectorAt(triple);
}

/** @param {number} metres */
function upBy(metres) {
  return new THREE.Vector3(0, metres, 0);
}

/**
 * Parses JSON, and turns the columns of columns.hpp into arrays.
 * @param {string} text
 */
function parsePack(text) {
  const arrays = Object.entries({ f32: Float32Array, u8: Uint8Array, u16: Uint16Array, u32: Uint32Array });
  return JSON.parse(text, (_, value) => {
    if (value === null || typeof value !== "object") return value;
    if (value.picks) return Array.from(value.picks, (pick) => value.words[pick]);
    const found = arrays.find(([type]) => type in value);
    if (!found) return value;
    const characters = atob(value[found[0]]);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
    return new found[1](bytes.buffer);
  });
}

/**
 * Returns a pack that the page holds, or null.
 * @param {string} name
 */
function embedded(name) {
  const holder = document.getElementById(`data-${name}`);
  return holder && parsePack(holder.textContent || "");
}

const kServed = embedded("version") !== null;

/**
 * Throws the server's words if it refuses.
 * @param {string} route
 */
async function ask(route, method = "GET") {
  const response = await fetch(`/${route}`, { method });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return parsePack(text);
}

const splitLines = (/** @type {string} */ text) => (text ? text.split("\n") : []);

/** @param {ScenePack} scene @param {number} time @returns {CoverLine[]} */
function readLines({ lines: table }, time) {
  let read = 0;
  return (table.id || []).map((id, row) => ({
    id,
    body: table.body[row],
    type: table.type[row],
    vertices: Array.from({ length: table.vertexCount[row] }, () => vectorAt(table.vertices, read++)),
    ends: splitLines(table.ends[row]),
  })).filter((_, row) => isPresent(table, row, time));
}

/** @param {ScenePack} scene @returns {CoverPoint[]} */
function readPoints({ points: table, bodies, difference = { removed: 0, added: [], changed: [] } }) {
  const kMeasures = 14;
  const added = new Set(difference.added);
  const changes = new Map(difference.changed.map((change) => [change.id, change]));
  return (table.id || []).map((id, row, ids) => {
    const measures = table.measures.subarray(kMeasures * row, kMeasures * (row + 1));
    const [height, thickness, protection, health, drop, favour, shelter, width, right, left, ...openness] = measures;
    const removed = row >= ids.length - difference.removed;
    const changed = removed ? undefined : changes.get(id);
    return {
      id, height, thickness, protection, health, drop, favour, shelter, width, openness, changed,
      arc: [right, left],
      line: table.line[row],
      body: bodies.find((body) => body.name === table.body[row]) || { ...bodies[0], name: table.body[row] },
      type: table.type[row],
      object: table.object[row],
      material: table.material[row],
      surface: table.surface[row],
      actions: splitLines(table.actions[row]),
      tags: splitLines(table.tags[row]),
      island: table.island[row],
      position: vectorAt(table.position, row),
      facing: vectorAt(table.facing, row),
      muzzles: ["left", "right", "over"]
        .map((side, index) => ({ side, position: vectorAt(table.muzzles, 3 * row + index) }))
        .filter((muzzle) => !Number.isNaN(muzzle.position.x)),
      change: removed ? "removed" : added.has(id) ? "added" : changed ? "changed" : "same",
      safety: "not judged",
    };
  });
}

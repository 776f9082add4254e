// Many copies of one small shape, in one draw call.

/** @param {(shape: THREE.Shape) => void} draw In the ground's plane, with +Y forward. */
function flatShape(draw) {
  const shape = new THREE.Shape();
  draw(shape);
  return new THREE.ShapeBufferGeometry(shape, 16).rotateX(Math.PI / 2);
}

/** @param {number[][]} corners */
function polygon(...corners) {
  return flatShape((shape) => shape.setFromPoints(corners.map(([x, y]) => ({ x, y }))));
}

/** Each is about a metre across, and points along +Z. */
const kShapes = {
  dart: polygon([0, 0.55], [-0.5, -0.6], [0, -0.3], [0.5, -0.6]),
  dartRim: polygon([0, 0.75], [-0.65, -0.78], [0, -0.39], [0.65, -0.78]),
  tile: polygon([-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]),
  sector: polygon([0, 0], [0.5, 1], [-0.5, 1]),
  ring: flatShape((shape) => {
    const hole = new THREE.Shape();
    hole.absarc(0, 0, 0.4, 0, 2 * Math.PI, true);
    shape.absarc(0, 0, 0.5, 0, 2 * Math.PI, false);
    shape.holes.push(hole);
  }),
  block: new THREE.BoxBufferGeometry().translate(0, 0.5, 0),
  beam: new THREE.BoxBufferGeometry().translate(0, 0, 0.5),
  cone: new THREE.CylinderBufferGeometry(0, 0.5, 1, 6).rotateX(Math.PI / 2).translate(0, 0, 0.5),
  trunk: new THREE.CylinderBufferGeometry(0.5, 0.3, 1, 14).translate(0, 0.5, 0),
  ball: new THREE.SphereBufferGeometry(0.5, 14, 10),
};

const kAhead = new THREE.Vector3(0, 0, 1);

/**
 * @typedef {object} Sizing
 * @property {number} [leastPixels] Far away, a copy grows to stay this wide.
 * @property {number} [finestMetres] The copies are left out where a pixel covers more than this.
 * @property {boolean} [unlit]
 */

class Glyphs {
  /** @param {THREE.BufferGeometry} shape */
  constructor(shape) {
    this.shape = shape;
    /** @type {Record<string, number[]>} */
    this.columns = { origin: [], forward: [], size: [], colour: [], baseHeight: [] };
  }

  /**
   * @param {Vec} origin
   * @param {Vec} forward
   * @param {Triple} size Across, up and along.
   * @param {Rgb} colour
   * @param {number} baseHeight The copy is hidden, whole, if the slice is below this height.
   */
  add(origin, forward, size, colour, baseHeight = origin.y) {
    this.columns.origin.push(origin.x, origin.y, origin.z);
    this.columns.forward.push(forward.x, forward.y, forward.z);
    this.columns.size.push(size[0], size[1], size[2]);
    this.columns.colour.push(colour[0], colour[1], colour[2]);
    this.columns.baseHeight.push(baseHeight);
  }

  /** @param {Vec} from @param {Vec} to @param {number} width @param {Rgb} colour @param {number} [baseHeight] */
  span(from, to, width, colour, baseHeight = Math.min(from.y, to.y)) {
    const way = to.clone().sub(from);
    if (way.length() > 0) this.add(from, way, [width, width, way.length()], colour, baseHeight);
  }

  /** @param {Vec[]} corners @param {number} width @param {Rgb} colour */
  chain(corners, width, colour) {
    corners.slice(1).forEach((corner, index) => this.span(corners[index], corner, width, colour));
  }

  /** @param {Look & Sizing} look */
  build({ leastPixels = 0, finestMetres = 1e6, unlit = false, ...look }) {
    const geometry = new THREE.InstancedBufferGeometry();
    geometry.setIndex(this.shape.index);
    geometry.setAttribute("position", this.shape.attributes.position);
    geometry.maxInstancedCount = this.columns.baseHeight.length;
    for (const [name, values] of Object.entries(this.columns)) {
      const width = name === "baseHeight" ? 1 : 3;
      geometry.setAttribute(name, new THREE.InstancedBufferAttribute(new Float32Array(values), width));
    }
    const lengthGrows = this.shape !== kShapes.beam;
    const brightness = unlit ? "1.0" : "(0.12 + light(faceNormal()))";
    const made = drawable(THREE.Mesh, geometry, `
      attribute vec3 origin, forward, size;
      attribute float baseHeight;
      void main() {
        float metres = pixelAt(origin + normalize(forward) * size.z * position.z);
        float growth = max(1.0, ${leastPixels.toFixed(1)} * metres / size.x);
        vec3 local = position * size * vec3(growth, growth, ${lengthGrows ? "growth" : "1.0"});
        vec3 along = normalize(forward);
        vec3 across = abs(along.y) > 0.999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(along.z, 0.0, -along.x));
        emit(origin + across * local.x + cross(along, across) * local.y + along * local.z);
        if (baseHeight > slice || pixelAt(origin) > ${finestMetres.toFixed(3)}) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      }`, `
      void main() { gl_FragColor = vec4(vColour * ${brightness}, opacity); }`, look);
    made.visible = geometry.maxInstancedCount > 0;
    return made;
  }
}

// The canvas. It draws only when something has changed, so an idle page costs nothing.

class Renderer {
  /** @param {HTMLElement} canvas @param {() => void} afterDrawing */
  constructor(canvas, afterDrawing) {
    this.canvas = canvas;
    this.afterDrawing = afterDrawing;
    this.rig = new OrbitCamera(canvas);
    this.scene = new THREE.Scene();
    /** @type {Map<string, THREE.Group>} */
    this.groups = new Map();
    this.slice = Infinity;
    this.waiting = false;
    this.size = "";

    const context = /** @type {HTMLCanvasElement} */ (canvas).getContext("webgl", { antialias: true, alpha: false });
    this.webgl = context && new THREE.WebGLRenderer({ canvas, context });
    if (this.webgl) this.webgl.setClearColor(kColours.background);
    else fill("notice", ["This browser has WebGL switched off, so the level cannot be drawn."]);
    window.addEventListener("resize", () => this.draw());
  }

  /** @param {string} name */
  group(name) {
    const group = this.groups.get(name) || new THREE.Group();
    if (!this.groups.has(name)) this.scene.add(group);
    this.groups.set(name, group);
    return group;
  }

  /**
   * Replaces what a group holds.
   * @param {string} name
   * @param {THREE.Mesh[]} objects
   */
  put(name, objects) {
    const group = this.group(name);
    clear(group);
    for (const object of objects) group.add(object);
    this.redraw();
  }

  /** Draws at the next frame. */
  redraw() {
    if (!this.waiting) requestAnimationFrame(() => this.waiting && this.draw());
    this.waiting = true;
  }

  draw() {
    const { rig, webgl } = this;
    this.waiting = false;
    if (!webgl) return;
    const size = `${rig.width} ${rig.height} ${window.devicePixelRatio}`;
    if (size !== this.size) {
      webgl.setPixelRatio(Math.min(window.devicePixelRatio, 2));
      webgl.setSize(rig.width, rig.height, false);
      this.size = size;
    }
    kUniforms.slice.value = Math.min(this.slice, kFarMetres);
    kUniforms.pixel.value.set(rig.top ? rig.pixel : 0, rig.top ? 0 : rig.pixel / rig.distance, 0);
    webgl.render(this.scene, rig.camera());
    this.afterDrawing();
  }
}

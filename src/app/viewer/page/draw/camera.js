// A camera that orbits a target, or looks straight down on it with no perspective.

const kFieldOfView = 40;
const kHalfTangent = Math.tan((kFieldOfView * Math.PI) / 360);
/** Framing comes no closer than this many metres. */
const kNearest = 18;
/** Zooming comes no closer than this many metres. */
const kMinDistance = 1.5;

class OrbitCamera {
  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.target = new THREE.Vector3();
    this.yaw = 0.55;
    this.pitch = 0.75;
    this.distance = 40;
    this.top = false;
    /** The bounds of all that is drawn. */
    this.bounds = new THREE.Box3();
    this.perspective = new THREE.PerspectiveCamera();
    this.orthographic = new THREE.OrthographicCamera();
  }

  get width() {
    return Math.max(this.canvas.clientWidth, 1);
  }

  get height() {
    return Math.max(this.canvas.clientHeight, 1);
  }

  /** The metres that a pixel covers at the target. */
  get pixel() {
    return (2 * kHalfTangent * this.distance) / this.height;
  }

  /**
   * The metres that a pixel covers at any place.
   * @param {Vec} place
   * @param {THREE.Camera} camera
   */
  pixelAt(place, camera) {
    return this.top ? this.pixel : (this.pixel * place.distanceTo(camera.position)) / this.distance;
  }

  /** Brings the three.js camera up to date, and returns it. */
  camera() {
    const bounds = this.bounds.clone().expandByPoint(this.target);
    const depth = bounds.getSize(new THREE.Vector3()).length() + 10;
    const camera = this.top ? this.orthographic : this.perspective;
    if (this.top) {
      const [right, top] = [(this.pixel * this.width) / 2, (this.pixel * this.height) / 2];
      Object.assign(camera, { left: -right, right, top, bottom: -top, near: 0, far: 2 * depth });
      camera.rotation.set(-Math.PI / 2, 0, 0, "YXZ");
      camera.position.copy(this.target).add(upBy(depth));
    } else {
      const aspect = this.width / this.height;
      Object.assign(camera, { fov: kFieldOfView, aspect, near: this.distance / 40, far: this.distance + depth });
      camera.rotation.set(-this.pitch, this.yaw, 0, "YXZ");
      const level = Math.cos(this.pitch);
      const back = new THREE.Vector3(level * Math.sin(this.yaw), Math.sin(this.pitch), level * Math.cos(this.yaw));
      camera.position.copy(this.target).addScaledVector(back, this.distance);
    }
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  /**
   * Fills the view with some places.
   * @param {Vec[]} places
   */
  frame(places) {
    const kFill = 0.88;
    const box = places.reduce((all, place) => all.expandByPoint(place), new THREE.Box3());
    if (box.isEmpty()) return;
    box.getCenter(this.target);
    this.distance = 2 * box.getSize(new THREE.Vector3()).length() + kNearest;
    // Perspective ties the middle and the size of the picture together, so they are settled by turns.
    for (let round = 0; round < 12; round++) {
      const camera = this.camera();
      const seen = places.reduce((all, place) => all.expandByPoint(place.clone().project(camera)), new THREE.Box3());
      const [middle, size] = [seen.getCenter(new THREE.Vector3()), seen.getSize(new THREE.Vector3())];
      this.pan((-middle.x * this.width) / 2, (middle.y * this.height) / 2);
      this.distance = Math.max(this.distance * Math.sqrt(Math.max(size.x, size.y) / (2 * kFill)), kNearest);
    }
  }

  /**
   * Centres on a place, near enough to see its points.
   * @param {Vec} place
   */
  approach(place) {
    this.target.copy(place);
    this.distance = Math.min(this.distance, kNearest);
  }

  /** @param {number} right @param {number} down In pixels. */
  turn(right, down) {
    const kRadiansPerPixel = 0.006;
    this.yaw -= right * kRadiansPerPixel;
    this.pitch = Math.min(Math.max(this.pitch + down * kRadiansPerPixel, -0.2), Math.PI / 2);
  }

  /**
   * Drags the ground.
   * @param {number} right
   * @param {number} down In pixels.
   */
  pan(right, down) {
    const yaw = this.top ? 0 : this.yaw;
    const across = right * this.pixel;
    const along = (down * this.pixel) / (this.top ? 1 : Math.max(Math.sin(this.pitch), 0.3));
    this.target.x -= across * Math.cos(yaw) + along * Math.sin(yaw);
    this.target.z -= along * Math.cos(yaw) - across * Math.sin(yaw);
  }

  /** @param {number} factor Under 1 is nearer. @param {Vec} place Stays where it is on the screen. */
  zoom(factor, place = this.target) {
    const distance = Math.min(Math.max(this.distance * factor, kMinDistance), kFarMetres);
    this.target.lerp(place, 1 - distance / this.distance);
    this.distance = distance;
  }

  /** @param {{x: number, y: number}} pixel From the canvas's top left. */
  rayThrough({ x, y }) {
    const caster = new THREE.Raycaster();
    caster.setFromCamera({ x: (2 * x) / this.width - 1, y: 1 - (2 * y) / this.height }, this.camera());
    return caster.ray;
  }

  /**
   * Finds a place on the canvas. A place behind the camera is infinitely far off.
   * @param {Vec} place
   */
  toPixel(place, camera = this.camera()) {
    const { x, y, z } = place.clone().project(camera);
    return { x: Math.abs(z) > 1 ? Infinity : ((x + 1) * this.width) / 2, y: ((1 - y) * this.height) / 2 };
  }
}

// The materials. They share the slice, so that moving it rebuilds nothing.

const kUniforms = {
  slice: { value: 0 },
  /** The metres that a pixel covers are `x + y * depth`, which fits both kinds of camera. */
  pixel: { value: new THREE.Vector3() },
};

const kSharedVertexCode = `
  uniform float slice, lift;
  uniform vec3 pixel;
  attribute vec3 colour;
  varying vec3 vColour, vPlace;
  varying float vPixel;

  float pixelAt(vec3 place) { return pixel.x + pixel.y * length((viewMatrix * vec4(place, 1.0)).xyz); }

  // Draws a place as if it were nearer by 'lift' metres and as many pixels, so that it shows on the surface it lies on.
  void emit(vec3 place) {
    vColour = colour;
    vPlace = place;
    vPixel = pixelAt(place);
    vec3 seen = (viewMatrix * vec4(place, 1.0)).xyz;
    vec3 toEye = pixel.y > 0.0 ? -normalize(seen) : vec3(0.0, 0.0, 1.0);
    gl_Position = projectionMatrix * vec4(seen + toEye * lift * (1.0 + 12.0 * vPixel), 1.0);
  }`;

const kSharedFragmentCode = `
  uniform float slice, opacity;
  varying vec3 vColour, vPlace;
  varying float vPixel;

  vec3 faceNormal() { return normalize(cross(dFdx(vPlace), dFdy(vPlace))); }
  float light(vec3 normal) { return 0.62 + 0.2 * normal.y + 0.26 * dot(normal, vec3(0.62, 0.66, 0.3)); }`;

const kPlainVertexCode = "void main() { emit(position); }";

/** @typedef {{opacity?: number, lift?: number, order?: number, extra?: object}} Look Higher orders are drawn later. */

/** @param {string} vertex @param {string} fragment @param {Look} look */
function shaded(vertex, fragment, { opacity = 1, lift = 0, order = 0, extra = {} }) {
  return new THREE.ShaderMaterial({
    vertexShader: kSharedVertexCode + vertex,
    fragmentShader: kSharedFragmentCode + fragment,
    uniforms: { ...kUniforms, opacity: { value: opacity }, lift: { value: lift } },
    extensions: { derivatives: true },
    side: THREE.DoubleSide,
    transparent: opacity < 1 || order > 0, // three.js draws whatever is opaque first, whatever its order.
    depthWrite: opacity === 1,
    ...extra,
  });
}

/**
 * @param {typeof THREE.Mesh} Kind
 * @param {THREE.BufferGeometry} geometry In the world's coordinates.
 * @param {string} vertex
 * @param {string} fragment
 * @param {Look} look
 */
function drawable(Kind, geometry, vertex, fragment, look) {
  const made = new Kind(geometry, shaded(vertex, fragment, look));
  return Object.assign(made, { frustumCulled: false, renderOrder: look.order || 0 });
}

/** @param {Float32Array} positions @param {Float32Array} colours @param {ArrayLike<number>} indices */
function indexedGeometry(positions, colours, indices) {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
  geometry.setAttribute("colour", new THREE.BufferAttribute(colours, 3));
  geometry.setIndex(new THREE.BufferAttribute(new Uint32Array(indices), 1));
  return geometry;
}

/**
 * Surfaces are lit, with a line each metre on the ground. A ceiling is not seen from above.
 * @type {typeof tinted}
 */
function surfaces(geometry, look) {
  return drawable(THREE.Mesh, geometry, kPlainVertexCode, `
    void main() {
      vec3 normal = faceNormal();
      vec2 toLine = abs(fract(vPlace.xz + 0.5) - 0.5) / max(fwidth(vPlace.xz), 1e-6);
      if (vPlace.y > slice || (!gl_FrontFacing && normal.y > 0.5)) discard;
      float gridShows = step(0.7, normal.y) * (1.0 - smoothstep(0.04, 0.16, vPixel));
      float grid = gridShows * (1.0 - min(min(toLine.x, toLine.y), 1.0));
      vec3 lit = vColour * light(normal) * (gl_FrontFacing ? 1.0 - 0.13 * grid : 0.6);
      float cut = step(slice - vPlace.y, 1.5 * vPixel) * step(normal.y, 0.9);
      gl_FragColor = vec4(mix(lit, vec3(0.9), cut), opacity);
    }`, look);
}

/** @param {THREE.BufferGeometry} geometry @param {Look} look */
function tinted(geometry, look) {
  return drawable(THREE.Mesh, geometry, kPlainVertexCode, `
    void main() {
      if (vPlace.y > slice) discard;
      gl_FragColor = vec4(vColour, opacity);
    }`, look);
}

/**
 * Hairlines fade with distance, where they would only be noise.
 * @type {typeof tinted}
 */
function hairlines(geometry, look) {
  return drawable(THREE.LineSegments, geometry, kPlainVertexCode, `
    void main() {
      if (vPlace.y > slice) discard;
      gl_FragColor = vec4(vColour, opacity * (1.0 - 0.8 * smoothstep(0.05, 0.5, vPixel)));
    }`, look);
}

/**
 * Removes what a group holds, and frees its buffers. Its shaders stay compiled for what takes its place.
 * @param {THREE.Group} group
 */
function clear(group) {
  for (const child of [...group.children]) {
    group.remove(child);
    /** @type {THREE.Mesh} */ (child).geometry.dispose();
  }
}

// What is under the pointer.

/** @typedef {{x: number, y: number}} Pixel */

/** A figure or a dart can be taken from this many pixels away, and a thin part of a point from the next. */
const kPickPixels = 10;
const kFinePixels = 5;
/** A place is beside a point or a candidate within this many of the body's radii. */
const kBesideRadii = 2.5;

/** A surface is ground if its normal rises this much. */
const kGroundNormalY = 0.6;

/** @typedef {{place: Vec, metres: number, pixels: number}} Handle A ball by which a thing can be taken. */

/**
 * Casts at the level's scenery, and so through triggers and colliders.
 * @param {Viewer} viewer
 * @param {THREE.Ray} ray
 */
function castAtScenery({ level, scene }, ray, slice = Infinity) {
  return level.cast(ray, slice, (row) => isScenery(scene.level, row));
}

/**
 * Casts at the level if it is shown, or else at the navmesh.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 */
function surfaceAt(viewer, pixel) {
  const { renderer: { rig, slice }, navmesh, layers } = viewer;
  const ray = rig.rayThrough(pixel);
  const onLevel = layers.has("level") && castAtScenery(viewer, ray, slice);
  const hit = onLevel || navmesh.cast(ray, slice);
  return hit && { ...hit, onLevel: Boolean(onLevel) };
}

/**
 * Finds the mesh that a click means. A trigger or a collider leaves the click to a prop or a wall that is inside it.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 */
function meshAt(viewer, pixel) {
  const kSlackMetres = 0.05;
  const { renderer: { rig, slice }, level, layers } = viewer;
  const ray = rig.rayThrough(pixel);
  const [first, scenery] = layers.has("level") ? [level.cast(ray, slice), castAtScenery(viewer, ray, slice)] : [];
  if (!first || !scenery || first.row === scenery.row) return first;
  const [outer, inner] = [level.boundsOf(first.row).expandByScalar(kSlackMetres), level.boundsOf(scenery.row)];
  const isProp = [inner.min, inner.max].every((corner) => outer.containsPoint(corner.setY(scenery.place.y)));
  return outer.containsPoint(scenery.place) && (isProp || scenery.normal.y <= kGroundNormalY) ? scenery : first;
}

/**
 * Finds where a character would stand. A wall gives the floor at its foot, on its far side if the near one is a drop.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 */
function groundAt(viewer, pixel) {
  const kOffWallMetres = 0.45;
  const kBelowWallMetres = 1.5; // A window's pane may start this far above its own floor.
  const hit = surfaceAt(viewer, pixel);
  if (!hit || !hit.onLevel || hit.normal.y > kGroundNormalY) return hit && hit.place;
  const toEye = -Math.sign(hit.normal.dot(viewer.renderer.rig.rayThrough(pixel).direction));
  const lowest = viewer.level.boundsOf(hit.row).min.y - kBelowWallMetres;
  const [near, far] = [1, -2].map((steps) => {
    const offWall = hit.place.clone().addScaledVector(hit.normal, steps * kOffWallMetres * toEye);
    return castAtScenery(viewer, new THREE.Ray(offWall, upBy(-1)));
  });
  return ([near, far].find((floor) => floor && floor.place.y >= lowest) || near || hit).place;
}

/**
 * Finds where a dragged figure goes. It keeps to its own floor, even behind cover, for as long as there is room there.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 * @param {Vec} feet
 */
function draggedGround(viewer, pixel, feet) {
  const kStepMetres = 0.5;
  const { origin, direction } = viewer.renderer.rig.rayThrough(pixel);
  const metres = (feet.y - origin.y) / direction.y;
  if (!(metres > 0 && metres < kFarMetres)) return groundAt(viewer, pixel);
  const knees = origin.clone().addScaledVector(direction, metres).add(upBy(kStepMetres));
  const [floor, roof] = [-1, 1].map((way) => castAtScenery(viewer, new THREE.Ray(knees, upBy(way))));
  const isInSolid = roof && roof.normal.y > 0 && viewer.level.boundsOf(roof.row).min.y < knees.y;
  return floor && floor.distance < 2 * kStepMetres && !isInSolid ? floor.place : groundAt(viewer, pixel);
}

/**
 * Finds the thing nearest to the pointer, of those that are under it and in plain view.
 * @template Thing
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 * @param {Thing[]} things
 * @param {(thing: Thing) => Handle[]} handlesOf Its feet come first.
 * @returns {Thing | undefined}
 */
function nearestTo(viewer, pixel, things, handlesOf) {
  const kMaxTested = 24;
  const kSeenThroughMetres = 0.15;
  const { renderer: { rig, slice }, layers } = viewer;
  const camera = rig.camera();
  const near = things.flatMap((thing) => {
    const handles = handlesOf(thing);
    return (handles[0].place.y > slice ? [] : handles).map(({ place, metres, pixels }) => {
      const [at, metresPerPixel] = [rig.toPixel(place, camera), rig.pixelAt(place, camera)];
      const gap = Math.hypot(at.x - pixel.x, at.y - pixel.y);
      return { thing, place, at, gap, metresPerPixel, reach: Math.max(pixels, metres / metresPerPixel) };
    }).filter(({ gap, reach }) => gap < reach);
  });
  // The shaders draw a glyph a little nearer than it is, and more so from far away.
  const inView = (/** @type {typeof near[0]} */ { place, at, metresPerPixel }) => {
    if (layers.has("xray") || !layers.has("level")) return true;
    const ray = rig.rayThrough(at);
    const hit = castAtScenery(viewer, ray, slice);
    return !hit || hit.distance > place.distanceTo(ray.origin) - kSeenThroughMetres * (1 + 12 * metresPerPixel);
  };
  const found = near.sort((a, b) => a.gap - b.gap).slice(0, kMaxTested).find(inView);
  return found && found.thing;
}

/**
 * A point can be taken by its dart, the bar of its plate, or an arrow that is drawn. Its plate is faint, and leaves the
 * click to the wall or the pane behind it.
 * @param {CoverPoint} point
 * @param {boolean} isDetailed Whether it is near enough for more than its dart to be drawn.
 * @param {boolean} withMuzzles
 * @returns {Handle[]}
 */
function handlesOfPoint({ position, facing, height, muzzles, body: { radius } }, isDetailed, withMuzzles) {
  const top = position.clone().addScaledVector(facing, 1.15 * radius).add(upBy(height));
  const arrows = (withMuzzles ? muzzles : []).flatMap(({ position: muzzle }) =>
    [0, 0.5, 1].map((radii) => muzzle.clone().addScaledVector(facing, radii * radius)));
  const fine = (/** @type {Vec} */ place) => ({ place, metres: radius / 4, pixels: kFinePixels });
  const details = isDetailed ? [top, ...arrows].map(fine) : [];
  return [{ place: position, metres: radius, pixels: kPickPixels }, ...details];
}

/** @param {LevelTable} table @param {number} row @returns {MeshName} */
function meshNameOf({ object = [], material, kind }, row) {
  return { object: object[row], material: material[row], kind: kind[row] };
}

/**
 * Picks a point, or else a rejected candidate, or else the place itself.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 * @returns {Picked | null}
 */
function pickAt(viewer, pixel) {
  const kTallestMetres = 5;
  const { renderer: { rig }, layers, scene } = viewer;
  const [ray, camera] = [rig.rayThrough(pixel), rig.camera()];
  /** @param {Vec} feet */
  const mayBeHit = (feet) => ray.distanceToPoint(feet) < kTallestMetres + 2 * kPickPixels * rig.pixelAt(feet, camera);
  /** @type {(CoverPoint | Candidate)[]} */
  const things = [...viewer.shown, ...viewer.candidates].filter(({ position }) => mayBeHit(position));
  const found = nearestTo(viewer, pixel, things, (thing) => ("id" in thing
    ? handlesOfPoint(thing, rig.pixelAt(thing.position, camera) <= kDetailMetres, layers.has("muzzles"))
    : [{ place: thing.position, metres: viewer.body.radius, pixels: kPickPixels }]));
  if (found) return { place: found.position, ...("id" in found ? { point: found } : { candidate: found }) };

  const hit = meshAt(viewer, pixel);
  const place = groundAt(viewer, pixel) || (hit && hit.place);
  if (!place) return null;
  return hit ? { place, row: hit.row, mesh: meshNameOf(scene.level, hit.row) } : { place };
}

/**
 * @template {{position: Vec}} Thing
 * @param {Thing[]} things
 * @param {Vec} place
 * @param {number} reachMetres
 * @returns {Thing | undefined}
 */
function nearestWithin(things, place, reachMetres) {
  const away = (/** @type {Thing} */ { position }) => position.distanceTo(place);
  return things.filter((thing) => away(thing) <= reachMetres).sort((a, b) => away(a) - away(b))[0];
}

/**
 * Finds a mesh by its names. A rule may have changed its kind, so any other that is no collider will do.
 * @param {Viewer} viewer
 * @param {MeshName} mesh
 */
function rowOfMesh({ scene: { level }, time }, { object, material, kind }) {
  const rows = (level.object || []).flatMap((name, row) =>
    (name === object && level.material[row] === material && isPresent(level, row, time) ? [row] : []));
  const alike = rows.filter((row) => level.kind[row] === kind);
  return /** @type {number | undefined} */ ([...alike, ...rows.filter((row) => level.kind[row] !== "collider")][0]);
}

/**
 * Picks a place that is known by its coordinates, with the candidate that is there. If no mesh is named, it is the
 * ground's.
 * @param {Viewer} viewer
 * @param {Vec} place
 * @param {MeshName | undefined} mesh
 * @returns {Picked}
 */
function pickPlace(viewer, place, mesh) {
  const kSameMetres = 0.05;
  if (mesh) return { place, mesh, row: rowOfMesh(viewer, mesh) };
  const ground = castAtScenery(viewer, new THREE.Ray(place.clone().add(upBy(kSameMetres)), upBy(-1)));
  const candidate = nearestWithin(viewer.candidates, place, kSameMetres);
  return { place, candidate, row: ground ? ground.row : undefined };
}

/**
 * Finds what was picked in a new bake, or for another body. A point that is gone leaves its place and its object
 * picked, so the card stays open and says why.
 * @param {Viewer} viewer
 * @returns {Picked | null}
 */
function pickAgain(viewer) {
  if (!viewer.picked) return null;
  const { place, point: old, mesh } = viewer.picked;
  if (!old) return pickPlace(viewer, place, mesh);
  const points = viewer.pointsOfBody;
  const alike = points.filter(({ facing, object }) => object === old.object && facing.dot(old.facing) > Math.SQRT1_2);
  const point = points.find(({ id }) => id === old.id) || nearestWithin(alike, place, 1.5 * old.body.radius);
  if (point) return { place: point.position, point };
  const { object, material } = old;
  return pickPlace(viewer, place, viewer.scene.level.object && { object, material, kind: "solid" });
}

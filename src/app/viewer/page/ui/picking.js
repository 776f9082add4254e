// What is under the pointer.

/** @typedef {{x: number, y: number}} Pixel */

const kPickPixels = 14;
/** A place is beside a point or a candidate within this many of the body's radii. */
const kBesideRadii = 2.5;

/**
 * Casts at the level if it is shown, or else at the navmesh.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 */
function surfaceAt({ renderer, level, navmesh, layers }, pixel) {
  const ray = renderer.rig.rayThrough(pixel);
  const onLevel = layers.has("level") && level.cast(ray, renderer.slice);
  const hit = onLevel || navmesh.cast(ray, renderer.slice);
  return hit && { ...hit, onLevel: Boolean(onLevel) };
}

/**
 * Finds where a character would stand. A wall gives the floor at its foot.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 */
function groundAt(viewer, pixel) {
  const kOffWallMetres = 0.45;
  const kMinNormalY = 0.6;
  const hit = surfaceAt(viewer, pixel);
  if (!hit || hit.normal.y > kMinNormalY) return hit && hit.place;
  const toEye = -Math.sign(hit.normal.dot(viewer.renderer.rig.rayThrough(pixel).direction));
  const offWall = hit.place.clone().addScaledVector(hit.normal, kOffWallMetres * toEye);
  const floor = viewer.level.cast(new THREE.Ray(offWall, upBy(-1)));
  return (floor || hit).place;
}

/**
 * Finds the thing nearest to the pointer, of those that are near it and in plain view.
 * @template Thing
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 * @param {Thing[]} things
 * @param {(thing: Thing) => Vec[]} handlesOf Its feet first, then any other place that it can be taken by.
 * @returns {Thing | undefined}
 */
function nearestTo(viewer, pixel, things, handlesOf) {
  const kMaxTested = 24;
  const kPickMetres = 0.3;
  const kSeenThroughMetres = 0.5;
  const { renderer: { rig, slice }, layers, level } = viewer;
  const camera = rig.camera();
  const near = things.flatMap((thing) => {
    const handles = handlesOf(thing);
    return (handles[0].y > slice ? [] : handles).map((place) => {
      const at = rig.toPixel(place, camera);
      return { thing, place, at, gap: Math.hypot(at.x - pixel.x, at.y - pixel.y) };
    }).filter(({ gap, place }) => gap < Math.max(kPickPixels, kPickMetres / rig.pixelAt(place, camera)));
  });
  const inView = (/** @type {typeof near[0]} */ { place, at }) => {
    if (layers.has("xray") || !layers.has("level")) return true;
    const ray = rig.rayThrough(at);
    const hit = level.cast(ray, slice);
    return !hit || hit.distance > place.distanceTo(ray.origin) - kSeenThroughMetres;
  };
  const found = near.sort((a, b) => a.gap - b.gap).slice(0, kMaxTested).find(inView);
  return found && found.thing;
}

/**
 * A point can be taken by its dart, its plate, or the stalk or arrow of any muzzle that is drawn.
 * @param {CoverPoint} point
 * @param {boolean} withMuzzles
 */
function handlesOfPoint({ position, facing, height, muzzles, body: { radius } }, withMuzzles) {
  const top = position.clone().addScaledVector(facing, radius).add(upBy(height));
  const arrows = (withMuzzles ? muzzles : []).flatMap(({ position: muzzle }) => {
    const stalk = muzzle.clone().lerp(position.clone().setY(muzzle.y), 0.5);
    return [stalk, muzzle, muzzle.clone().addScaledVector(facing, radius)];
  });
  return [position, top.clone().lerp(position, 0.5), top, ...arrows];
}

/**
 * Picks a point, or else a rejected candidate, or else the place itself.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 * @returns {Picked | null}
 */
function pickAt(viewer, pixel) {
  const kTallestMetres = 5;
  const { renderer: { rig }, layers } = viewer;
  const [ray, camera] = [rig.rayThrough(pixel), rig.camera()];
  /** @param {Vec} feet */
  const mayBeHit = (feet) => ray.distanceToPoint(feet) < kTallestMetres + 2 * kPickPixels * rig.pixelAt(feet, camera);
  /** @type {(CoverPoint | Candidate)[]} */
  const things = [...viewer.shown, ...viewer.candidates].filter(({ position }) => mayBeHit(position));
  const found = nearestTo(viewer, pixel, things, (thing) =>
    ("id" in thing ? handlesOfPoint(thing, layers.has("muzzles")) : [thing.position]));
  if (found) return { place: found.position, ...("id" in found ? { point: found } : { candidate: found }) };

  const [hit, place] = [surfaceAt(viewer, pixel), groundAt(viewer, pixel)];
  return hit && place && { place, row: hit.onLevel ? hit.row : undefined };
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
 * Picks a place that is known only by its coordinates, with the candidate or the surface that is there.
 * @param {Viewer} viewer
 * @param {Vec} place
 * @returns {Picked}
 */
function pickPlace(viewer, place) {
  const kSameMetres = 0.05;
  const ground = viewer.level.cast(new THREE.Ray(place.clone().add(upBy(kSameMetres)), upBy(-1)));
  const candidate = nearestWithin(viewer.candidates, place, kSameMetres);
  return { place, candidate, row: ground ? ground.row : undefined };
}

/**
 * Finds what was picked in a new bake, or for another body. A point that is gone leaves its place picked, so the card
 * stays open and says why.
 * @param {Viewer} viewer
 * @returns {Picked | null}
 */
function pickAgain(viewer) {
  if (!viewer.picked) return null;
  const { place, point: old } = viewer.picked;
  if (!old) return pickPlace(viewer, place);
  const alike = viewer.pointsOfBody.filter(({ facing }) => facing.dot(old.facing) > Math.SQRT1_2);
  const point = alike.find(({ id }) => id === old.id) || nearestWithin(alike, place, 1.5 * old.body.radius);
  return point ? { place: point.position, point } : pickPlace(viewer, place);
}

// What is under the pointer.

/** @typedef {{x: number, y: number}} Pixel */

const kPickPixels = 14;

/**
 * The level if it is shown, or else the navmesh.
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
 * Where a character would stand: a wall gives the floor at its foot.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 */
function groundAt(viewer, pixel) {
  const kOffWall = 0.45;
  const kSteepest = 0.6;
  const hit = surfaceAt(viewer, pixel);
  if (!hit || hit.normal.y > kSteepest) return hit && hit.place;
  const toEye = -Math.sign(hit.normal.dot(viewer.renderer.rig.rayThrough(pixel).direction));
  const offWall = hit.place.clone().addScaledVector(hit.normal, kOffWall * toEye);
  const floor = viewer.level.cast(new THREE.Ray(offWall, upBy(-1)));
  return (floor || hit).place;
}

/**
 * The thing nearest to the pointer, of those that are near it and in plain view.
 * @template Thing
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 * @param {Thing[]} things
 * @param {(thing: Thing) => Vec[]} handlesOf Its feet first, then any other place that it can be taken by.
 * @returns {Thing | undefined}
 */
function nearestTo(viewer, pixel, things, handlesOf) {
  const kMostTested = 24;
  const { renderer: { rig, slice }, layers, level } = viewer;
  const camera = rig.camera();
  const near = things.flatMap((thing) => {
    const handles = handlesOf(thing);
    return (handles[0].y > slice ? [] : handles).map((place) => {
      const at = rig.toPixel(place, camera);
      return { thing, place, at, gap: Math.hypot(at.x - pixel.x, at.y - pixel.y) };
    }).filter(({ gap, place }) => gap < Math.max(kPickPixels, 0.3 / rig.pixelAt(place, camera)));
  });
  const inView = (/** @type {typeof near[0]} */ { place, at }) => {
    if (layers.has("xray") || !layers.has("level")) return true;
    const ray = rig.rayThrough(at);
    const hit = level.cast(ray, slice);
    return !hit || hit.distance > place.distanceTo(ray.origin) - 0.5;
  };
  const found = near.sort((a, b) => a.gap - b.gap).slice(0, kMostTested).find(inView);
  return found && found.thing;
}

/**
 * A point, or else a rejected candidate, or else the place itself.
 * @param {Viewer} viewer
 * @param {Pixel} pixel
 */
function selectAt(viewer, pixel) {
  const kTallestMetres = 5;
  const { packs: { rejected }, renderer: { rig } } = viewer;
  const [ray, camera] = [rig.rayThrough(pixel), rig.camera()];
  /** @param {Vec} feet */
  const mayBeHit = (feet) => ray.distanceToPoint(feet) < kTallestMetres + 2 * kPickPixels * rig.pixelAt(feet, camera);
  /** @type {(CoverPoint | Candidate)[]} */
  const things = [...viewer.shown, ...viewer.candidates].filter(({ position }) => mayBeHit(position));
  const found = nearestTo(viewer, pixel, things, (thing) => {
    if (!("id" in thing)) return [thing.position];
    const top = thing.position.clone().addScaledVector(thing.facing, thing.body.radius).add(upBy(thing.height));
    return [thing.position, top.clone().lerp(thing.position, 0.5), top];
  });
  if (found && "id" in found) return viewer.selectPoint(found);
  if (found && rejected)
    return viewer.select({ place: found.position, width: 0.5, card: () => candidateCard(found, rejected) });

  const [hit, place] = [surfaceAt(viewer, pixel), groundAt(viewer, pixel)];
  if (!hit || !place) return viewer.select(null);
  const { object = [], material } = viewer.scene.level;
  /** @type {[string, string][]} */
  const facts = hit.onLevel ? [["object", object[hit.row]], ["material", material[hit.row]]] : [];
  viewer.select({ place, width: 0.5, card: () => placeCard(place, facts) });
}

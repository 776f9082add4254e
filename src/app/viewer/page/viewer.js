// The state of the page. Each change of state rebuilds only the layers that it touches.

/**
 * The default human. It stands for a threat, and for the body of a page that waits for its first bake.
 * @type {BodyData}
 */
const kHuman = {
  name: "", radius: 0.3, height: 1.8, crouch: 0.85, prone: 0, heightCap: 0, widthCap: 0, thicknessCap: 0,
  navmesh: /** @type {NavmeshTable} */ ({}),
};

/** The slice stops this far above the bottom of the level, so that the lowest ground still shows. */
const kLowestSliceMetres = 0.1;

class Viewer {
  /** @param {ScenePack} scene */
  constructor(scene) {
    /** @type {Renderer} */
    this.renderer = new Renderer(byId("canvas"), () => {
      showViewControls(this);
      placeLabels(this);
    });
    this.layers = new Set(["level", "navmesh", "points", "muzzles", "lines", "marks", "sight"]);
    if (scene.difference) this.layers.add("xray"); // A change under a floor or a roof must not be missed.
    this.filter = new Filter(scene);
    this.farMetres = 5;
    this.duel = new Duel();
    /** @type {Picked | null} */
    this.picked = null;
    /** The seconds into a simulation that are shown. */
    this.time = scene.timeline ? asTime(scene.timeline.seconds) : 0;
    /**
     * A pack is absent until its layer is first switched on, and null while the server makes it.
     * @type {{rejected?: RejectedPack | null, exposure?: ExposurePack | null}}
     */
    this.packs = {};
    /** @type {Candidate[]} */
    this.candidates = [];
    this.reasons = tally([], kReasonColours);
    /** @type {CoverPoint[]} */
    this.shown = [];

    this.scene = scene;
    /** @type {CoverPoint[]} */
    this.points = [];
    /** @type {CoverLine[]} */
    this.lines = [];
    this.level = readLevel(scene.level, false);
    this.navmesh = readNavmesh(kHuman.navmesh, 0);
  }

  /** The chosen body, or the first if the scene has none of that name. */
  get body() {
    const { bodies } = this.scene;
    return bodies.find(({ name }) => name === this.filter.bodyName) || bodies[0] || kHuman;
  }

  /** @param {string} name */
  showsBody(name) {
    return this.filter.allBodies || name === this.body.name;
  }

  /** The points that the legend counts. */
  get pointsOfBody() {
    return this.points.filter(({ body }) => this.showsBody(body.name));
  }

  /**
   * Takes a new bake, and keeps the view, the filters and the open card.
   * @param {ScenePack} scene
   */
  replace(scene) {
    Object.assign(this, { scene, packs: {} });
    this.buildLevel();
    this.buildBody();
    this.repick();
  }

  /** Reads the level, its points and its lines, as they are at the viewer's time. */
  buildLevel() {
    const { renderer, scene, time } = this;
    this.points = readPoints(scene).filter((_, row) => isPresent(scene.points, row, time));
    this.lines = readLines(scene, time);
    this.duel.markSafety(this.points);
    this.level = readLevel(scene.level, this.layers.has("classes"), (row) => isPresent(scene.level, row, time));
    renderer.put("level", [...drawLevel(this.level, scene.level), drawSlabs(this.points, scene.level)]);
    this.setSlice(renderer.slice);
  }

  /** Call this when another body is chosen, or the level has changed. */
  buildBody() {
    const { navmesh } = this.body;
    this.navmesh = readNavmesh(navmesh, this.time);
    this.renderer.put("navmesh", drawNavmesh(this.navmesh, navmesh));
    this.renderer.put("marks", drawMarks(this.scene, this.body.name, this.time));
    const bounds = this.level.bounds.clone().union(this.navmesh.bounds);
    this.renderer.rig.bounds = this.points.reduce((all, point) => all.expandByPoint(point.position), bounds);
    this.refresh();
    this.askDuel();
  }

  /** @param {string | null} name Null shows every body's points. */
  chooseBody(name) {
    this.filter.chooseBody(name);
    this.buildBody();
    this.repick();
  }

  /** @param {number} height Above the whole level, the slice is off. It stops at the lowest ground. */
  setSlice(height) {
    const { renderer } = this;
    const { bounds } = renderer.rig;
    if (bounds.isEmpty()) renderer.slice = height;
    else renderer.slice = height > bounds.max.y ? Infinity : Math.max(height, bounds.min.y + kLowestSliceMetres);
    renderer.put("section", [drawSection(this.level, renderer.slice)]);
    showCount(this);
  }

  /** @param {number} seconds */
  setTime(seconds) {
    const { scene, time: before } = this;
    this.time = asTime(seconds);
    const tables = [scene.level, scene.points, scene.lines, scene.linkTimes, this.body.navmesh];
    if (tables.some((table) => changesBetween(table, before, this.time))) {
      this.buildLevel();
      this.buildBody();
      this.repick();
    }
    this.renderer.put("figures", drawFigures(this));
    showTime(this);
  }

  /** The facets that say something now. */
  facets() {
    const { scene, duel, layers } = this;
    /** @type {Record<string, unknown>} */
    const applies = {
      change: scene.difference, body: scene.bodies.length > 1, safety: duel.threats[0], verdict: layers.has("rejected"),
    };
    return Object.keys(kFacets).filter((facet) => !(facet in applies) || applies[facet]);
  }

  /** @param {string} facet */
  classes(facet) {
    const counted = facet === "body" ? this.points : this.pointsOfBody;
    return tally(counted.map(kFacets[facet].classOf), kFacets[facet].colours);
  }

  /** Call this after any change to the layers or the filter. */
  refresh() {
    this.refreshCandidates();
    this.refreshExposure();
    for (const name of ["level", "navmesh", "marks", "sight"])
      this.renderer.group(name).visible = this.layers.has(name);
    this.renderer.group("section").visible = this.layers.has("level");
    this.refreshPoints();
  }

  refreshPoints() {
    const { filter, layers, renderer } = this;
    const facets = this.facets();
    if (!facets.includes(filter.colouring)) filter.colouring = facets[0];
    const passing = this.pointsOfBody.filter(filter.test(facets));
    this.shown = layers.has("points") ? passing : [];

    const colourOfClass = coloursOf(this.classes(filter.colouring));
    const colourOf = (/** @type {CoverPoint} */ point) => colourOfClass(kFacets[filter.colouring].classOf(point));
    renderer.put("points", drawPoints(this.shown, colourOf, layers.has("xray")));
    renderer.put("muzzles", layers.has("muzzles") ? drawMuzzles(this.shown, colourOf) : []);
    renderer.put("arcs", layers.has("arcs") ? drawArcs(passing, colourOf) : []);
    const lines = linesBeside(passing, this.lines.filter(({ body }) => this.showsBody(body)), this.points, filter);
    renderer.put("lines", layers.has("lines") ? drawLines(lines, filter.colouring === "type") : []);
    showPanel(this);
  }

  refreshCandidates() {
    const pack = this.layers.has("rejected") && this.scene.rejected && this.pack("rejected");
    const all = pack ? readCandidates(pack, this.body.name) : [];
    this.reasons = tally(all.map(({ reason }) => reason), kReasonColours);
    const shown = new Set([...this.reasons.keys()].filter((reason) => !this.filter.hides("verdict", reason)));
    this.candidates = all.filter(({ reason }) => shown.has(reason));
    this.renderer.put("rejected", pack ? [drawCandidates(this.candidates, pack, coloursOf(this.reasons))] : []);
  }

  refreshExposure() {
    const pack = this.layers.has("exposure") && this.pack("exposure");
    const ground = pack && pack[this.scene.bodies.indexOf(this.body)];
    this.renderer.put("exposure", ground ? [drawExposure(ground, this.farMetres)] : []);
  }

  /**
   * Returns a layer's data, or null while the server is making it.
   * @template {"rejected" | "exposure"} Name
   * @param {Name} name
   * @returns {Viewer["packs"][Name]}
   */
  pack(name) {
    const packs = this.packs;
    if (name in packs) return packs[name];
    packs[name] = embedded(name);
    if (kServed) {
      announce("Working…");
      ask(name).then((pack) => {
        packs[name] = pack;
        announce("");
        this.refresh();
      }, announceRefusal);
    }
    return packs[name];
  }

  /** One question is in flight at a time, so a drag never queues stale ones. */
  async askDuel() {
    const { duel, renderer } = this;
    renderer.put("figures", drawFigures(this));
    const [route, scene] = [duel.route(this.body.name), this.scene];
    if (duel.asking || (!route && !duel.answer)) return;
    duel.asking = true;
    duel.answer = route ? await ask(route).catch(announceRefusal) || null : null;
    duel.asking = false;
    duel.markSafety(this.points);
    renderer.put("figures", drawFigures(this));
    renderer.put("sight", duel.answer && duel.answer.seen ? drawSeenGround(duel.answer.seen) : []);
    this.refreshPoints();
    if (this.picked && this.picked.point) this.repick();
    if (route !== duel.route(this.body.name) || scene !== this.scene) this.askDuel();
  }

  /** @param {Picked | null} picked */
  pick(picked) {
    this.picked = picked;
    this.renderer.put("selection", picked ? drawSelection(picked) : []);
    showCard(this);
  }

  /** Shows the same selection as it is now, and keeps what the designer has typed in its card. */
  repick() {
    keepingInput(byId("card"), () => this.pick(pickAgain(this)));
  }

  /** @param {CoverPoint | undefined} point */
  pickPoint(point) {
    this.pick(point ? { place: point.position, point } : null);
  }

  /** Fits the whole level, up to the slice. */
  frame() {
    const { rig, slice } = this.renderer;
    const { min, max } = rig.bounds;
    const corners = [min.x, max.x].flatMap((x) => [min.z, max.z].flatMap((z) =>
      [min.y, Math.min(max.y, slice)].map((y) => new THREE.Vector3(x, y, z))));
    rig.frame(rig.bounds.isEmpty() ? [] : corners);
    this.renderer.redraw();
  }

  /** A diff opens on its changes, and a level that a backdrop dwarfs opens on its points. Any other opens whole. */
  frameFirst() {
    const kDwarfed = 8;
    const { rig } = this.renderer;
    const changes = this.shown.filter(({ change }) => change !== "same");
    const feet = (changes.length > 0 ? changes : this.shown).map(({ position }) => position);
    const box = feet.reduce((all, place) => all.expandByPoint(place), new THREE.Box3());
    const [width, levelWidth] = [box, rig.bounds].map(({ min, max }) => min.distanceTo(max));
    if (changes.length > 0 || levelWidth > kDwarfed * Math.max(width, kNearest)) rig.frame(feet);
    else this.frame();
  }
}

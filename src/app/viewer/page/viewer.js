// What is shown, and how. Each change of state rebuilds only the layers that it touches.

/** @typedef {{place: Vec, width: number, card: () => Node[], id?: string}} Selected */

class Viewer {
  /** @param {ScenePack} scene */
  constructor(scene) {
    /** @type {Renderer} */
    this.renderer = new Renderer(byId("canvas"), () => placeLabels(this));
    this.layers = new Set(["level", "navmesh", "points", "muzzles", "marks"]);
    this.colouring = scene.difference ? "change" : "type";
    /**
     * Classes that are filtered out, as "facet/class".
     * @type {Set<string>}
     */
    this.hidden = new Set();
    this.search = "";
    this.body = 0;
    this.farMetres = 5;
    this.duel = new Duel();
    this.asking = false;
    /** @type {Selected | null} */
    this.selected = null;
    /**
     * Null until its layer is first switched on.
     * @type {{rejected?: RejectedPack | null, exposure?: ExposurePack | null}}
     */
    this.packs = {};
    /** @type {Candidate[]} */
    this.candidates = [];
    this.reasons = tally([], kVerdictColours);
    /** @type {CoverPoint[]} */
    this.shown = [];
    this.navmesh = readNavmesh(/** @type {NavmeshTable} */ ({}));

    this.scene = scene;
    this.points = readPoints(scene);
    this.level = readLevel(scene.level);
  }

  /**
   * Takes a new bake, and keeps the view, the filters and the selection.
   * @param {ScenePack} scene
   */
  replace(scene) {
    Object.assign(this, { scene, points: readPoints(scene), level: readLevel(scene.level), packs: {} });
    const { id } = this.selected || {};
    this.buildLevel();
    this.setBody(this.body);
    this.selectPoint(this.points.find((point) => point.id === id));
  }

  buildLevel() {
    const { renderer, scene } = this;
    renderer.put("level", [...drawLevel(this.level, scene.level), drawStandIns(this.points, scene.level)]);
    renderer.put("marks", drawMarks(scene));
  }

  /**
   * Also hides the other bodies' points, which stand in the same places.
   * @param {number} index
   */
  chooseBody(index) {
    const chosen = this.scene.bodies[index] || this.scene.bodies[0];
    for (const body of this.scene.bodies) {
      const hide = body !== chosen && this.colouring !== "body" && this.colouring !== "change";
      this.hidden[hide ? "add" : "delete"](`body/${body.name}`);
    }
    this.setBody(index);
  }

  /**
   * Whose navmesh, candidates and duel are shown.
   * @param {number} index
   */
  setBody(index) {
    this.body = this.scene.bodies[index] ? index : 0;
    const { navmesh = /** @type {NavmeshTable} */ ({}) } = this.scene.bodies[this.body] || {};
    this.navmesh = readNavmesh(navmesh);
    this.renderer.put("navmesh", drawNavmesh(this.navmesh, navmesh));
    const bounds = this.level.bounds.clone().union(this.navmesh.bounds);
    this.renderer.rig.bounds = this.points.reduce((all, point) => all.expandByPoint(point.position), bounds);
    this.refresh();
    this.askDuel();
  }

  /** @param {string} facet @param {string} name */
  hides(facet, name) {
    return this.hidden.has(`${facet}/${name}`);
  }

  /** The facets that say something now. */
  facets() {
    const { scene, duel, layers } = this;
    /** @type {Record<string, unknown>} */
    const applies = { change: scene.difference, safety: duel.threats[0], verdict: layers.has("rejected") };
    return Object.keys(kFacets).filter((facet) => !(facet in applies) || applies[facet]);
  }

  /** @param {string} facet */
  classes(facet) {
    return tally(this.points.map(kFacets[facet].classOf), kFacets[facet].colours);
  }

  /** After any change to the layers, the filters or the colouring. */
  refresh() {
    this.refreshCandidates();
    this.refreshExposure();
    for (const name of ["level", "navmesh", "marks"]) this.renderer.group(name).visible = this.layers.has(name);
    this.refreshPoints();
  }

  refreshPoints() {
    const facets = this.facets();
    if (!facets.includes(this.colouring)) this.colouring = facets[0];
    const words = this.search.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (/** @type {CoverPoint} */ { id, object, material, tags, actions }) => {
      const text = [id, object, material, ...tags, ...actions].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    this.shown = this.points.filter((point) => this.layers.has("points") && (words.length === 0 || matches(point)) &&
      !facets.some((facet) => this.hides(facet, kFacets[facet].classOf(point))));

    const colourOfClass = coloursOf(this.classes(this.colouring));
    const colourOf = (/** @type {CoverPoint} */ point) => colourOfClass(kFacets[this.colouring].classOf(point));
    this.renderer.put("points", drawPoints(this.shown, colourOf, this.layers.has("xray")));
    this.renderer.put("muzzles", this.layers.has("muzzles") ? drawMuzzles(this.shown, colourOf) : []);
    showPanel(this);
  }

  refreshCandidates() {
    const pack = this.layers.has("rejected") && this.scene.rejected && this.pack("rejected");
    const all = pack ? readCandidates(pack, this.scene.bodies[this.body].name) : [];
    this.reasons = tally(all.map(({ reason }) => reason), kVerdictColours);
    const shown = new Set([...this.reasons.keys()].filter((reason) => !this.hides("verdict", reason)));
    this.candidates = all.filter(({ reason }) => shown.has(reason));
    this.renderer.put("rejected", pack ? [drawCandidates(this.candidates, pack, coloursOf(this.reasons))] : []);
  }

  refreshExposure() {
    const ground = this.layers.has("exposure") && this.pack("exposure");
    this.renderer.put("exposure", ground && ground[this.body] ? [drawExposure(ground[this.body], this.farMetres)] : []);
    fill("far-value", [`${this.farMetres} m`]);
  }

  /**
   * A layer's data, or null while the server is making it.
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
      }, (error) => announce(error.message));
    }
    return packs[name];
  }

  /** One question is in flight at a time, so a drag never queues stale ones. */
  async askDuel() {
    const { duel, renderer } = this;
    renderer.put("duel", duel.draw(this.scene, this.body));
    const [route, scene] = [duel.route(this.body), this.scene];
    if (this.asking || (!route && !duel.answer)) return;
    this.asking = true;
    duel.answer = route ? await ask(route).catch((error) => announce(error.message)) || null : null;
    this.asking = false;
    duel.markSafety(this.points);
    renderer.put("duel", duel.draw(this.scene, this.body));
    this.refreshPoints();
    this.select(this.selected);
    if (route !== duel.route(this.body) || scene !== this.scene) this.askDuel();
  }

  /** @param {Selected | null} selected */
  select(selected) {
    this.selected = selected;
    this.renderer.put("selection", selected ? [drawSelection(selected.place, selected.width)] : []);
    const close = element("button", { className: "close", title: "Close", onclick: () => this.select(null) }, "×");
    fill("card", selected ? [close, ...selected.card()] : []);
  }

  /** @param {CoverPoint | undefined} point */
  selectPoint(point) {
    const card = () => pointCard(/** @type {CoverPoint} */ (point));
    this.select(point ? { place: point.position, width: 3.6 * point.body.radius, card, id: point.id } : null);
  }

  /** Fits the changed points, or else those that are shown, or the whole level if there are none. */
  frame() {
    const { rig, slice } = this.renderer;
    const changes = this.shown.filter(({ change }) => change !== "same");
    const wanted = changes.length > 0 ? changes : this.shown;
    const feet = wanted.map(({ position }) => position).filter(({ y }) => y <= slice);
    rig.frame(feet.length > 0 || rig.bounds.isEmpty() ? feet : [rig.bounds.min, rig.bounds.max]);
    this.renderer.redraw();
  }
}

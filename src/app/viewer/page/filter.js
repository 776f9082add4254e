// Which points are shown, and which facet colours them.

class Filter {
  /** @param {ScenePack} scene */
  constructor(scene) {
    /** The facet that colours the points. */
    this.colouring = scene.difference ? "change" : "type";
    /**
     * The classes that are hidden, each as "facet/class".
     * @type {Set<string>}
     */
    this.hidden = new Set();
    this.search = "";
    /** The chosen body is kept by name, because an edit of the config can reorder the bodies. */
    this.bodyName = "";
    /** Bodies stand in the same places, so one is shown at a time. A diff shows all, so that no change is missed. */
    this.allBodies = Boolean(scene.difference);
  }

  /** @param {string} facet @param {string} name */
  hides(facet, name) {
    return this.hidden.has(`${facet}/${name}`);
  }

  /** @param {string} facet @param {string} name */
  toggle(facet, name) {
    this.hidden[this.hides(facet, name) ? "delete" : "add"](`${facet}/${name}`);
  }

  /** @param {string} facet @param {string} name @param {Iterable<string>} classes All that the facet has. */
  showOnly(facet, name, classes) {
    for (const other of classes) this.hidden[other === name ? "delete" : "add"](`${facet}/${other}`);
  }

  /** Whether the designer has hidden anything that `showAll` would bring back. */
  get narrows() {
    return this.hidden.size > 0 || this.search.trim() !== "";
  }

  showAll() {
    this.hidden.clear();
    this.search = "";
  }

  /**
   * Colouring by body shows every body, and leaving that colouring returns to the chosen one.
   * @param {string} facet
   */
  colourBy(facet) {
    if (facet === "body" || this.colouring === "body") this.allBodies = facet === "body";
    this.colouring = facet;
  }

  /** @param {string | null} name Null shows every body. */
  chooseBody(name) {
    this.allBodies = name === null;
    if (name === null) return;
    this.bodyName = name;
    if (this.colouring === "body") this.colouring = "type";
  }

  /**
   * Returns the test that a point must pass to be shown.
   * @param {string[]} facets Those that apply now.
   * @returns {(point: CoverPoint) => boolean}
   */
  test(facets) {
    const words = this.search.toLowerCase().split(/\s+/).filter(Boolean);
    const isFound = (/** @type {CoverPoint} */ { id, type, object, material, surface, tags, actions, line }) => {
      const text = [id, type, object, material, surface, ...tags, ...actions, line].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    return (point) => (words.length === 0 || isFound(point)) &&
      !facets.some((facet) => this.hides(facet, kFacets[facet].classOf(point)));
  }
}

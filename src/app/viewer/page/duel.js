// The threats and the NPC that a designer places, and what the runtime library says of them. The page itself never
// tests sight or finds a path.

/** A placed threat's eye is this far above its feet. */
const kEyeMetres = 1.6;

/** @type {DuelAnswer} */
const kNoAnswer = { safe: [], exposed: [] };

class Duel {
  constructor() {
    /**
     * The threats' feet.
     * @type {Vec[]}
     */
    this.threats = [];
    /** @type {Vec | null} */
    this.npc = null;
    this.tactic = "take-cover";
    /** @type {DuelAnswer | null} */
    this.answer = null;
    this.asking = false;
  }

  eyes() {
    return this.threats.map((feet) => feet.clone().add(upBy(kEyeMetres)));
  }

  /**
   * Returns the route that asks about this duel, or an empty string if there is nothing to ask.
   * @param {string} body
   */
  route(body) {
    if (this.threats.length === 0) return "";
    const query = new URLSearchParams({ body, tactic: this.tactic });
    for (const eye of this.eyes()) query.append("threat", String(coordinates(eye)));
    if (this.npc) query.append("npc", String(coordinates(this.npc)));
    return `duel?${query}`;
  }

  /** @param {CoverPoint[]} points */
  markSafety(points) {
    const { safe, exposed } = this.answer || kNoAnswer;
    const classes = new Map(exposed.map((id) => [id, "exposed"]));
    for (const { id, muzzle } of safe) classes.set(id, muzzle ? "safe, with a shot" : "safe");
    for (const point of points) point.safety = classes.get(point.id) || "not judged";
  }
}

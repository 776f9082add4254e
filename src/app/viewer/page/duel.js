// Threats, NPCs, and what the runtime library says of them. Nothing here judges sight or finds a path.

/** Metres from a placed threat's feet to its eye. */
const kEyeHeight = 1.6;

/** @type {DuelAnswer} */
const kNoAnswer = { safe: [], exposed: [] };

class Duel {
  constructor() {
    /**
     * Their feet.
     * @type {Vec[]}
     */
    this.threats = [];
    /** @type {Vec | null} */
    this.npc = null;
    this.tactic = "take-cover";
    /** @type {DuelAnswer | null} */
    this.answer = null;
  }

  eyes() {
    return this.threats.map((feet) => feet.clone().add(upBy(kEyeHeight)));
  }

  /**
   * The route that asks about this duel. Empty if there is nothing to ask.
   * @param {number} body
   */
  route(body) {
    if (this.threats.length === 0) return "";
    const parts = this.eyes().map((eye) => `threat=${coordinates(eye)}`);
    if (this.npc) parts.push(`npc=${coordinates(this.npc)}`);
    return `duel?${parts.join("&")}&body=${body}&tactic=${encodeURIComponent(this.tactic)}`;
  }

  /** @param {CoverPoint[]} points */
  markSafety(points) {
    const { safe, exposed } = this.answer || kNoAnswer;
    const classes = new Map(exposed.map((id) => [id, "exposed"]));
    for (const { id, muzzle } of safe) classes.set(id, muzzle ? "safe, with a shot" : "safe");
    for (const point of points) point.safety = classes.get(point.id) || "out of range";
  }

  /**
   * With no NPC, every shot from a safe point is drawn.
   * @param {ScenePack} scene
   * @param {number} body
   */
  draw(scene, body) {
    const [trunks, heads] = [new Glyphs(kShapes.trunk), new Glyphs(kShapes.ball)];
    const [strong, faint] = [new Glyphs(kShapes.beam), new Glyphs(kShapes.beam)];
    /** @param {Vec} feet @param {{radius: number, height: number}} size @param {string} colour */
    const figure = (feet, { radius, height }, colour) => {
      const head = 0.22 * height;
      trunks.add(feet, kAhead, [2 * radius, height - head, 2 * radius], rgb(colour));
      heads.add(feet.clone().add(upBy(height - head / 2)), kAhead, [head, head, head], rgb(colour), feet.y);
    };
    /** @param {Glyphs} beams @param {Triple[]} corners @param {number} width */
    const path = (beams, corners, width) =>
      beams.chain(corners.map((corner) => toVector(corner).add(upBy(0.12))), width, rgb(kColours.path));

    const human = { radius: 0.3, height: 1.8 };
    const simulated = scene.threats.map((eye) => toVector(eye).add(upBy(-kEyeHeight)));
    for (const feet of [...this.threats, ...simulated]) figure(feet, human, kColours.threat);
    if (this.npc) figure(this.npc, scene.bodies[body] || human, kColours.path);
    for (const npc of scene.npcs.filter(({ trail }) => trail.length > 0)) {
      path(strong, npc.trail, 0.1);
      figure(toVector(npc.trail[npc.trail.length - 1]), scene.bodies[npc.body], kColours.path);
    }

    const { safe, choices = [] } = this.answer || kNoAnswer;
    const eyes = this.eyes();
    /** @param {Glyphs} beams @param {Shot} shot @param {number} width */
    const fire = (beams, { muzzle, target }, width) =>
      muzzle && eyes[target] && beams.span(toVector(muzzle), eyes[target], width, rgb(kColours.fire));
    if (!this.npc) for (const shot of safe) fire(faint, shot, 0.015);
    choices.forEach((choice, rank) => {
      fire(rank === 0 ? strong : faint, choice, rank === 0 ? 0.06 : 0.03);
      path(rank === 0 ? strong : faint, choice.path, rank === 0 ? 0.14 : 0.07);
    });

    const behind = { depthFunc: THREE.GreaterDepth };
    return [
      strong.build({ leastPixels: 2.5, unlit: true, opacity: 0.25, order: 4, extra: behind }),
      strong.build({ leastPixels: 2.5, unlit: true, lift: 0.1, order: 7 }),
      faint.build({ leastPixels: 1.2, unlit: true, lift: 0.1, opacity: 0.4, order: 8 }),
      trunks.build({ leastPixels: 7, order: 7 }),
      heads.build({ order: 7 }),
    ];
  }
}

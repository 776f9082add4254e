// What the program sends (packs.hpp and duel.hpp), once data.js has decoded its columns. An empty table has no columns.
type Vec = THREE.Vector3;
type Triple = number[];
/** Red, green and blue, 0 to 1, as shown. */
type Rgb = number[];
type Integers = Uint8Array | Uint16Array | Uint32Array;

/** A row for each mesh or polygon. `vertices` and `indices` hold their runs, end to end. */
interface ShapeTable {
  vertexCount?: Integers;
  triangleCount: Integers;
  vertices: Float32Array;
  indices: Integers;
}

/** In a simulation, each row exists between these times. */
interface Lifetimes {
  from?: Float32Array;
  until?: Float32Array;
}

interface LevelTable extends ShapeTable, Lifetimes {
  object?: string[];
  material: string[];
  kind: ("solid" | "clear" | "screen" | "collider" | "visual" | "absent" | "door" | "diggable")[];
  /** The class that the mesh was taken for, and the reason. */
  surface: string[];
  why: string[];
  /** Linear. NaN if the material has none. */
  colour: Float32Array;
}

interface NavmeshTable extends ShapeTable, Lifetimes {
  corners: Integers;
  /** A bit for each side that has no neighbour. */
  walls: Integers;
  /** Ground, door or diggable. */
  area: Integers;
  /** Metres of walking that a metre of it is worth. */
  cost: Float32Array;
}

interface PointTable
  extends Lifetimes, Record<"body" | "type" | "object" | "material" | "surface" | "actions" | "tags", string[]> {
  id?: string[];
  line: string[];
  island: Integers;
  position: Float32Array;
  facing: Float32Array;
  /** Left, right and over. NaN where there is none. */
  muzzles: Float32Array;
  measures: Float32Array;
}

interface LineTable extends Lifetimes, Record<"body" | "type" | "ends", string[]> {
  id?: string[];
  vertexCount: Integers;
  vertices: Float32Array;
}

/** The bake measures no further than each cap. `prone` is 0 for a body that never lies down. */
interface BodyData
  extends Record<"radius" | "height" | "crouch" | "prone" | "heightCap" | "widthCap" | "thicknessCap", number> {
  name: string;
  navmesh: NavmeshTable;
}

/** An NPC's feet or a threat's eye over time. It moves in a straight line from each place to the next. */
interface Track {
  name: string;
  /** An index into the bodies, or null for a threat. */
  body: number | null;
  times: Float32Array;
  places: Float32Array;
  /** When it was removed. */
  until: number | null;
  /** From each of these times, an NPC holds its head this high. */
  poseTimes: number[];
  poseHeights: number[];
}

interface Timeline {
  seconds: number;
  tracks: Track[];
  log: { time: number; npc: string; what: string; why: string }[];
}

interface ScenePack {
  title: string;
  rejected: boolean;
  /** The words that name the level on a command line. A diff and a simulation have none, and offer no corrections. */
  levelArguments?: string[];
  /** The corrections file, and whether the server will write it. */
  corrections: string;
  writable: boolean;
  bodies: BodyData[];
  level: LevelTable;
  points: PointTable;
  lines: LineTable;
  /** The last `removed` rows of `points` are the removed ones. */
  difference?: { removed: number; added: string[]; changed: { id: string; from: Triple; what: string }[] };
  seeds: Triple[];
  /** The bits of a corner's index say on which side of each axis it is. */
  zones: { corners: Triple[]; forbid: boolean }[];
  /** `body` is null for a link that every body may take. */
  links: { kind: string; body: string | null; from: Triple; to: Triple; half_width: Triple }[];
  linkTimes: Lifetimes;
  /** What a designer can have a mesh taken for, and what each rule that matches nothing was meant for. */
  readings: string[];
  idleRules: string[];
  timeline?: Timeline;
}

interface RejectedPack {
  candidates: {
    verdict?: Integers;
    body: string[];
    object: string[];
    position: Float32Array;
    /** In 256ths of a turn, from +X to +Z. */
    heading: Integers;
    /** In hundredths of the verdict's unit. */
    measured: Integers;
    limit: Integers;
  };
  verdicts: Record<"code" | "failed" | "measure" | "unit" | "remedy", string>[];
}

/** By body. */
type ExposurePack = { spacing: number; position: Float32Array; metres: Integers }[];

interface Shot {
  id: string;
  /** Null if the point has no shot. */
  muzzle: Triple | null;
  target: number;
}

/** Where the NPC would stand by a point, which way it would face, and how it would get there. */
interface Stance extends Shot {
  position: Triple;
  facing: Triple;
  score: number;
  action: string;
  terms: Record<string, number>;
  length: number;
  path: Triple[];
}

/** The middles of the squares of ground on which a threat sees a body. `crouched` is 1 where crouching is no help. */
type SeenGround = { spacing: number; position: Float32Array; crouched: Integers };

interface DuelAnswer {
  seen?: SeenGround;
  safe: Shot[];
  exposed: string[];
  status?: string;
  choices?: Stance[];
}

type Problem = { message: string; help?: string };

/** `undo` describes the last correction that the page saved, or is null if none is left to undo. */
type ServerStatus = { version: string; errors: Problem[]; warnings: Problem[]; undo: string | null };

/** One row of a `LineTable`. A closed line has no ends. */
type CoverLine = { id: string; body: string; type: string; vertices: Vec[]; ends: string[] };

/** Names a mesh in any bake, whatever its row. `kind` tells a collider from the visible mesh of the same names. */
type MeshName = { object: string; material: string; kind: string };

/**
 * What was clicked: a point, a rejected candidate, or a place on a mesh. `row` is that mesh's row of the level, unless
 * the level no longer has it.
 */
type Picked = { place: Vec; point?: CoverPoint; candidate?: Candidate; mesh?: MeshName; row?: number };

/** A word that floats over a place. `remove` gives it a button. */
type Label = { text: string; place: Vec; colour: string; remove?: () => void };

/** One row of a `PointTable`. */
interface CoverPoint extends Record<"id" | "type" | "object" | "material" | "surface" | "line", string> {
  body: BodyData;
  position: Vec;
  facing: Vec;
  muzzles: { side: string; position: Vec }[];
  actions: string[];
  tags: string[];
  island: number;
  height: number;
  thickness: number;
  protection: number;
  health: number;
  drop: number;
  favour: number;
  shelter: number;
  width: number;
  /** Degrees to the right (negative) and the left of its facing. */
  arc: number[];
  /** Left, right, standing and crouched. */
  openness: number[];
  change: "added" | "removed" | "changed" | "same";
  changed?: { from: Triple; what: string };
  safety: string;
}

/** A way to sort points into classes, each of which has a colour and can be hidden. */
interface Facet {
  title: string;
  classOf(point: CoverPoint): string;
  /** In the legend's order. A class that is not here takes a spare colour. */
  colours: Record<string, string>;
}

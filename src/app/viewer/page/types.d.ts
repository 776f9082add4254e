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

interface LevelTable extends ShapeTable {
  object?: string[];
  material: string[];
  kind: ("solid" | "clear" | "door" | "diggable")[];
  /** Linear. NaN if the material has none. */
  colour: Float32Array;
}

interface NavmeshTable extends ShapeTable {
  corners: Integers;
  /** A bit for each side that has no neighbour. */
  walls: Integers;
  /** Ground, door or diggable. */
  area: Integers;
}

interface PointTable extends Record<"body" | "type" | "object" | "material" | "surface" | "actions" | "tags", string[]> {
  id?: string[];
  island: Integers;
  position: Float32Array;
  facing: Float32Array;
  /** Left, right and over. NaN where there is none. */
  muzzles: Float32Array;
  measures: Float32Array;
}

interface BodyData {
  name: string;
  radius: number;
  height: number;
  navmesh: NavmeshTable;
}

interface ScenePack {
  title: string;
  rejected: boolean;
  bodies: BodyData[];
  level: LevelTable;
  points: PointTable;
  /** The last `removed` rows of `points` are the removed ones. */
  difference?: { removed: number; added: string[]; changed: { id: string; from: Triple; what: string }[] };
  seeds: Triple[];
  zones: { min: Triple; max: Triple; forbid: boolean }[];
  links: { from: Triple; to: Triple }[];
  threats: Triple[];
  npcs: { name: string; body: number; trail: Triple[] }[];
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

interface DuelAnswer {
  safe: Shot[];
  exposed: string[];
  status?: string;
  choices?: (Shot & { score: number; action: string; terms: Record<string, number>; length: number; path: Triple[] })[];
}

/** One row of a `PointTable`. */
interface CoverPoint extends Record<"id" | "type" | "object" | "material" | "surface", string> {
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

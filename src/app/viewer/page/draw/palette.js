// Every colour that means something, and the ways to sort points into coloured classes.

const kColours = {
  background: "#161a21",
  ink: "#0b0d11",
  plain: "#7c828c",
  unused: "#4a5363",
  section: "#ffffff",
  standIn: "#f3ecd9",
  accepted: "#3ddc6a",
  muzzle: "#ffffff",
  fire: "#ffe11a",
  path: "#2a7dff",
  threat: "#101216",
  seen: "#ff3b3b",
  zone: "#7ef0c4",
  forbidden: "#ff5c7a",
  link: "#f4f7ff",
  ground: "#6fc3df",
  door: "#c3f06a",
  diggable: "#e09a4a",
  costly: "#a06bd8",
  far: "#ff7096",
  farthest: "#c4004e",
};

/** A simulation's NPCs take these in turn. None is the red of a threat's view, or the yellow of fire. */
const kNpcColours = [kColours.path, "#ff7ab8", "#b6e84c", "#b48cff", "#1fd1a5", "#ffc9a3", "#e040d0", "#8fd8ff"];

const kSpareColours = ["#ff7ab8", "#b6e84c", "#8a63ff", "#00b3e6", "#ffc9a3", "#e040d0", "#1fae7a", "#c9a400"];

/** @type {Record<string, string>} */
const kReasonColours = {
  open_space: "#ff3b3b",
  too_low: "#ff9f43",
  no_way_to_fire: "#7f8cff",
  lean_off_ledge: "#45d6f0",
  no_ground: "#1f9e9a",
  off_navmesh: "#2f62d9",
  no_room: "#ff7ab8",
  no_shelter: "#f5e663",
  crowded: "#c9ced6",
  small_island: "#b9855a",
  unreachable: "#b45cff",
  forbidden: "#c2185b",
  removed: "#ffd9c2",
  sealed: "#2e333b",
};

/** @type {Record<string, Facet>} */
const kFacets = {
  change: {
    title: "Change",
    classOf: (point) => point.change,
    colours: { added: kColours.accepted, removed: kColours.seen, changed: "#ffc23d", same: "#707885" },
  },
  type: {
    title: "Type",
    classOf: (point) => point.type,
    colours: { prone: "#c58bff", low: "#ff9a2e", high: "#2fd9e8" },
  },
  surface: {
    title: "Surface",
    classOf: (point) => point.surface,
    colours: { concrete: "#e8ecf2", brick: "#ff6b5e", metal: "#6aa5ff", wood: "#e8913a", hay: "#f5e663",
      sandbag: "#d9a8ff", foliage: "#52d869", stone: "#4fe0d0", solid: "#aab4c4" },
  },
  protection: {
    title: "Protection",
    classOf: ({ protection }) => ["0–25%", "25–50%", "50–75%", "75–100%"][Math.min(Math.floor(4 * protection), 3)],
    colours: { "0–25%": "#ff5c5c", "25–50%": "#ffab45", "50–75%": "#e6f0a0", "75–100%": "#3fc9f0" },
  },
  body: { title: "Body", classOf: (point) => point.body.name, colours: {} },
  // These two come and go, so they are last, where they move nothing else in the panel.
  safety: {
    title: "Safety",
    classOf: (point) => point.safety,
    colours: { "safe, with a shot": "#3ddc6a", safe: "#3fb8c9", exposed: "#f0524f", "not judged": "#707885" },
  },
  verdict: { title: "Verdict", classOf: () => "accepted", colours: { accepted: kColours.accepted } },
};

/** @param {string} colour As "#rrggbb". @returns {Rgb} */
function rgb(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);
}

/** @param {Rgb} from @param {Rgb} to @param {number} t */
function blend(from, to, t) {
  return from.map((value, i) => value + (to[i] - value) * t);
}

/**
 * Counts the classes that occur, in the legend's order.
 * @param {Iterable<string>} members The class of each thing.
 * @param {Record<string, string>} fixed
 * @returns {Map<string, {colour: string, count: number}>}
 */
function tally(members, fixed) {
  const counts = new Map();
  for (const name of members) counts.set(name, (counts.get(name) || 0) + 1);
  const known = Object.entries(fixed).filter(([name]) => counts.has(name));
  const others = [...counts.keys()].filter((name) => !known.some((entry) => entry[0] === name)).sort();
  const spare = others.map((name, index) => [name, kSpareColours[index % kSpareColours.length]]);
  return new Map([...known, ...spare].map(([name, colour]) => [name, { colour, count: counts.get(name) }]));
}

/** @param {ReturnType<typeof tally>} classes @returns {(name: string) => Rgb} */
function coloursOf(classes) {
  const colours = new Map([...classes].map(([name, { colour }]) => [name, rgb(colour)]));
  return (name) => colours.get(name) || rgb(kColours.plain);
}

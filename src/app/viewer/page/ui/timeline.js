// A simulation over time: where everything was, the log of what happened, and playback.

/**
 * The program's times are 32-bit floats. JSON and an address give them in decimals, so each is rounded back before it
 * is compared.
 */
const asTime = Math.fround;

/**
 * Gives the fewest digits that read back as the same time.
 * @param {number} time
 */
function timeText(time) {
  const kMostDigits = 9;
  const spellings = Array.from({ length: kMostDigits }, (_, digits) => Number(time.toPrecision(digits + 1)));
  return String(spellings.find((each) => asTime(each) === time));
}

/**
 * Whether a row of a table exists at a time. Outside a simulation, every one does.
 * @param {Lifetimes} table
 * @param {number} row
 * @param {number} time
 */
function isPresent({ from, until }, row, time) {
  return !from || !until || (from[row] <= time && time < until[row]);
}

/**
 * Whether any row of a table exists at one of two times and not at the other.
 * @param {Lifetimes} table
 * @param {number} before
 * @param {number} after
 */
function changesBetween(table, before, after) {
  const { from = new Float32Array() } = table;
  return from.some((_, row) => isPresent(table, row, before) !== isPresent(table, row, after));
}

/**
 * Returns each NPC and threat that exists at a time, with its place, its trail so far, its colour and its height.
 * @param {ScenePack} scene
 * @param {number} time
 */
function tracksAt({ timeline }, time) {
  const tracks = timeline ? timeline.tracks : [];
  const npcs = tracks.filter(({ body }) => body !== null);
  const present = tracks.filter(({ times, until }) => times[0] <= time && (until === null || time < asTime(until)));
  return present.map((track) => {
    const { times, places, poseTimes, poseHeights } = track;
    const passed = times.filter((each) => each <= time).length;
    const trail = Array.from({ length: passed }, (_, index) => vectorAt(places, index));
    const place = trail[passed - 1].clone();
    if (passed < times.length)
      place.lerp(vectorAt(places, passed), (time - times[passed - 1]) / (times[passed] - times[passed - 1]));
    const height = poseHeights[poseTimes.filter((each) => asTime(each) <= time).length - 1];
    const colour = track.body === null ? kColours.threat : kNpcColours[npcs.indexOf(track) % kNpcColours.length];
    return { track, place, trail: [...trail, place], height, colour };
  });
}

/** @param {Viewer} viewer */
function showTime({ scene: { timeline }, time }) {
  if (!timeline) return;
  inputById("time").value = String(time);
  fill("time-value", [`${time.toFixed(1)} of ${timeline.seconds.toFixed(1)} s`]);
  const rows = [...byId("log").querySelectorAll("button")];
  const happened = timeline.log.filter((entry) => asTime(entry.time) <= time).length;
  rows.forEach((row, index) => row.classList.toggle("future", index >= happened));
  if (happened > 0) rows[happened - 1].scrollIntoView({ block: "nearest" });
}

/** @param {Viewer} viewer */
function bindTimeline(viewer) {
  const kMsPerSecond = 1000;
  const { timeline } = viewer.scene;
  byId("timeline").hidden = !timeline;
  if (!timeline) return;
  const end = asTime(timeline.seconds);

  /**
   * The clock's reading at the last frame of playback. It is null while playback is paused.
   * @type {number | null}
   */
  let lastFrameMs = null;
  const setPlaying = (/** @type {boolean} */ playing) => {
    lastFrameMs = playing ? performance.now() : null;
    fill("play", [playing ? "Pause" : "Play"]);
  };
  const advance = () => {
    if (lastFrameMs === null) return;
    const seconds = ((performance.now() - lastFrameMs) / kMsPerSecond) * Number(inputById("speed").value);
    lastFrameMs = performance.now();
    viewer.setTime(Math.min(viewer.time + seconds, end));
    if (viewer.time < end) requestAnimationFrame(advance);
    else setPlaying(false);
  };
  const seek = (/** @type {number} */ seconds) => {
    setPlaying(false);
    viewer.setTime(seconds);
  };

  byId("play").onclick = () => {
    setPlaying(lastFrameMs === null);
    if (viewer.time >= end) viewer.setTime(0);
    advance();
  };
  inputById("time").max = String(timeline.seconds);
  byId("time").oninput = () => seek(Number(inputById("time").value));
  fill("log", timeline.log.map(({ time, npc, what, why }) =>
    element("button", { title: why, onclick: () => seek(time) },
      element("small", {}, `${time.toFixed(1)} s`), element("span", {}, npc ? `${npc} ${what}` : what))));
  showTime(viewer);
}

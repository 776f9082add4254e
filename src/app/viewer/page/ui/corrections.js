// The card's corrections. A served page saves them, and any other page gives the command that does.

/**
 * Quotes a word for a POSIX shell, so that a name from a level stays one argument.
 * @param {string} word
 */
function shellWord(word) {
  return /^[\w.,:=/+-]+$/.test(word) ? word : `'${word.split("'").join("'\\''")}'`;
}

/** @param {ScenePack} scene @param {string} command @param {string[]} words */
function commandLine({ levelArguments }, command, words) {
  return ["coverbake", command, ...(levelArguments || []), ...words].map(shellWord).join(" ");
}

/** @param {string} title @param {string} text */
function snippet(title, text) {
  // Each word has a box of its own, or a line could break between the dashes of an option.
  const words = text.split(" ").flatMap((word) => [" ", element("span", {}, word)]);
  const code = element("code", {}, ...words.slice(1));
  const copy = element("button", { className: "copy" }, "Copy");
  copy.onclick = () => {
    // The newer clipboard API is missing on a page that a build server gives over plain HTTP.
    /** @type {Selection} */ (getSelection()).selectAllChildren(code);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  };
  return element("div", { className: "snippet" }, element("h3", {}, title, copy), code);
}

/** @param {ScenePack} scene @param {string} title @param {Record<string, string>} options Those of `correct`. */
function correctSnippet(scene, title, options) {
  const words = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  return snippet(title, commandLine(scene, "correct", [...words, "-o", scene.corrections]));
}

/**
 * The server answers with a sentence that says what it did. The rebake then arrives as any other does.
 * @param {string} route
 */
async function save(route) {
  announce("Saving…");
  await ask(route, "POST").then(({ done }) => announce(done), announceRefusal);
}

/** @param {ScenePack} scene */
function canSave(scene) {
  return kServed && scene.writable;
}

/** @param {string} id @param {string} title @param {() => Record<string, string>} options */
function correctButton(id, title, options) {
  return element("button", { id, onclick: () => save(`correct?${new URLSearchParams(options())}`) }, title);
}

/** @param {Viewer} viewer @param {CoverPoint} point */
function pointControls({ scene }, { id, tags }) {
  if (!scene.levelArguments) return [];
  const canPin = !tags.includes("manual") && !tags.includes("pinned");
  if (!canSave(scene)) {
    return [
      correctSnippet(scene, "Remove it", { remove: id }),
      ...(canPin ? [correctSnippet(scene, "Pin it", { pin: id })] : []),
      correctSnippet(scene, "Tag it", { tag: `${id}=WORD` }),
    ];
  }
  const word = element("input", { id: "tag-word", type: "text", placeholder: "a tag", ariaLabel: "Tag" });
  const tag = correctButton("correct-tag", "Tag", () => ({ tag: `${id}=${word.value.trim()}` }));
  tag.addEventListener("click", () => (word.value = ""));
  word.onkeydown = ({ key }) => key !== "Enter" || tag.click();
  const pin = Object.assign(correctButton("correct-pin", "Pin", () => ({ pin: id })), { disabled: !canPin });
  const remove = correctButton("correct-remove", "Remove", () => ({ remove: id }));
  return [element("div", { className: "buttons corrections" }, remove, pin, word, tag)];
}

/** @param {Viewer} viewer @param {Vec} place */
function placeControls({ scene, body }, place) {
  if (!scene.levelArguments) return [];
  const at = String(coordinates(place, 2));
  const bodyWords = scene.bodies.length > 1 ? ["--body", body.name] : [];
  /** @type {Record<string, string>} */
  const options = scene.bodies.length > 1 ? { place: at, body: body.name } : { place: at };
  const button = correctButton("correct-place", "Put a point here", () => options);
  const put = canSave(scene) ? element("div", { className: "buttons corrections" }, button)
    : correctSnippet(scene, "Put a point here", options);
  if (kServed && scene.rejected) return [put]; // The server answers the question itself.
  return [put, snippet("Ask why", commandLine(scene, "explain", ["--at", at, ...bodyWords]))];
}

/**
 * Lets a designer say what a mesh is, or what all of its material is.
 * @param {ScenePack} scene
 * @param {number} row Of the level.
 */
function overruleControls(scene, row) {
  if (!scene.levelArguments) return [];
  const { object, material } = meshNameOf(scene.level, row);
  if (!canSave(scene)) return [correctSnippet(scene, "Overrule it", { "take-for": "CLASS", object, material })];
  /** @param {string} value @param {string} text */
  const option = (value, text) => element("option", { value, selected: value === scene.level.surface[row] }, text);
  const readings = scene.readings.map((name) => option(name, name === "guess" ? "its own guess" : inWords(name)));
  const what = element("select", { id: "take-what", ariaLabel: "What it is" }, ...readings);
  const reach = element("select", { id: "take-reach", ariaLabel: "For which meshes" },
    option("one", "this object"), option("all", "its material"));
  const button = correctButton("correct-take", "Take for", () =>
    ({ "take-for": what.value, object: reach.value === "all" ? "*" : object, material }));
  return [element("div", { className: "buttons corrections" }, reach, button, what)];
}

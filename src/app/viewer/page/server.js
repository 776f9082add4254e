// Follows the server: its rebakes, its warnings and errors, and whether it is still there.

/**
 * @param {string} kind "stopped", "error" or "warning".
 * @param {string} label
 * @param {Problem} problem
 */
function problemRow(kind, label, { message, help }) {
  return element("li", { className: kind }, element("b", {}, label), ` ${message}`, element("small", {}, help || ""));
}

/** @param {HTMLElement[]} rows */
function showProblems(rows) {
  // An unchanged list is left alone, so that its text can be selected.
  if (rows.map((row) => row.textContent).join("") !== byId("problems").textContent) fill("problems", rows);
}

/** @param {ServerStatus | null} status Null if the server does not answer. */
function showStatus(status) {
  const kStopped = { message: "This is the last bake that it served.", help: "Start it again on the same port." };
  document.body.classList.toggle("stopped", !status);
  Object.assign(byId("undo"), { disabled: !status || !status.undo, title: (status && status.undo) || "" });
  if (!status) return showProblems([problemRow("stopped", "coverbake has stopped.", kStopped)]);
  showProblems([
    ...status.errors.map((error) => problemRow("error", "The bake failed:", error)),
    ...status.warnings.map((warning) => problemRow("warning", "Warning:", warning)),
  ]);
}

/** @param {Viewer} viewer */
async function followServer(viewer) {
  const kPollMs = 200;
  const kRetryMs = 2000;
  const kPatienceMs = 5000;
  let version = embedded("version");
  for (;;) {
    // A server that was suspended never refuses, so silence counts as stopping too.
    const silence = setTimeout(() => showStatus(null), kPatienceMs);
    /** @type {ServerStatus | null} */
    const status = await ask("status").catch(() => null);
    clearTimeout(silence);
    showStatus(status);
    const scene = status && status.version !== version && await ask("scene").catch(() => null);
    if (status && scene) {
      const wasEmpty = viewer.renderer.rig.bounds.isEmpty();
      viewer.replace(scene);
      if (wasEmpty) openAddress(viewer);
      version = status.version;
    }
    await new Promise((resolve) => setTimeout(resolve, status ? kPollMs : kRetryMs));
  }
}

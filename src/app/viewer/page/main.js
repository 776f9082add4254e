// Starts the page, and follows the server's rebakes.

/** @param {{message: string, help: string}[]} problems */
function showProblems(problems) {
  const rows = problems.map(({ message, help }) => element("li", {}, message, element("small", {}, help || "")));
  // Left alone if it is the same, so that its text can be selected.
  if (rows.map((row) => row.textContent).join("") !== byId("problems").textContent) fill("problems", rows);
}

/** @param {Viewer} viewer */
async function followServer(viewer) {
  const kAskEveryMs = 200;
  const kRetryEveryMs = 2000;
  const kStopped = "coverbake has stopped. This is the last bake that it served.";
  let version = embedded("version");
  let pause = kAskEveryMs;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = kAskEveryMs;
    try {
      const { version: latest, problems } = await ask("status");
      showProblems(problems);
      if (byId("notice").textContent === kStopped) announce("");
      if (latest === version) continue;
      const wasEmpty = viewer.renderer.rig.bounds.isEmpty();
      viewer.replace(await ask("scene"));
      if (wasEmpty) openAddress(viewer);
      version = latest;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      announce(kStopped);
      pause = kRetryEveryMs;
    }
  }
}

const kSaveAddressEveryMs = 500;

// All at once, with nothing awaited, so that the page is drawn by the time it has loaded.
const theViewer = new Viewer(embedded("scene"));
openAddress(theViewer);
bindPointer(theViewer);
bindKeys(theViewer);
bindControls(theViewer);
theViewer.renderer.draw();
window.onhashchange = () => location.reload();
setInterval(() => theViewer.renderer.rig.bounds.isEmpty() || writeAddress(theViewer), kSaveAddressEveryMs);
if (kServed) followServer(theViewer);

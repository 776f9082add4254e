// Starts the page. Nothing here is awaited, so the page is drawn by the time that it has loaded.

const kSaveAddressEveryMs = 500;

const theViewer = new Viewer(embedded("scene"));
openAddress(theViewer);
bindPointer(theViewer);
bindKeys(theViewer);
bindControls(theViewer);
bindTimeline(theViewer);
theViewer.renderer.draw();
window.onhashchange = () => location.reload();
setInterval(() => theViewer.renderer.rig.bounds.isEmpty() || writeAddress(theViewer), kSaveAddressEveryMs);
if (kServed) followServer(theViewer);

// Uses a page as a person would, by mouse and keys, whichever browser shows it.
"use strict";

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const kPatienceMs = 30000;

/** Polls until `probe` gives something true, and returns that. */
async function eventually(probe, what = String(probe)) {
  for (const deadline = Date.now() + kPatienceMs; Date.now() < deadline; ) {
    const found = await probe();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`never happened: ${what}`);
}

/**
 * One tab. Each browser adds these:
 * - `value(expression)` evaluates in the page, and `navigate(url)`, `resize(width, height)` and `close()` are plain.
 * - `drag(...pixels)` presses at the first pixel and lets go at the last. `hover` and `doubleClick` take one pixel.
 * - `press(...keys)` takes characters, or names such as "Escape", and `paste()` presses Ctrl-V.
 */
class Browser {
  constructor() {
    this.profile = fs.mkdtempSync(path.join(os.tmpdir(), "coverbake-browser-"));
    /** Whatever reached the console since the last `open`, and, in Chromium, every address that was asked for. */
    this.console = [];
    this.requests = [];
  }

  until(expression) {
    return eventually(() => this.value(expression), expression);
  }

  /** Leaves the page, and forgets what it logged and asked for. */
  async leave() {
    await this.navigate("about:blank");
    Object.assign(this, { console: [], requests: [] });
  }

  async open(address) {
    await this.leave();
    await this.navigate(address);
    await this.until("location.href !== 'about:blank' && document.readyState === 'complete'");
  }

  text(selector) {
    return this.value(`document.querySelector(${JSON.stringify(selector)}).textContent`);
  }

  /** Chooses an entry of a list with the arrow keys, which leaves the focus on the list. */
  async choose(selector, index) {
    const list = `document.querySelector(${JSON.stringify(selector)})`;
    const steps = index - await this.value(`${list}.focus(), ${list}.selectedIndex`);
    await this.press(...Array(Math.abs(steps)).fill(steps > 0 ? "ArrowDown" : "ArrowUp"));
  }

  async click(selector) {
    await this.hover({ x: 0, y: 0 });
    await this.drag(await this.value(`(() => {
      const found = document.querySelector(${JSON.stringify(selector)});
      found.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = found.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    })()`));
  }
}

module.exports = { Browser, eventually };

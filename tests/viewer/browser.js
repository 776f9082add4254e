// Drives headless Chromium over its debugging pipe, as a user would: by mouse and keys.
"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const kPatienceMs = 120000;

/** Polls until `probe` gives something true, and returns that. */
async function eventually(probe, what = String(probe)) {
  for (const deadline = Date.now() + kPatienceMs; Date.now() < deadline; ) {
    const found = await probe();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`never happened: ${what}`);
}

/** One tab. */
class Browser {
  static async launch(width = 1280, height = 800) {
    const browser = new Browser();
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    Object.assign(browser, await browser.send("Target.attachToTarget", { targetId, flatten: true }));
    for (const domain of ["Runtime", "Log", "Network"]) await browser.send(`${domain}.enable`);
    await browser.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
    return browser;
  }

  constructor() {
    this.profile = fs.mkdtempSync(path.join(os.tmpdir(), "coverbake-chromium-"));
    const flags = [
      "--headless", "--remote-debugging-pipe", `--user-data-dir=${this.profile}`, "--enable-unsafe-swiftshader",
      "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
      "--disable-sync", ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ];
    const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
    this.process = spawn(process.env.CHROMIUM || "chromium", flags, { stdio });
    this.ended = once(this.process, "exit");
    this.calls = [];
    /** Whatever reached the console, and every address that was asked for, since the last `open`. */
    this.console = [];
    this.requests = [];

    let unread = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  receive({ id, result, error, method, params }) {
    if (error) return this.calls[id].reject(new Error(error.message));
    if (result) return this.calls[id].resolve(result);
    if (method === "Runtime.exceptionThrown") this.console.push(JSON.stringify(params.exceptionDetails));
    if (method === "Runtime.consoleAPICalled") this.console.push(params.args.map(({ value }) => value).join(" "));
    // The software renderer's notes on its own speed are not the page's.
    if (method === "Log.entryAdded" && !/GPU stall/.test(params.entry.text)) this.console.push(params.entry.text);
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
  }

  send(method, params = {}) {
    const answered = new Promise((resolve, reject) => {
      const id = this.calls.push({ resolve, reject }) - 1;
      this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.sessionId })}\0`);
    });
    return Promise.race([answered, this.ended.then(() => Promise.reject(new Error("Chromium has ended")))]);
  }

  /** The value of an expression in the page. */
  async value(expression) {
    const answer = await this.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    if (answer.exceptionDetails) throw new Error(`${expression}: ${answer.result.description}`);
    return answer.result.value;
  }

  until(expression) {
    return eventually(() => this.value(expression), expression);
  }

  async open(address) {
    await this.send("Page.navigate", { url: "about:blank" });
    Object.assign(this, { console: [], requests: [] });
    await this.send("Page.navigate", { url: address });
    await this.until("location.href !== 'about:blank' && document.readyState === 'complete'");
  }

  text(selector) {
    return this.value(`document.querySelector(${JSON.stringify(selector)}).textContent`);
  }

  /** Presses at the first pixel, and lets go at the last. */
  async drag(...pixels) {
    const mouse = (type, pixel, buttons) =>
      this.send("Input.dispatchMouseEvent", { type, ...pixel, button: "left", buttons, clickCount: 1 });
    await mouse("mousePressed", pixels[0], 1);
    for (const pixel of pixels.slice(1)) await mouse("mouseMoved", pixel, 1);
    await mouse("mouseReleased", pixels[pixels.length - 1], 0);
  }

  async click(selector) {
    await this.drag(await this.value(`(() => {
      const found = document.querySelector(${JSON.stringify(selector)});
      found.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = found.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    })()`));
  }

  async screenshot(file) {
    fs.writeFileSync(file, (await this.send("Page.captureScreenshot")).data, "base64");
  }

  async close() {
    this.sessionId = undefined;
    await this.send("Browser.close").catch(() => {}); // It may end before it answers.
    await this.ended;
    fs.rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

module.exports = { Browser, eventually };

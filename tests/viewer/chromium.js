// Drives headless Chromium over its debugging pipe.
"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");

const { Browser } = require("./browser");

class Chromium extends Browser {
  static async launch() {
    const browser = new Chromium();
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    Object.assign(browser, await browser.send("Target.attachToTarget", { targetId, flatten: true }));
    for (const domain of ["Runtime", "Log", "Network"]) await browser.send(`${domain}.enable`);
    return browser;
  }

  constructor() {
    super();
    const flags = [
      "--headless", "--remote-debugging-pipe", `--user-data-dir=${this.profile}`, "--enable-unsafe-swiftshader",
      "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
      "--disable-sync", ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ];
    const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
    this.process = spawn(process.env.CHROMIUM || "chromium", flags, { stdio });
    this.ended = once(this.process, "exit");
    this.calls = [];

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

  async value(expression) {
    const answer = await this.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    if (answer.exceptionDetails) throw new Error(`${expression}: ${answer.result.description}`);
    return answer.result.value;
  }

  navigate(url) {
    return this.send("Page.navigate", { url });
  }

  resize(width, height) {
    return this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
  }

  mouse(type, pixel, buttons, clickCount = 1) {
    const button = type === "mouseMoved" && buttons === 0 ? "none" : "left";
    return this.send("Input.dispatchMouseEvent", { type, ...pixel, button, buttons, clickCount });
  }

  async doubleClick(pixel) {
    await this.drag(pixel);
    await this.mouse("mousePressed", pixel, 1, 2);
    await this.mouse("mouseReleased", pixel, 0, 2);
  }

  async press(...keys) {
    const kCodes = { Enter: 13, Escape: 27, ArrowUp: 38, ArrowDown: 40 };
    for (const key of keys) {
      const event = { key, windowsVirtualKeyCode: kCodes[key] };
      await this.send("Input.dispatchKeyEvent", { ...event, type: "keyDown", text: key in kCodes ? "" : key });
      await this.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
    }
  }

  paste() {
    return this.send("Input.dispatchKeyEvent", { type: "keyDown", key: "v", modifiers: 2, commands: ["paste"] });
  }

  async drag(...pixels) {
    const mouse = this.mouse.bind(this);
    await mouse("mouseMoved", pixels[0], 0);
    await mouse("mousePressed", pixels[0], 1);
    for (const pixel of pixels.slice(1)) await mouse("mouseMoved", pixel, 1);
    await mouse("mouseReleased", pixels[pixels.length - 1], 0);
  }

  hover(pixel) {
    return this.mouse("mouseMoved", pixel, 0);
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

module.exports = { Chromium };

// Drives Firefox by its Marionette protocol. It needs a display, since it has no WebGL without one.
"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");

const { Browser, eventually } = require("./browser");

const kPreferences = {
  "marionette.port": 0, // Firefox takes a free port, and writes its number into the profile.
  "webgl.force-enabled": true,
  "devtools.console.stdout.content": true,
  // The tests reach only loopback, so Firefox's own services need no names resolved.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** WebDriver's characters for keys that have none. */
const kKeys = { Enter: "\uE007", Control: "\uE009", Escape: "\uE00C", ArrowUp: "\uE013", ArrowDown: "\uE015" };

const moveTo = ({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
const kDown = { type: "pointerDown", button: 0 };
const kUp = { type: "pointerUp", button: 0 };

class Firefox extends Browser {
  static async launch() {
    const browser = new Firefox();
    const portFile = path.join(browser.profile, "MarionetteActivePort");
    const port = await eventually(() => fs.existsSync(portFile) && Number(fs.readFileSync(portFile, "utf8")));
    browser.connect(port);
    await browser.send("WebDriver:NewSession");
    return browser;
  }

  constructor() {
    super();
    const lines = Object.entries(kPreferences).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    fs.writeFileSync(path.join(this.profile, "user.js"), lines.join(""));
    this.process = spawn(process.env.FIREFOX, ["--marionette", "--no-remote", "--profile", this.profile]);
    this.ended = once(this.process, "exit");
    this.calls = [];
    // Firefox prints a page's errors with the page's address, and those of its own parts with theirs.
    for (const stream of [this.process.stdout, this.process.stderr])
      stream.on("data", (text) => this.console.push(...String(text).match(/JavaScript error: (file|http):.*/g) || []));
  }

  /** Each message is its length in bytes, a colon, and JSON. */
  connect(port) {
    let unread = Buffer.alloc(0);
    this.socket = net.connect(port, "127.0.0.1").on("data", (bytes) => {
      unread = Buffer.concat([unread, bytes]);
      for (let start; (start = unread.indexOf(":") + 1) > 0; ) {
        const end = start + parseInt(unread.toString("latin1", 0, start));
        if (end > unread.length) return;
        this.receive(JSON.parse(unread.toString("utf8", start, end)));
        unread = unread.subarray(end);
      }
    });
  }

  receive(message) {
    if (!Array.isArray(message)) return; // This is the greeting.
    const [, id, error, result] = message;
    if (error) this.calls[id].reject(new Error(error.message));
    else this.calls[id].resolve(result);
  }

  send(command, parameters = {}) {
    const answered = new Promise((resolve, reject) => {
      const message = JSON.stringify([0, this.calls.push({ resolve, reject }) - 1, command, parameters]);
      this.socket.write(`${Buffer.byteLength(message)}:${message}`);
    });
    return Promise.race([answered, this.ended.then(() => Promise.reject(new Error("Firefox has ended")))]);
  }

  /** Marionette's own scripts cannot see the page's constants, so a script element does the work. */
  async value(expression) {
    const script = `const element = document.createElement("script");
      element.textContent = arguments[0];
      document.documentElement.append(element);
      element.remove();
      return element.dataset.answer;`;
    const code = `try { document.currentScript.dataset.answer = JSON.stringify({ value: (${expression}) }); }
      catch (error) { document.currentScript.dataset.answer = JSON.stringify({ error: String(error) }); }`;
    const { value, error } = JSON.parse((await this.send("WebDriver:ExecuteScript", { script, args: [code] })).value);
    if (error) throw new Error(`${expression}: ${error}`);
    return value;
  }

  navigate(url) {
    return this.send("WebDriver:Navigate", { url });
  }

  async resize(width, height) {
    await this.leave();
    const [across, down] = await this.value("[outerWidth - innerWidth, outerHeight - innerHeight]");
    await this.send("WebDriver:SetWindowRect", { width: width + across, height: height + down });
  }

  act(type, actions) {
    return this.send("WebDriver:PerformActions", { actions: [{ type, id: type, actions }] });
  }

  hover(pixel) {
    return this.act("pointer", [moveTo(pixel)]);
  }

  drag(first, ...rest) {
    return this.act("pointer", [moveTo(first), kDown, ...rest.map(moveTo), kUp]);
  }

  doubleClick(pixel) {
    return this.act("pointer", [moveTo(pixel), kDown, kUp, kDown, kUp]);
  }

  press(...keys) {
    const stroke = (key) => ["keyDown", "keyUp"].map((type) => ({ type, value: kKeys[key] || key }));
    return this.act("key", keys.flatMap(stroke));
  }

  paste() {
    const chord = [kKeys.Control, "v"];
    return this.act("key", ["keyDown", "keyUp"].flatMap((type) => chord.map((value) => ({ type, value }))));
  }

  async screenshot(file) {
    fs.writeFileSync(file, (await this.send("WebDriver:TakeScreenshot", { full: false })).value, "base64");
  }

  async close() {
    await this.send("Marionette:Quit", { flags: ["eForceQuit"] }).catch(() => {}); // It may end before it answers.
    await this.ended;
    fs.rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

module.exports = { Firefox };

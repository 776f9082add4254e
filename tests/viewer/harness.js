// What the page's tests share: a folder to run the program in, a browser, and ways to look at the view.
"use strict";

const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const { eventually } = require("./browser");
const { Chromium } = require("./chromium");
const { Firefox } = require("./firefox");

const kProgram = process.env.COVERBAKE || path.join(__dirname, "../../build/coverbake");

/** An OBJ file of a floor 24 m wide, and boxes that are each `{name, size, at}`, with `at` under its middle. */
function objOf(boxes) {
  const kFaces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
  const floor = ["o Floor", "v -12 0 -12", "v -12 0 12", "v 12 0 12", "v 12 0 -12", "f 1 2 3 4"];
  return floor.concat(...boxes.map(({ name, size, at = [0, 0, 0], material = "Plain" }) => {
    const corner = (bits) => at.map((base, axis) => base + size[axis] * ((bits >> axis & 1) - (axis === 1 ? 0 : 0.5)));
    return [`o ${name}`, `usemtl ${material}`, ...[0, 1, 2, 3, 4, 5, 6, 7].map((bits) => `v ${corner(bits).join(" ")}`),
      ...kFaces.map((face) => `f ${face.map((index) => index - 8).join(" ")}`)];
  })).join("\n") + "\n";
}

const kBarrier = { name: "Barrier", size: [6, 1.1, 0.5], material: "Brick" };
const kPillar = { name: "Pillar", size: [1.5, 3, 1.5], at: [7, 0, -5] };

/** Finds a point in the middle of the barrier's near side. */
const facingCamera = (points) => points.find(({ position: [x, , z] }) => Math.abs(x) < 1 && z > 0);

/** The path is sent as it is written. */
function request({ hostname, port }, path, options = {}) {
  return new Promise((resolve, reject) => {
    http.request({ hostname, port, path, ...options }, (response) => {
      let body = "";
      response.on("data", (text) => (body += text)).on("end", () => resolve({ status: response.statusCode, body }));
    }).on("error", reject).end();
  });
}

class Harness {
  constructor(browser) {
    this.browser = browser;
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "coverbake-viewer-"));
    this.servers = [];
  }

  write(name, content) {
    fs.writeFileSync(path.join(this.folder, name), content);
  }

  readJson(name) {
    return JSON.parse(fs.readFileSync(path.join(this.folder, name), "utf8"));
  }

  run(words, exit = 0) {
    const ran = spawnSync(kProgram, words.split(" "), { cwd: this.folder, encoding: "utf8", timeout: 120000 });
    assert.equal(ran.status, exit, ran.stderr);
    return ran;
  }

  /** Bakes `level.obj` with `config.json` to `level.cover`, and gives its points. */
  bake(boxes, config = {}) {
    this.write("level.obj", objOf(boxes));
    this.write("config.json", JSON.stringify(config));
    this.run("bake level.obj --config config.json -o level.cover -o level.json");
    return this.readJson("level.json").points;
  }

  /** Bakes a level, opens its page, and gives its points. */
  async show(boxes, config, hash) {
    const points = this.bake(boxes, config);
    this.run("view level.cover --level level.obj --config config.json -o page.html");
    await this.open("page.html", hash);
    return points;
  }

  /** Plays events on a level, and opens the simulation's page. */
  async simulate(boxes, config, events, hash) {
    this.bake(boxes, config);
    this.write("events.json", JSON.stringify(events));
    this.run("simulate level.obj --config config.json --events events.json -o page.html");
    await this.open("page.html", hash);
  }

  /** The content of every file in the folder, by name. */
  files() {
    const read = (name) => [name, fs.readFileSync(path.join(this.folder, name), "latin1")];
    return Object.fromEntries(fs.readdirSync(this.folder).map(read));
  }

  open(name, hash = "") {
    return this.browser.open(`${pathToFileURL(path.join(this.folder, name))}${hash}`);
  }

  /** Starts a command that serves, and gives the address that it prints. */
  async serve(words) {
    const server = spawn(kProgram, words.split(" "), { cwd: this.folder, stdio: ["ignore", "ignore", "pipe"] });
    this.servers.push({ server, ended: once(server, "exit") });
    let said = "";
    server.stderr.on("data", (text) => (said += text));
    await eventually(() => /Ctrl-C/.test(said) || server.exitCode !== null);
    assert.match(said, /Ctrl-C/);
    return new URL(said.match(/http:\S+/)[0]);
  }

  /** Where a place in the level is in the window. */
  pixelOf(place) {
    return this.browser.value(`(() => {
      const { x, y } = theViewer.renderer.rig.toPixel(toVector([${place}]));
      return { x: x + byId("canvas").getBoundingClientRect().x, y };
    })()`);
  }

  async clickAt(place) {
    await this.browser.drag(await this.pixelOf(place));
  }

  /** How many of the canvas's pixels satisfy `(r, g, b) => boolean`. */
  countPixels(test) {
    return this.browser.value(`(() => {
      theViewer.renderer.draw();
      const gl = byId("canvas").getContext("webgl");
      const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
      gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      const test = ${test};
      let count = 0;
      for (let i = 0; i < pixels.length; i += 4) count += test(pixels[i], pixels[i + 1], pixels[i + 2]);
      return count;
    })()`);
  }

  async close() {
    await this.browser.leave();
    for (const { server, ended } of this.servers) await (server.kill() && ended);
    fs.rmSync(this.folder, { recursive: true });
  }
}

const kHues = {
  white: (r, g, b) => r > 250 && g > 250 && b > 250,
  orange: (r, g, b) => r > 240 && g > 140 && g < 170 && b < 70,
  cyan: (r, g, b) => r < 70 && g > 200 && b > 210,
  red: (r, g, b) => r > 220 && g < 90 && b < 90,
  green: (r, g, b) => r < 90 && g > 200 && b < 130,
  yellow: (r, g, b) => r > 240 && g > 210 && b < 50,
  blue: (r, g, b) => r < 60 && g > 110 && g < 140 && b > 240,
};

/** Runs each case on a fresh harness, in one browser. Each must leave the console clean. An argument picks cases. */
async function runCases(cases) {
  const browser = await (process.env.FIREFOX ? Firefox : Chromium).launch();
  for (const [name, run] of Object.entries(cases).filter(([name]) => name.includes(process.argv[2] || ""))) {
    await browser.resize(1000, 700);
    const harness = new Harness(browser);
    try {
      await run(harness, browser);
      assert.deepEqual(browser.console, []);
      console.log(`ok: ${name}`);
    } catch (error) {
      console.log(`FAILED: ${name}\n${error.stack}\n${browser.console.join("\n")}`);
      process.exitCode = 1;
    }
    await harness.close();
  }
  await browser.close();
}

module.exports = { kBarrier, kHues, kPillar, facingCamera, objOf, request, runCases };

// `--serve`: its answers, its guards, and the page that follows it.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");

const { kBarrier, kHues, objOf, request, runCases } = require("./harness");

const kServe = "view level.cover --level level.obj --serve";

runCases({
  async "its answers are the geometry's, and the same as the query command's"(harness) {
    const points = harness.bake([kBarrier]);
    const { body } = await request(await harness.serve(kServe), "/duel?threat=0,1.6,-10&npc=-6,0,-3");
    const { safe, exposed, choices } = JSON.parse(body);
    for (const { id, facing } of points) {
      if (facing[2] < -0.9) assert(safe.find((shot) => shot.id === id).muzzle);
      if (facing[2] > 0.9) assert(exposed.includes(id));
    }
    const { results } = JSON.parse(harness.run("query level.cover --from -6,0,-3 --threat 0,1.6,-10 --json").stdout);
    assert.equal(choices[0].id, results[0].point.id);
    for (const key of ["position", "facing", "muzzle"]) assert.deepEqual(choices[0][key], results[0][key]);
    assert.deepEqual(choices[0].path.pop(), results[0].position);
  },

  async "a threat and an NPC are placed and dragged"(harness, browser) {
    harness.bake([kBarrier]);
    await browser.open(`${await harness.serve(kServe)}#view=0,0,-5,0,1,50&top`);
    const bestSide = "theViewer.duel.answer?.choices?.[0].muzzle[2]";
    assert.equal(await harness.countPixels(kHues.yellow) + await harness.countPixels(kHues.blue), 0);
    await browser.click("#tool-threat");
    await harness.clickAt([0, 0, -10]);
    const answered = "!theViewer.duel.asking && Boolean(theViewer.duel.answer)";
    await browser.until(answered);
    await browser.click("#tool-npc");
    await harness.clickAt([-8, 0, 0]);
    await browser.until(`(${bestSide}) > 0`);
    assert.match(await browser.text("#facet-safety"), /safe, with a shot\d+.*exposed\d+/);
    assert(await harness.countPixels(kHues.yellow) > 100);
    assert(await harness.countPixels(kHues.blue) > 100);

    const head = await harness.pixelOf([-8.3, 0, 0]);
    await browser.drag(head, { x: head.x, y: head.y + 5 });
    assert(Math.abs(await browser.value("theViewer.duel.npc.x") + 8) < 0.05);

    await browser.drag(...await Promise.all([[0, 0, -10], [0, 0, 5], [0, 0, 10]].map((at) => harness.pixelOf(at))));
    await browser.until(`${answered} && (${bestSide}) < 0`);
    await browser.click("#tool-clear");
    await browser.until("!byId('facet-safety')");
    assert.equal(await harness.countPixels(kHues.yellow), 0);
  },

  async "a threat's view is shaded, but for the ground behind a wall"(harness, browser) {
    harness.bake([{ name: "Wall", size: [8, 3, 0.5] }, { ...kBarrier, size: [0.5, 1.1, 4], at: [-7, 0, -8] }]);
    await browser.open(`${await harness.serve(kServe)}#view=0,0,0,0,1,40&top&threat=0,0,-8&layers=level,sight`);
    await browser.until("Boolean(theViewer.duel.answer)");
    const seenAs = ([x, z]) => browser.value(`(({ position, crouched }) => {
      const at = crouched.findIndex((_, i) => Math.hypot(position[3 * i] - ${x}, position[3 * i + 2] - ${z}) < 0.5);
      return at < 0 ? "unseen" : crouched[at] ? "crouched" : "running";
    })(theViewer.duel.answer.seen)`);
    const places = [[0, -3], [0, 5], [10, 5], [-8.2, -8]];
    assert.deepEqual(await Promise.all(places.map(seenAs)), ["crouched", "unseen", "crouched", "running"]);
    assert(await harness.countPixels((r, g) => r > g + 25) > 50000);
    await browser.click("#layer-sight");
    assert(await harness.countPixels((r, g) => r > g + 25) < 1000);
  },

  async "it serves nothing but the page and its data, to nobody but its own page"(harness) {
    harness.bake([kBarrier]);
    const address = await harness.serve(kServe);
    const expected = [
      [200, "/"],
      [200, "/scene", { headers: { Host: `localhost:${address.port}` } }],
      [200, "/status", { headers: { Range: "bytes=0-999999" } }],
      [403, "/", { headers: { Host: "other.invalid" } }],
      [403, "/scene", { headers: { Host: `127.0.0.1.other.invalid:${address.port}` } }],
      [403, "/scene", { headers: { "Sec-Fetch-Site": "cross-site" } }],
      [404, "/level.obj"],
      [404, "/../level.cover"],
      [405, "/scene", { method: "POST" }],
      ...["", "threat=nan,0,0", "threat=1,2", "threat=0,0,0&body=7", "threat=0,0,0&tactic=nap"].map(
        (query) => [400, `/duel?${query}`]),
      [200, "/duel?threat=1e30,0,0&npc=0,1e30,0"],
    ];
    for (const [status, path, options] of expected)
      assert.equal((await request(address, path, options)).status, status, `${path} ${JSON.stringify(options)}`);
  },

  async "it listens on loopback alone, and will not share its port"(harness) {
    harness.bake([kBarrier]);
    const { port } = await harness.serve(kServe);
    const kListening = "0A";
    const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
    const rows = fs.readFileSync("/proc/net/tcp", "utf8").split("\n").map((line) => line.trim().split(/\s+/));
    const listening = rows.filter((row) => row[3] === kListening && row[1].endsWith(`:${hex}`));
    assert.deepEqual(listening.map((row) => row[1]), [`0100007F:${hex}`]);
    assert.match(harness.run(`${kServe} --port ${port}`, 4).stderr, /cannot-serve/);
  },

  async "the page follows bake --watch, from a level that does not bake yet, and keeps its view"(harness, browser) {
    harness.write("level.obj", "");
    await browser.open(String(await harness.serve("bake level.obj --watch --serve")));
    await browser.until("/level.obj/.test(byId('problems').textContent)");
    harness.write("level.obj", objOf([kBarrier]));
    await browser.until("theViewer.points.length > 0");
    assert(await harness.countPixels(kHues.orange) > 100);
    await browser.click("#layer-rejected");
    await browser.until("/open space/.test(byId('facet-verdict').textContent)");

    const before = await harness.pixelOf([1, 0, 1]);
    harness.write("level.obj", objOf([kBarrier, { name: "Wall", size: [8, 3, 0.5], at: [0, 0, -6] }]));
    await browser.until("/high/.test(byId('facet-type').textContent)");
    await browser.until("/no way to fire/.test(byId('facet-verdict').textContent)");
    assert.deepEqual(await harness.pixelOf([1, 0, 1]), before);
  },

  async "the page follows view --watch"(harness, browser) {
    harness.bake([kBarrier]);
    await browser.open(String(await harness.serve(`${kServe} --watch`)));
    const points = harness.bake([kBarrier, { ...kBarrier, name: "Another", at: [0, 0, 6] }]);
    await browser.until(`byId("count").textContent === "${points.length} points"`);
  },
});

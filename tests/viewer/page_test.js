// The offline page, in Chromium.
"use strict";

const assert = require("node:assert/strict");

const { kBarrier, kHues, kPillar, facingCamera, runCases } = require("./harness");

runCases({
  async "it draws with no network, and the legend filters"(harness, browser) {
    const points = await harness.show([kBarrier, kPillar]);
    assert.deepEqual(browser.requests.filter((url) => !/^(data:|file:.*page\.html$)/.test(url)), []);
    assert.equal(await browser.text("#count"), `${points.length} points`);
    assert(await harness.countPixels(kHues.orange) > 100);
    assert(await harness.countPixels(kHues.cyan) > 100);

    await browser.click("#facet-type .chip");
    const high = points.filter(({ type }) => type === "high");
    assert.equal(await browser.text("#count"), `${high.length} of ${points.length} points`);
    assert.equal(await harness.countPixels(kHues.orange), 0);
    await browser.click("#facet-surface input");
    assert.equal(await harness.countPixels(kHues.cyan), 0);
  },

  async "a click selects a point, in both views, and its commands work"(harness, browser) {
    const point = facingCamera(await harness.show([kBarrier]));
    for (const view of ["#view-orbit", "#view-top"]) {
      await browser.click(view);
      await harness.clickAt([-4, 0, 3]);
      assert.match(await browser.text("#card"), /Floor.*explain level.obj --config config.json --at -(4|3\.9)/);
      await harness.clickAt(point.position);
      assert.match(await browser.text("#card"), new RegExp(`Low cover.*Barrier.*brick.*1.10 m.*${point.id}`));
    }
    const lines = await browser.value("[...document.querySelectorAll('#card code')].map((code) => code.textContent)");
    const [removed, pinned] = lines.slice(0, 2).map((line, index) => {
      harness.run(line.replace("coverbake ", "").replace("level.corrections", `fixes${index}`));
      harness.run(`bake level.obj --config fixes${index}.json -o level.json`);
      return harness.readJson("level.json").points.find(({ id }) => id === point.id);
    });
    assert.equal(removed, undefined);
    assert(pinned.tags.includes("pinned"));
    assert.deepEqual(pinned.position, point.position);
  },

  async "the slice shows what a roof hides, and an indoor level opens cut"(harness, browser) {
    const roof = { name: "Roof", size: [24, 0.3, 24], at: [0, 3, 0] };
    await harness.show([kBarrier, roof], {}, "#top");
    assert(await harness.countPixels(kHues.orange) > 100);
    await browser.press(..."]]]");
    assert.equal(await browser.text("#slice-value"), "off");
    assert.equal(await harness.countPixels(kHues.orange), 0);
  },

  async "rejected candidates are red in open space, and say why"(harness, browser) {
    await harness.show([kBarrier], {}, "#view=0,0,0,0,1,40&top");
    assert.equal(await harness.countPixels(kHues.red), 0);
    await browser.click("#layer-rejected");
    assert(await harness.countPixels(kHues.red) > 100);
    assert(await harness.countPixels(kHues.green) > 100);
    await harness.clickAt([11.6, 0, 4]);
    assert.match(await browser.text("#card"), /Rejected: open space/);
  },

  async "ground far from cover is marked, and less of it with more cover"(harness) {
    const marked = async (boxes) => {
      await harness.show(boxes, {}, "#view=0,0,0,0,1,40&top&layers=level,exposure");
      return harness.countPixels((r, g) => r > g + 40);
    };
    const [one, two] = [await marked([kBarrier]), await marked([kBarrier, kPillar])];
    assert(two > 1000 && two < 0.9 * one, `${one} and ${two}`);
  },

  async "the navmesh shows doors and diggable ground, for each body"(harness, browser) {
    const boxes = [kBarrier, { ...kPillar, name: "Door" }, { name: "Dirt", size: [3, 2.5, 3], at: [-7, 0, 5] }];
    const rules = [{ object: "Door", door: true }, { object: "Dirt", diggable: true }];
    const points = await harness.show(boxes, { rules, bodies: { human: {}, imp: { height: 1.2 } } });
    assert.equal(await browser.text("#areas"), "doordiggable");
    await browser.choose("#body", 1);
    const imps = points.filter(({ body }) => body === "imp");
    assert.equal(await browser.text("#count"), `${imps.length} points`);
  },

  async "names stay text"(harness, browser) {
    const name = "</script><!--<script><img src=x onerror=alert(1)>{style}${a}\"'&amp;";
    const [min, max] = [[-9, -1, -9], [9, 2, 9]];
    const point = facingCamera(await harness.show([{ ...kBarrier, name, material: name }], {
      bodies: { "<b>picks": {} },
      surfaces: { constructor: {} },
      rules: [{ surface: "constructor" }],
      zones: [{ name, min, max, tags: ["<u>tag"] }],
    }));
    await harness.clickAt(point.position);
    const card = await browser.text("#card");
    for (const text of [`object${name}`, `material${name}`, "<b>picks", "<u>tag"]) assert(card.includes(text), card);
    assert.match(await browser.text("#facet-surface"), /constructor/);
    assert.equal(await browser.value("document.querySelectorAll('img, u, #card b, #facets b').length"), 0);
  },

  async "it works with no level, from either baked form, and with no points"(harness, browser) {
    const point = facingCamera(harness.bake([kBarrier]));
    for (const file of ["level.cover", "level.json"]) {
      harness.run(`view ${file} -o page.html`);
      await harness.open("page.html", "#layers=level,navmesh,points,rejected,exposure&view=nonsense&body=9");
      await harness.clickAt(point.position);
      assert.match(await browser.text("#card"), new RegExp(point.id));
      assert.deepEqual(browser.console, []);
    }
    await harness.show([]);
    assert.equal(await browser.text("#count"), "0 points");
    assert(await harness.countPixels((r) => r > 60) > 10000);
  },

  async "a diff shows what was added and removed"(harness, browser) {
    harness.bake([kBarrier]);
    harness.run("export level.cover --format json -o old.json");
    harness.bake([kPillar]);
    const { added, removed } = JSON.parse(harness.run("diff old.json level.cover --json --view page.html", 1).stdout);
    await harness.open("page.html");
    assert.equal(await browser.text("#facet-change"), `Changeadded${added.length}removed${removed.length}`);
    assert.equal(await browser.text("#count"), `${removed.length} → ${added.length} points`);
    assert(await harness.countPixels(kHues.green) > 50);
    await harness.clickAt(facingCamera(removed).position);
    assert.match(await browser.text("#card"), /removed.*Barrier/);
    assert.doesNotMatch(await browser.text("#card"), /Remove it|Pin it/);
  },

  async "a simulation plays its NPCs and its geometry over time"(harness, browser) {
    harness.bake([kBarrier]);
    harness.write("events.json", JSON.stringify([
      { npc: { name: "<i>scout", at: [-4, 0, 4], goal: [4, 0, 4], speed: 2 } },
      { run: { seconds: 2 } },
      { remove: { name: "Barrier" } },
      { add_box: { name: "Car", center: [0, 0.6, 0], size: [4, 1.2, 2] } },
      { run: { seconds: 3 } },
    ]));
    harness.run("simulate level.obj --events events.json -o state.cover -o page.html");
    await harness.open("page.html", "#view=0,0,0,0,1,25&top");
    assert.equal(await browser.text("#labels"), "<i>scout");
    assert(await harness.countPixels(kHues.blue) > 100);
    await harness.clickAt([0, 1.2, 0]);
    assert.match(await browser.text("#card"), /Place.*Car/);

    const scout = () => browser.value("tracksAt(theViewer.scene, theViewer.time)[0].place.x");
    const objects = () => browser.value("[...new Set(theViewer.shown.map(({ object }) => object))]");
    assert.deepEqual(await objects(), ["Car"]);
    await browser.click("#log button");
    assert.deepEqual(await objects(), ["Barrier"]);
    assert.equal(await scout(), -4);
    await harness.clickAt([0, 1.1, 0]);
    assert.match(await browser.text("#card"), /Place.*Barrier/);
    await browser.click("#time");
    assert(Math.abs(await scout() - (-4 + 2 * await browser.value("theViewer.time"))) < 0.05);
    assert.match(await browser.text("#log .future"), /arrives/);
    await browser.press("p");
    await browser.until("theViewer.time === 5 && byId('play').textContent === 'Play'");
    assert(Math.abs(await scout() - 4) < 0.05);
  },
});

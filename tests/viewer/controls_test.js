// The page's keys, picking, filters, links and layout, with real clicks and keys.
"use strict";

const assert = require("node:assert/strict");

const { kBarrier, kHues, kPillar, facingCamera, runCases } = require("./harness");

const kTwoBodies = { bodies: { human: {}, imp: { height: 1.2 } } };
const kClose = "#view=0,0.5,0,0.3,0.6,12";

runCases({
  async "a muzzle's arrow picks its point, and a double-click goes there even under the card"(harness, browser) {
    const point = facingCamera(await harness.show([kBarrier], {}, kClose));
    await harness.clickAt(point.fire.over.map((value, axis) => value + 0.3 * point.facing[axis]));
    assert.match(await browser.text("#card"), new RegExp(point.id));

    await browser.press("Escape");
    const underCard = { x: 880, y: 150 };
    const before = await browser.value("theViewer.renderer.rig.target.toArray()");
    await browser.doubleClick(underCard);
    assert(await browser.value("byId('card').getBoundingClientRect().bottom") > underCard.y);
    assert.notDeepEqual(await browser.value("theViewer.renderer.rig.target.toArray()"), before);
  },

  async "the slice stops at the ground, counts what it hides, and outlines cut walls"(harness, browser) {
    const upstairs = [{ name: "Deck", size: [8, 3, 8], at: [-7, 0, -7] }, { ...kBarrier, at: [-7, 3, -7] }];
    const view = "#view=0,0,0,0,1,40&top&layers=level,points&slice=off";
    const points = await harness.show([kPillar, ...upstairs], {}, view);
    assert.equal(await harness.countPixels(kHues.white), 0);
    await browser.press(..."[".repeat(4));
    const above = points.filter(({ position }) => position[1] > 2.5).length;
    assert.equal(await browser.text("#slice-hides"), `The slice hides ${above} points`);
    assert(await harness.countPixels(kHues.white) > 500);
    await browser.press(..."[".repeat(12));
    assert.equal(await browser.text("#slice-value"), "0.1 m");
  },

  async "Find matches a surface and a type, and Show all undoes every filter"(harness, browser) {
    const points = await harness.show([kBarrier, kPillar]);
    const count = (test) => `${points.filter(test).length} of ${points.length} points`;
    await browser.click("#search");
    await browser.press(..."high");
    assert.equal(await browser.text("#count"), count(({ type }) => type === "high"));
    await browser.click("#show-all");
    await browser.click("#search");
    await browser.press(...points.find(({ object }) => object === "Pillar").surface);
    assert.equal(await browser.text("#count"), count(({ object }) => object === "Pillar"));
    await browser.click("#facet-type .chip");
    await browser.click("#show-all");
    assert.equal(await browser.text("#count"), `${points.length} points`);
  },

  async "a point shows its stand-in, its arc and its line, and a capped height says so"(harness, browser) {
    const points = await harness.show([kBarrier, kPillar], {}, `${kClose}&layers=level`);
    const drawn = () => harness.countPixels((r, g, b) => r > b + 8);
    const bare = await drawn();
    for (const layer of ["#layer-lines", "#layer-arcs"]) {
      await browser.click(layer);
      assert(await drawn() > bare + 200, layer);
      await browser.click(layer);
    }
    await harness.open("page.html", `${kClose}&layers=level&point=${facingCamera(points).id}`);
    assert(await drawn() > bare + 500);
    assert.match(await browser.text("#card"), /hides from\d+° left to \d+° right.*line[\d.]+ m; its left end is open/);
    await harness.open("page.html", `#point=${points.find(({ type }) => type === "high").id}`);
    assert.match(await browser.text("#card"), /height2 m or more/);
  },

  async "the level can be coloured by what each surface was taken for"(harness, browser) {
    await harness.show([kBarrier, { ...kPillar, material: "Glass" }], {}, "#view=0,0,0,0,1,40&top&layers=level");
    await browser.click("#layer-classes");
    assert.match(await browser.text("#areas"), /brick.*glass \(stops bodies, but not sight\)/);
    await harness.clickAt([7, 3, -5]);
    assert.match(await browser.text("#card"), /taken forglass, which stops bodies, but not sight.*because.*glass/i);
  },

  async "bare ground gives its reason, and a whole command that Copy copies"(harness, browser) {
    const wall = { name: "Wall", size: [8, 3, 0.5], at: [0, 0, -6] };
    await harness.show([kBarrier, wall], kTwoBodies, "#view=0,0,0,0,1,40&top&body=imp");
    await harness.clickAt([0, 0, -5.3]);
    assert.match(await browser.text("#card"), /why.*no clear line/);
    await harness.clickAt([-8, 0, 8]);
    assert.match(await browser.text("#card"), /why.*open ground/);

    await browser.click("#card .snippet:nth-last-child(2) .copy");
    await browser.click("#search");
    await browser.paste();
    const copied = await browser.value("byId('search').value");
    assert.match(copied, /^coverbake explain level.obj --config config.json --at \S+ --body imp$/);
    assert.match(harness.run(copied.replace("coverbake ", "")).stdout, /open ground/);
    assert.match(await browser.text("#card code"), /correct level.obj .*--place \S+ --body imp -o /);
  },

  async "the legend, the chips and the selector agree on the body"(harness, browser) {
    const points = await harness.show([kBarrier], kTwoBodies);
    const count = (name) => points.filter(({ body }) => body === name).length;
    const state = () => browser.value(`[byId("count").textContent, byId("body").selectedIndex,
      ...[...document.querySelectorAll("#facet-body .chip")].map((chip) => chip.getAttribute("aria-pressed"))]`);
    await browser.click("#facet-body .chip:last-child");
    assert.deepEqual(await state(), [`${count("imp")} points`, 1, "false", "true"]);
    assert.equal(await browser.text("#facet-surface small"), String(count("imp")));
    await browser.click("#facet-body input");
    assert.deepEqual(await state(), [`${points.length} points`, 2, "true", "true"]);
    await browser.click("#facet-type input");
    assert.deepEqual(await state(), [`${count("imp")} points`, 1, "false", "true"]);
  },

  async "a link keeps the filters, Find, the distance, the tactic and the clicked place"(harness, browser) {
    harness.bake([kBarrier, kPillar]);
    await browser.open(String(await harness.serve("view level.cover --level level.obj --serve")));
    await browser.click("#facet-type .chip");
    await browser.click("#search");
    await browser.press(..."pil l");
    await browser.click("#layer-exposure");
    await browser.click("#far-metres");
    await browser.choose("#tactic", 3);
    await harness.clickAt([0, 0, -4]);
    const state = `JSON.stringify([[...theViewer.filter.hidden], byId("search").value, byId("far-metres").value,
      byId("tactic").value, coordinates(theViewer.picked.place), byId("count").textContent])`;
    const before = await browser.value(state);
    assert.match(before, /type\/low.*pil l.*flank/);
    await browser.until("/at=/.test(location.hash)");
    await browser.open(await browser.value("location.href"));
    assert.equal(await browser.value(state), before);

    await browser.choose("#tactic", 4);
    await browser.press(..."adft");
    assert.equal(await browser.value("byId('tactic').value + theViewer.duel.tactic"), "retreatretreat");
  },

  async "nothing overlaps in a small window, and a layer moves nothing above it"(harness, browser) {
    await browser.resize(1024, 600);
    const points = harness.bake([kBarrier], { overrides: [{ id: "0123456789abcdef", remove: true }] });
    const address = await harness.serve("bake level.obj --config config.json --serve");
    await browser.open(`${address}#point=${points[0].id}&threat=0,0,-9&npc=5,0,5`);
    await browser.until("!byId('problems').hidden && !byId('choices').hidden");
    const boxOf = (selector) => browser.value(`document.querySelector("${selector}").getBoundingClientRect().toJSON()`);
    const boxes = await Promise.all(["aside", "#tools", "#card", "#problems", "footer"].map(boxOf));
    for (const a of boxes) {
      assert(a.right <= 1024 && a.bottom <= 600);
      const overlaps = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.deepEqual(boxes.filter(overlaps), [a]);
    }
    const before = await boxOf("#layer-rejected");
    await browser.click("#layer-rejected");
    await browser.until("/open space/.test(byId('facet-verdict').textContent)");
    assert.deepEqual(await boxOf("#layer-rejected"), before);
  },
});

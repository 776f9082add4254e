// A simulation shows what was true at each time, and a fight can be read.
"use strict";

const assert = require("node:assert/strict");

const { kBarrier, kHues, runCases } = require("./harness");

const kServe = "view level.cover --level level.obj --serve";
const kAnswered = "!theViewer.duel.asking && Boolean(theViewer.duel.answer)";
const kLabels = `[...document.querySelectorAll("#labels span")].map((label) =>
  ({ text: label.textContent, colour: label.style.borderColor, ...label.getBoundingClientRect().toJSON() }))`;

/** Draws a frame, and gives the labels, none of which may overlap. */
async function labelsIn(browser) {
  const labels = await browser.value(`theViewer.renderer.draw(), ${kLabels}`);
  for (const a of labels) {
    const overlaps = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.deepEqual(labels.filter(overlaps), [a]);
  }
  return labels;
}

runCases({
  async "each line of the log shows the damage, the lines and the navmesh of its own time"(harness, browser) {
    await harness.simulate([kBarrier], { rules: [{ object: "Barrier", health: 100 }] }, [
      { threat: { name: "sniper", at: [0, 1.6, -10] } },
      { run: { seconds: 1.1 } },
      { damage: { name: "Barrier", amount: 40 } },
      { run: { seconds: 1.3 } },
      { remove: { name: "Barrier" } },
      { add_box: { name: "Car", center: [6, 0.6, 6], size: [4, 1.2, 2] } },
      { run: { seconds: 1 } },
    ]);
    const state = () => browser.value(`({
      healths: [...new Set(theViewer.shown.map(({ object, health }) => object + " " + health))],
      linesAtCar: [...new Set(theViewer.lines.map(({ vertices }) => vertices[0].z > 3))],
      walksOverBarrier: theViewer.navmesh.cast(new THREE.Ray(upBy(0.5), upBy(-1))) !== null,
    })`);
    const expected = [
      { healths: ["Barrier 100"], linesAtCar: [false], walksOverBarrier: false },
      { healths: ["Barrier 60"], linesAtCar: [false], walksOverBarrier: false },
      { healths: ["Car Infinity"], linesAtCar: [true], walksOverBarrier: true },
    ];
    for (const [index, shown] of expected.entries()) {
      await browser.click(`#log button:nth-child(${index + 1})`);
      assert.deepEqual(await state(), shown);
    }
    await browser.until("/time=2.4$/.test(location.hash)");
    await browser.open(await browser.value("location.href"));
    assert.deepEqual(await state(), expected[2]);
    assert.equal(await browser.value("document.querySelector('#log .future')"), null);
  },

  async "NPCs have their own colours and clear names, and crouch once they are in low cover"(harness, browser) {
    await harness.simulate([kBarrier], {}, [
      { threat: { name: "sniper", at: [0, 1.6, -10] } },
      ...["alpha", "bravo", "charlie"].map((name, index) => ({ npc: { name, at: [0.7 * index, 0, 5] } })),
      { run: { seconds: 5 } },
    ], "#view=0,0,0,0,0.5,25&layers=level&time=0");
    const labels = await labelsIn(browser);
    assert.equal(new Set(labels.map(({ colour }) => colour)).size, 4);
    for (const hue of [kHues.blue, (r, g, b) => r > 200 && g < 140 && b > 140, (r, g, b) => g > 190 && b < 90])
      assert(await harness.countPixels(hue) > 20, String(hue));

    const heads = () => browser.value(`(({ origin }) => origin.array.filter((_, i) => i % 3 === 1).join())(
      theViewer.renderer.group("figures").children.filter(({ geometry }) => geometry.index === kShapes.ball.index)[0]
        .geometry.attributes)`).then((text) => text.split(",").slice(1).map(Number));
    assert((await heads()).every((height) => height > 1.5));
    await browser.value(`[...byId("log").children].filter((row) => /is in cover/.test(row.textContent))
      .pop().id = "last"`);
    await browser.click("#last");
    assert.deepEqual((await heads()).map((height) => height < 1), [true, true, true]);
  },

  async "a threat stands out from its view, choices are numbered, and one threat can be removed"(harness, browser) {
    harness.bake([kBarrier]);
    const view = "#view=0,0,-3,0,0.8,30&layers=level,sight";
    await browser.open(`${await harness.serve(kServe)}${view}&threat=-3,0,-9&threat=3,0,-9&npc=0,0,6`);
    await browser.until(kAnswered);
    assert(await harness.countPixels(kHues.white) > 100);
    assert.equal(await harness.countPixels(kHues.red), 0);
    assert.deepEqual((await labelsIn(browser)).map(({ text }) => text), ["1", "2", "3", "threat 1", "threat 2"]);
    await browser.click("#labels button");
    assert.deepEqual(await browser.value("theViewer.duel.threats.map(({ x }) => x)"), [3]);
  },

  async "an NPC whose feet are behind cover stays on the ground when it is dragged"(harness, browser) {
    harness.bake([kBarrier]);
    await browser.open(`${await harness.serve(kServe)}#view=0,0,0,0,0.5,14&threat=0,0,9&npc=0,0,-1.3`);
    await browser.until(kAnswered);
    const head = await harness.pixelOf([0, 1.6, -1.3]);
    await browser.drag(head, { x: head.x + 20, y: head.y }, { x: head.x + 60, y: head.y });
    const [x, y, z] = await browser.value("theViewer.duel.npc.toArray()");
    assert(x > 0.5 && Math.abs(y) < 0.01 && Math.abs(z + 1.3) < 0.1, `${x}, ${y}, ${z}`);
  },
});

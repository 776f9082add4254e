// What a click selects, what a selection keeps, and that nothing is hidden in silence.
"use strict";

const assert = require("node:assert/strict");

const { kBarrier, kPillar, objOf, runCases } = require("./harness");

const kWall = { name: "Wall", size: [8, 3, 0.5], at: [0, 0, -6] };
const kRoof = { name: "Roof", size: [24, 0.3, 24], at: [0, 5.5, 0] };
const kDeck = { name: "Deck", size: [10, 0.2, 10], at: [0, 2.1, 0] };

runCases({
  async "a wall's card keeps its wall through a rebake and a link, and says when it has gone"(harness, browser) {
    harness.bake([kWall]);
    await browser.open(`${await harness.serve("bake level.obj --watch --serve")}#view=0,1,-6,0.2,0.4,14`);
    await harness.clickAt([0, 2, -5.75]);
    harness.write("level.obj", objOf([kBarrier, kWall]));
    await browser.until("/low/.test(byId('facet-type').textContent) && /at=/.test(location.hash)");
    assert.match(await browser.text("#card"), /objectWall/);
    await browser.open(await browser.value("location.href"));
    assert.match(await browser.text("#card"), /objectWall/);
    harness.write("level.obj", objOf([kBarrier]));
    await browser.until("/Wall, which is not there now/.test(byId('card').textContent)");
  },

  async "a trigger leaves a click to what is inside it, and takes the rest"(harness, browser) {
    const trigger = { name: "Trigger", size: [10, 4, 8], material: "Trigger" };
    const points = await harness.show([kBarrier, trigger], {}, "#view=0,0,0,0.2,0.9,22&layers=level,classes,points");
    await harness.clickAt([0, 1.1, 0]);
    assert.match(await browser.text("#card"), /objectBarrier/);
    await harness.clickAt([-2, 0, 3]);
    assert.match(await browser.text("#card"), /objectTrigger.*position-2, 0, 3/);
    const point = points.find(({ position: [x, , z] }) => Math.abs(x) < 1 && z > 0);
    await harness.clickAt(point.position);
    assert.match(await browser.text("#card"), new RegExp(point.id));
  },

  async "points leave a pane the clicks that miss their arrows"(harness, browser) {
    const pane = { name: "Pane", size: [6, 1.5, 0.02], at: [0, 1.1, 0], material: "Glass" };
    const points = await harness.show([kBarrier, pane], {}, "#view=0,1,0,0,0.1,9");
    const { fire: { over } } = points.find(({ position: [x, , z], fire }) => Math.abs(x) < 1 && z > 0 && fire.over);
    await harness.clickAt([over[0] + 0.2, over[1] + 0.05, 0.01]);
    assert.match(await browser.text("#card"), /objectPane/);
  },

  async "the reason is about the storey that was clicked"(harness, browser) {
    const parapet = { name: "Parapet", size: [4, 1.1, 0.2], at: [-2, 2.3, 4.9] };
    const hoarding = { name: "Hoarding", size: [9, 2.1, 0.5], at: [0, 0, -2] };
    harness.bake([kDeck, hoarding, parapet]);
    const address = await harness.serve("view level.cover --level level.obj --serve");
    await browser.open(`${address}#view=0,2,0,0,0.5,22&slice=off&layers=level`);
    const why = async (place) => {
      await harness.clickAt(place);
      await browser.until("/why(?!working)/.test(byId('card').textContent)");
      return browser.text("#card");
    };
    assert.match(await why([0, 2.3, -1.35]), /whythis is open ground/);
    assert.match(await why([-2, 3, 5]), /position\S+ 2.3, .*whythere is low cover behind 'Parapet'/);
  },

  async "a diff's first slice keeps its changes"(harness, browser) {
    const barriers = [-9, 9].map((z) => ({ ...kBarrier, size: [20, 1.1, 0.5], at: [0, 0, z] }));
    const below = [kRoof, kDeck, kPillar, ...barriers];
    harness.bake(below);
    harness.run("export level.cover --format json -o old.json");
    harness.bake([...below, { name: "Crate", size: [1, 1.1, 1], at: [0, 2.3, 0] }]);
    harness.run("diff old.json level.cover --view page.html --level level.obj", 1);
    await harness.open("page.html");
    const slice = await browser.value("theViewer.renderer.slice");
    assert(slice > 3.4 && slice < 5.5, String(slice));
    await browser.press(..."[[[[[[");
    assert.match(await browser.text("#slice-hides"), /of them changed/);
  },

  async "Fit frames the whole level, wherever its points are"(harness, browser) {
    await harness.show([{ ...kPillar, at: [9, 0, 9] }], {}, "#view=0,0,0,0.5,0.7,5");
    await browser.click("#view-fit");
    for (const corner of [[-12, 0, -12], [-12, 0, 12], [12, 0, -12], [12, 0, 12]]) {
      const { x, y } = await harness.pixelOf(corner);
      assert(x > 300 && x < 1000 && y > 0 && y < 700, `${corner} is at ${x}, ${y}`);
    }
  },

  async "a threat's view reaches as far as it sees"(harness, browser) {
    const road = { name: "Road", size: [120, 0.1, 4], at: [72, -0.1, 0] };
    harness.bake([road, { ...kBarrier, size: [0.5, 1.1, 2], at: [110, 0, 0] }]);
    await browser.open(`${await harness.serve("view level.cover --level level.obj --serve")}#threat=0,0,0`);
    await browser.until("Boolean(theViewer.duel.answer)");
    assert(await browser.value("theViewer.duel.answer.seen.position.some((x, i) => i % 3 === 0 && x > 100)"));
    assert.match(await browser.text("#facet-safety"), /^Safetysafe, with a shot\d+(safe\d+)?exposed\d+$/);
  },
});

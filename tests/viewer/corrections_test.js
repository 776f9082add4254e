// The served page's corrections, and what the page says when the bake or the server fails.
"use strict";

const assert = require("node:assert/strict");
const { once } = require("node:events");

const { kBarrier, kPillar, facingCamera, objOf, request, runCases } = require("./harness");

const kFile = "level.corrections.json";
const hasPoint = (id) => `theViewer.points.some((point) => point.id === "${id}")`;

runCases({
  async "Remove, Tag and Pin are saved and undone, and the card stays open"(harness, browser) {
    const point = facingCamera(harness.bake([kBarrier]));
    const before = harness.files();
    await browser.open(`${await harness.serve("view level.cover --level level.obj --serve")}#point=${point.id}`);
    await browser.click("#correct-remove");
    await browser.until(`!${hasPoint(point.id)} && /why.*remove/.test(byId("card").textContent)`);
    assert.equal(harness.readJson(kFile).overrides[0].anchor.object, "Barrier");
    await browser.until("!byId('undo').disabled");
    await browser.click("#undo");
    await browser.until(hasPoint(point.id));
    harness.write("extending.json", JSON.stringify({ extends: kFile }));
    harness.run("bake level.obj --config extending.json -o level.json");
    before["extending.json"] = harness.files()["extending.json"];

    await harness.clickAt(point.position);
    await browser.click("#tag-word");
    await browser.press(..."fast", "Enter");
    await browser.until("/tags.*fast/.test(byId('card').textContent)");
    await browser.click("#correct-pin");
    await browser.until("/tags.*pinned/.test(byId('card').textContent)");
    const { [kFile]: saved, ...others } = harness.files();
    assert.deepEqual(others, before);
    assert.match(saved, /fast/);

    const other = harness.readJson("level.json").points[0].id;
    harness.run(`correct level.obj --remove ${other} -o ${kFile}`);
    await browser.click("#undo");
    await browser.until(`!${hasPoint(other)} && !/tags.*pinned/.test(byId('card').textContent)`);
    harness.write(kFile, harness.files()[kFile].replace("fast", "slow"));
    await browser.click("#undo");
    await browser.until("/changed by something else/.test(byId('notice').textContent)");
    assert.match(harness.files()[kFile], /slow/);
    assert.match(browser.console.pop() || "status of 400", /status of 400/); // Chromium logs the refusal too.
  },

  async "under --watch, a point placed for the chosen body follows its wall, as the body does"(harness, browser) {
    harness.bake([kBarrier], { bodies: { human: {}, imp: { height: 1.2 } } });
    const address = await harness.serve("bake level.obj --config config.json -o level.json --watch --serve");
    await browser.open(`${address}#view=0,0,0,0,1,20&top&body=imp`);
    await harness.clickAt([1.3, 0, 1]);
    await browser.click("#correct-place");
    const placed = "theViewer.shown.find(({ tags }) => tags.includes('manual'))";
    await browser.until(`Boolean(${placed})`);
    const z = await browser.value(`${placed}.position.z`);

    harness.write("config.json", JSON.stringify({ bodies: { human: {}, ant: { height: 1 }, imp: { height: 1.2 } } }));
    harness.write("level.obj", objOf([{ ...kBarrier, at: [0, 0, -2] }]));
    await browser.until(`theViewer.scene.bodies.length === 3 && Math.abs(${placed}?.position.z - ${z - 2}) < 0.01`);
    assert.equal(await browser.value("byId('body').value"), "imp");
    assert.equal(await browser.value("byId('card').hidden"), false);
  },

  async "a rebake keeps a half-typed tag, even if it takes the point away"(harness, browser) {
    const point = facingCamera(harness.bake([kBarrier]));
    await browser.open(`${await harness.serve("bake level.obj --watch --serve")}#point=${point.id}`);
    const view = "JSON.stringify([theViewer.renderer.rig.target, theViewer.renderer.rig.top])";
    const before = await browser.value(view);
    await browser.click("#tag-word");
    await browser.press(..."fo");
    harness.write("level.obj", objOf([kBarrier, kPillar]));
    await browser.until("/high/.test(byId('facet-type').textContent)");
    await browser.press(..."rw");
    harness.write("level.obj", objOf([kPillar]));
    await browser.until(`!${hasPoint(point.id)}`);
    await browser.press(..."ard");
    assert.equal(await browser.value("byId('tag-word').value"), "forward");
    assert.equal(await browser.value(view), before);
  },

  async "the card names a fence, overrules that guess, and says which rule matches nothing"(harness, browser) {
    const fence = { name: "Fence", size: [6, 1.1, 0.01], material: "ChainLink" };
    const rules = [{ object: "Gate*", door: true }];
    assert.deepEqual(harness.bake([fence], { rules, points: [{ position: [9, 0, 9] }] }).length, 1);
    const address = await harness.serve("bake level.obj --config config.json --serve");
    await browser.open(`${address}#view=0,0.5,0,0.3,0.4,12`);
    await harness.clickAt([0, 0.6, 0.005]);
    assert.match(await browser.text("#card"), /taken forsee through.*The rule for the object 'Gate\*' matches nothing/);
    await browser.choose("#take-what", await browser.value("theViewer.scene.readings.indexOf('wood')"));
    await browser.click("#correct-take");
    await browser.until("/Fence.*taken forwood.*a rule for the material 'ChainLink'/.test(byId('card').textContent)");
    await browser.until("/the placed point at 9,0,9/.test(byId('problems').textContent)");
    assert(await browser.value("theViewer.points.length") > 5);
    assert.doesNotMatch(await browser.text("#overlay"), /\w\[\d+\]|coverbake \w|--\w/);
  },

  async "only its own page can make it write, and only the corrections file"(harness) {
    const [{ id }] = harness.bake([kBarrier]);
    harness.write("mine.json", "// A comment.\n{}");
    const before = harness.files();
    const address = await harness.serve("view level.cover --level level.obj --serve");
    const post = (headers = {}) => ({ method: "POST", headers: { "Content-Length": 0, ...headers } });
    const expected = [
      [405, `/correct?remove=${id}`],
      [403, `/correct?remove=${id}`, post({ Origin: "http://other.invalid" })],
      [403, `/correct?remove=${id}`, post({ Origin: "null" })],
      [403, `/correct?remove=${id}`, post({ "Sec-Fetch-Site": "same-site" })],
      [403, `/correct?remove=${id}`, post({ Host: "other.invalid" })],
      ...["", "remove=0123456789abcdef", "pin=wall", `tag=${id}=`, "place=1e30,0,0", "place=0,0,1&body=ogre"].map(
        (query) => [400, `/correct?${query}`, post()]),
      [400, "/undo", post()],
    ];
    for (const [status, path, options] of expected)
      assert.equal((await request(address, path, options)).status, status, `${path} ${JSON.stringify(options)}`);
    const commented = await harness.serve("view level.cover --level level.obj --serve --corrections mine.json");
    assert.match((await request(commented, `/correct?remove=${id}`, post())).body, /has comments/);
    assert.deepEqual(harness.files(), before);
  },

  async "a failed bake is told from a warning, and a stopped server is noticed"(harness, browser) {
    harness.bake([kBarrier], { overrides: [{ id: "0123456789abcdef", remove: true }] });
    await browser.open(String(await harness.serve("bake level.obj --config config.json --watch --serve")));
    const shows = (kind, text) => browser.until(`/${text}/.test(document.querySelector("li.${kind}")?.textContent)`);
    await shows("warning", "Warning: .*0123456789abcdef");
    harness.write("config.json", '{"spacng": 2}');
    await shows("error", "The bake failed: .*spacng");
    harness.write("config.json", "{}");
    await browser.until("byId('problems').hidden");

    assert.deepEqual(browser.console, []);
    const [{ server }] = harness.servers;
    server.kill();
    await once(server, "exit");
    await shows("stopped", "coverbake has stopped");
    await browser.leave(); // The console now holds the refused connections.
  },
});

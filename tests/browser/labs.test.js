// Every lab, in Chromium. A new lab needs nothing added here.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { openBook, startLab } from "./harness.js";
import { afterRedraw, apply, describeCase, FILES, LABS, openLab, shown, spread, topicOf } from "./labs/driver.js";
import { textFaults } from "./labs/text.js";

/** @typedef {import("playwright-core").Locator} Locator */

const book = await openBook();
after(() => book.close());

/** @param {Locator} lab */
const picture = (lab) => lab.locator(".panels").innerHTML();

/** @param {Locator} lab */
const sliders = (lab) =>
  lab.locator("[type=range]").evaluateAll((all) => all.map((slider) => /** @type {HTMLInputElement} */ (slider).valueAsNumber));

for (const [name, cases] of Object.entries(LABS)) {
  describe(name, () => {
    test("shows the native numbers and legible text across the sweep", async () => {
      const { page, lab, problems } = await openLab(book, name, { width: 375 });
      const defaults = cases.filter(({ kind, file }) => kind === "default" || (kind === "text" && file === null));
      for (const setting of new Set([...defaults, ...spread(cases, 64)])) {
        await apply(lab, setting);
        const { numbers, note } = setting;
        const actual = { ...(await shown(lab)), faults: await lab.evaluate(textFaults) };
        const at = describeCase(setting);
        assert.deepEqual({ at, ...actual }, { at, numbers, note, faults: [] });
      }
      assert.deepEqual(problems, []);
      await page.close();
    });

    test("redraws for each control from the keyboard, keeps the focus, and resets", async () => {
      const { page, lab, problems } = await openLab(book, name);
      const [url, original] = [page.url(), await picture(lab)];
      const { file } = cases.find((setting) => setting.file !== null) ?? cases[0];
      const fields = lab.locator(".controls [name]:not([type=radio]:not(:checked))");
      await apply(lab, { positions: [], file });
      for (let i = 0; i < (await fields.count()); i++) {
        const field = fields.nth(i);
        const key = await field.evaluate((field) => {
          if (field.matches("button, [type=checkbox], [type=text]")) return "Space";
          if (field instanceof HTMLSelectElement) return field.selectedIndex ? "ArrowUp" : "ArrowDown";
          return /** @type {HTMLInputElement} */ (field).value === "0" ? "ArrowRight" : "ArrowLeft";
        });
        await afterRedraw(lab, () => field.press(key));
        assert.equal(await field.and(page.locator(":focus")).count(), 1);
        await apply(lab, { positions: [], file });
      }
      await apply(lab, cases.at(-1) ?? cases[0]);
      await afterRedraw(lab, () => lab.getByRole("button", { name: "Reset" }).press("Enter"));
      assert.equal(await picture(lab), original);
      assert.equal(page.url(), url);
      assert.deepEqual(problems, []);
      await page.close();
    });

    test("plays, steps, drags or takes a dropped file, where it offers to", async () => {
      const { page, lab, problems } = await openLab(book, name, { width: 375, hasTouch: true });
      for (const control of await lab.locator(".control:has([data-action=play])").all()) await checkPlayer(control);
      for (const handle of await lab.locator(".handle").all()) await checkHandle(lab, handle);
      const dropped = cases.find((setting) => setting.file !== null);
      if (dropped) await checkDrop(lab, dropped);
      assert.deepEqual(problems, []);
      await page.close();
    });

    test("is a still figure in print, without JavaScript and without its module", async () => {
      /** @param {import("playwright-core").Page} page */
      async function checkStill(page) {
        const lab = page.locator(`[data-lab="${name}"]`);
        assert.equal(await lab.locator(":is(button, input, select):visible").count(), 0);
        assert.notEqual(await lab.locator(".chart:visible").count(), 0);
        assert.deepEqual((await shown(lab)).numbers, cases[0].numbers);
      }
      const { page, lab } = await openLab(book, name);
      await apply(lab, cases.at(-1) ?? cases[0]);
      await page.emulateMedia({ media: "print" });
      await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      await checkStill(page);

      await page.emulateMedia({ media: "screen" });
      await page.route("**/*.wasm", (route) => route.abort());
      const warned = page.waitForEvent("console", (message) => message.text().includes("labs did not load"));
      await Promise.all([warned, page.reload().then(() => lab.scrollIntoViewIfNeeded())]);
      await checkStill(page);
      await page.close();

      const scriptless = await book.visit(topicOf(name), { javaScriptEnabled: false });
      await checkStill(scriptless.page);
      await scriptless.page.close();
    });
  });
}

/** @param {Locator} control */
async function checkPlayer(control) {
  const [slider, play] = [control.locator("input"), control.locator("[data-action=play]")];
  await slider.fill("0");
  await control.getByRole("button", { name: "Step" }).click();
  assert.equal(await slider.inputValue(), "1");

  await play.click();
  await control.locator("input:not([value='1'])").waitFor();
  await control.getByRole("button", { name: "Pause" }).click();
  assert.equal(await play.textContent(), "Play");

  await control.page().emulateMedia({ reducedMotion: "reduce" });
  await play.click();
  assert.equal(await slider.inputValue(), await slider.getAttribute("max"));
  await control.page().emulateMedia({ reducedMotion: null });
}

/**
 * @param {Locator} lab
 * @param {Locator} handle
 */
async function checkHandle(lab, handle) {
  const page = lab.page();
  const centre = () =>
    handle.evaluate((handle) => {
      const { x, y, width, height } = handle.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  const session = await page.context().newCDPSession(page);
  /** @type {Record<string, (from: { x: number, y: number }, to: { x: number, y: number }) => Promise<void>>} */
  const drags = {
    async mouse(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 3 });
      await page.mouse.up();
    },
    async touch(from, to) {
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      for (const point of [{ x: from.x, y: to.y }, to]) {
        await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    },
  };
  for (const [hand, drag] of Object.entries(drags)) {
    await apply(lab, { positions: [], file: null });
    await handle.evaluate((handle) => handle.scrollIntoView({ block: "center", behavior: "instant" }));
    const from = await centre();
    const to = { x: from.x + 30, y: from.y - 25 };
    await drag(from, to);
    const { x, y } = await centre();
    assert.ok(Math.hypot(x - to.x, y - to.y) < 5, `the point did not follow the ${hand}`);
  }

  const before = await sliders(lab);
  await handle.focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  const moved = (await sliders(lab)).map((position, i) => position - before[i]).filter(Boolean);
  assert.deepEqual(moved.sort(), [-1, 2]);
}

/**
 * @param {Locator} lab
 * @param {import("./labs/driver.js").Case} setting
 */
async function checkDrop(lab, { file, numbers, note }) {
  const page = lab.page();
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    { name: String(file), bytes: FILES[String(file)] },
  );
  /** @type {string[]} */
  const requests = [];
  page.on("request", (request) => request.resourceType() !== "font" && requests.push(request.url()));
  await afterRedraw(lab, () => lab.dispatchEvent("drop", { dataTransfer }));
  assert.deepEqual({ ...(await shown(lab)), requests }, { numbers, note, requests: [] });
}

for (const name of Object.keys(LABS)) {
  const budget = name === "your_data_lab" ? 1_000_000 : 500_000;
  test(`${name} fetches at most ${budget / 1000} KB of gzipped WebAssembly, once it is near`, async (context) => {
    const { page } = await book.visit(topicOf(name), { viewport: { width: 375, height: 500 } });
    const modules = () =>
      page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name).filter((url) => url.endsWith(".wasm")));
    await page.waitForLoadState("networkidle");
    assert.deepEqual(await modules(), []);

    for (const lab of await page.locator(".lab").all()) await startLab(lab);
    let bytes = 0;
    for (const url of await modules()) bytes += gzipSync(await (await page.request.get(url)).body()).length;
    context.diagnostic(`${Math.round(bytes / 1000)} KB`);
    assert.ok(bytes > 0 && bytes <= budget, `it fetches ${bytes} bytes`);
    await page.close();
  });
}

test("a lab starts before it comes into view", async () => {
  const { page } = await book.visit("loss");
  await page.locator(".lab").evaluate((lab) => {
    scrollBy({ top: lab.getBoundingClientRect().top - 1.5 * innerHeight, behavior: "instant" });
  });
  await page.locator(".lab.live").waitFor();
  await page.close();
});

test("only a page with a lab loads the labs' script", async () => {
  /** @param {string} topic */
  async function loadsLabs(topic) {
    const { page } = await book.visit(topic);
    const urls = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
    await page.close();
    return urls.some((url) => url.includes("/labs/"));
  }
  assert.deepEqual([await loadsLabs("loss"), await loadsLabs("cat_hearts")], [true, false]);
});

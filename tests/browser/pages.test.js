// What must hold on every page of the built book.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { TOPICS, openBook, startLab } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

const MAX_BYTES = 400_000;
const PHONE = 375;

const book = await openBook();
after(() => book.close());

/**
 * Opens what is folded, and waits for the labs, so that the checks see all that a reader can.
 * @param {Page} page
 */
async function revealAll(page) {
  for (const lab of await page.locator(".lab").all()) await startLab(lab);
  await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
  await page.evaluate(async () => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const reason of document.querySelectorAll(".reason")) reason.setAttribute("style", "display: block");
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  });
}

/** @param {Page} page */
async function seriousFindings(page) {
  await page.evaluate(axe.source);
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ["violations"] })`);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.length} such as ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

/**
 * The boxes around the chapter that have more than they can show. mdBook hides the overflow of
 * the body and scrolls that of `.content`, so the document's own width would tell nothing.
 * @param {Page} page
 */
function sidewaysScroll(page) {
  return page
    .locator("html, body, .content")
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName));
}

/**
 * The size of all that a first visit fetched, as a server would compress it.
 * @param {Page} page
 */
async function compressedBytes(page) {
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  let bytes = 0;
  for (const url of new Set([page.url(), ...fetched.filter((url) => !/searchindex|\.(wasm|html)$/.test(url))])) {
    bytes += gzipSync(await (await page.request.get(url)).body()).length;
  }
  return bytes;
}

for (const topic of TOPICS) {
  test(`${topic}, on a phone in a dark theme`, async () => {
    const { page, problems } = await book.visit(topic, { width: PHONE, theme: "navy", hasTouch: true });
    await revealAll(page);
    assert.deepEqual(await sidewaysScroll(page), []);
    assert.deepEqual(await seriousFindings(page), []);
    assert.deepEqual(problems, []);
    await page.close();
  });

  test(`${topic}, on a desktop in the light theme`, async (context) => {
    const { page, problems } = await book.visit(topic);
    await page.waitForLoadState("networkidle");
    const bytes = await compressedBytes(page);
    context.diagnostic(`${Math.round(bytes / 1000)} KB`);
    assert.ok(bytes <= MAX_BYTES, `the first load is ${bytes} bytes`);

    await revealAll(page);
    assert.equal(await page.locator(".katex:not(:has(math)), [data-island]").count(), 0, "maths lacks MathML");
    const prose = await page.locator("main").innerText();
    assert.doesNotMatch(prose, /\{\{#|^::+ /m, "a directive or a block was left as text");
    assert.deepEqual(await seriousFindings(page), []);
    assert.deepEqual(problems, []);
    await page.close();
  });
}

test("maths reaches a screen reader as MathML, and has its fonts", async () => {
  const { page } = await book.visit("loss");
  assert.ok((await page.getByRole("math").count()) > 50);
  const fonts = await page.evaluate(() => [...document.fonts].filter((font) => font.status === "loaded").map((font) => font.family));
  assert.ok(fonts.includes("KaTeX_Math"));
  await page.close();
});

test("the checks notice a wide element, a missing label and a missing file", async () => {
  const { page, problems } = await book.visit("setup", { width: PHONE });
  const missing = page.waitForResponse(/gone\.png/);
  await page.locator("main").evaluate((main) => {
    main.insertAdjacentHTML("beforeend", `<div style="width: 500px"><input><img alt="" src="gone.png"></div>`);
  });
  await missing;
  assert.notDeepEqual(await sidewaysScroll(page), []);
  assert.match((await seriousFindings(page)).join(), /label/);
  assert.match(problems.join(), /gone\.png/);
  await page.close();
});

test("Copy takes the whole of a program", async () => {
  const { page } = await book.visit("loss", { permissions: ["clipboard-read", "clipboard-write"] });
  const program = page.locator(".program > pre").first();
  await program.hover();
  await program.getByRole("button", { name: "Copy to clipboard" }).click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await program.locator("code").textContent());
  await page.close();
});

test("a listing links to its source in the library's documentation", async () => {
  const { page, problems } = await book.visit("loss");
  await page.getByRole("link", { name: "loss.rs" }).first().click();
  await page.getByText("mean_loss").first().waitFor();
  await page.goto(new URL("../../../leastwise/index.html", page.url()).href);
  assert.match(await page.title(), /^leastwise/);
  assert.deepEqual(problems, []);
  await page.close();
});

test("a missing page, at any depth, is styled and leads to the start of the book", async () => {
  for (const topic of ["gone", "api/gone/for/good"]) {
    const { page } = await book.visit(topic);
    await page.waitForLoadState("networkidle");
    assert.notEqual(await page.locator("main").evaluate((main) => getComputedStyle(main).maxWidth), "none");
    await page.getByRole("link").click();
    await page.waitForURL("**/some/folder/");
    assert.match(await page.title(), /Leastwise/);
    await page.close();
  }
});

test("each font comes with its licence", async () => {
  const { page } = await book.visit("loss");
  const licences = await (await page.request.get(new URL("generated/font-licences.txt", page.url()).href)).text();
  assert.match(licences, /SIL OPEN FONT LICENSE Version 1\.1/);
  for (const family of await page.evaluate(() => [...document.fonts].map((font) => font.family))) {
    const name = family.startsWith("KaTeX_") ? "KaTeX_" : family.toLowerCase().replaceAll(" ", "-");
    assert.ok(licences.includes(name), family);
  }
  await page.close();
});

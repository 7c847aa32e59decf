// The own-data lab, with files as people save them.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openBook } from "./harness.js";
import { afterRedraw, FILES, openLab, settled, shown, upload } from "./labs/driver.js";
import { largeFile } from "./labs/sales.js";

/** @typedef {import("playwright-core").Locator} Locator */

const book = await openBook();
after(() => book.close());

/**
 * @param {string} name
 * @param {(lab: Locator, page: import("playwright-core").Page) => Promise<void>} body
 * @param {import("./harness.js").Options} [options]
 */
function testLab(name, body, options) {
  test(name, async () => {
    const { page, lab, problems } = await openLab(book, "your_data_lab", options);
    await body(lab, page);
    assert.deepEqual(problems, []);
    await page.close();
  });
}

/** @param {Locator} lab */
const formula = (lab) => lab.getByRole("textbox", { name: "Formula" });

/** @param {Locator} lab */
const equation = (lab) => lab.locator(".report p").first().innerText();

/** By hand, y = 0.5 + 1.4 x. */
const ROWS = "1,2\n2,3\n3,5\n4,6\n";

testLab("a corrected file is read again, and keeps its formula", async (lab) => {
  const folder = mkdtempSync(join(tmpdir(), "leastwise-"));
  after(() => rmSync(folder, { recursive: true }));
  /** @param {string} text */
  async function save(text) {
    writeFileSync(join(folder, "trial.csv"), text);
    await afterRedraw(lab, () => lab.locator("[type=file]").setInputFiles(join(folder, "trial.csv")));
  }
  await save(`x,y\n${ROWS.replace("6", "60")}`);
  await afterRedraw(lab, () => formula(lab).fill("y ~ 1"));
  assert.equal(await equation(lab), "y = 17.5000");
  await save(`x,y\n${ROWS}`);
  assert.equal(await equation(lab), "y = 4.00000");
  assert.equal(await lab.locator(".file .value").innerText(), "trial.csv");

  await upload(lab, "other.csv", Buffer.from(`u,v\n${ROWS}`));
  assert.equal(await formula(lab).inputValue(), "v ~ u");
});

testLab("titles are skipped, and any line can be picked as the header", async (lab) => {
  for (const title of ["Trial 3,March\n", "Author:,Al\nSite:,North\n\n"]) {
    await upload(lab, "titled.csv", Buffer.from(`${title}x,y\n${ROWS}`));
    assert.equal(await equation(lab), "y = 0.500000 + 1.40000 x");
  }
  await upload(lab, "two tables.csv", Buffer.from(`a,b\n7,9\n8,4\n9,1\nx,y\n${ROWS}`));
  assert.deepEqual((await shown(lab)).numbers, []);
  await afterRedraw(lab, () => lab.getByRole("radio", { name: "Line 5" }).check());
  assert.equal(await equation(lab), "y = 0.500000 + 1.40000 x");
  assert.match(await lab.locator(".recipe").first().innerText(), /'two tables.csv' 'y ~ x' --header-line 5/);
});

testLab("the encoding, the sheet and a column's kind can be chosen", async (lab) => {
  await upload(lab, "excel.csv", Buffer.from(`Größe,y\n${ROWS}1,3\n`, "latin1"));
  assert.match((await shown(lab)).note ?? "", /not in UTF-8.*“Encoding”/);
  await afterRedraw(lab, () => lab.getByRole("combobox").selectOption("Western"));
  await afterRedraw(lab, () => lab.getByRole("checkbox", { name: "Größe" }).check());
  assert.match(await equation(lab), /^y = 2.50000 \+ 0.500000 Größe\[2\]/);

  await upload(lab, "trial.xlsx", Buffer.from(FILES["trial.xlsx"]));
  await afterRedraw(lab, () => lab.getByRole("combobox").selectOption("Other"));
  assert.equal(await lab.getByRole("checkbox", { name: "z", exact: true }).count(), 1);
});

testLab("the page goes on while a large file is fitted, and a newer request cancels an older", async (lab, page) => {
  const { buffer, rows } = largeFile();
  await upload(lab, "sales.csv", buffer);
  const stopped = new Promise((done) => page.workers()[0].on("close", done));
  // With 1,800 weights, this takes far longer than the lab will wait.
  await formula(lab).fill("sales ~ (a + b + c + d + e + f + g + h) * shop");
  await page.waitForFunction(() => {
    const sign = getComputedStyle(document.querySelector("[aria-busy]") ?? document.body, "::after");
    return sign.content === '"Working…"' && sign.visibility === "visible";
  });
  await formula(lab).fill("sales ~ b");
  await Promise.all([stopped, settled(lab)]);
  assert.match(await equation(lab), /^sales = [\d.]+ \+ [\d.]+ b$/);
  assert.deepEqual((await shown(lab)).numbers[0], ["Rows", String(rows)]);
});

testLab("typing keeps every key and the caret, and Enter stays on the page", async (lab, page) => {
  const url = page.url();
  await formula(lab).press("End");
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("sqrt(Bwt / 2) + Sex + \n");
  await settled(lab);
  assert.equal(await formula(lab).inputValue(), "Hwt ~ sqrt(Bwt / 2) + Sex + Bwt");
  assert.match(await equation(lab), /sqrt.*Sex\[M\]/);
  assert.equal(page.url(), url);
});

for (const width of [375, 1280]) {
  testLab(
    `at ${width} px a refusal moves nothing, stays in view, and shows code as code`,
    async (lab) => {
      const note = lab.locator(".note");
      async function checkInView() {
        const box = await note.boundingBox();
        assert.ok(box && box.y >= 0 && box.y + box.height <= 600, `the note is at ${box?.y}`);
      }
      await formula(lab).evaluate((field) => field.scrollIntoView({ block: "end", behavior: "instant" }));
      const place = async () => [await formula(lab).boundingBox(), (await lab.locator(".panels").boundingBox())?.height];
      const before = await place();
      await afterRedraw(lab, () => formula(lab).fill("Hwt ~ Bwx"));
      assert.deepEqual(await place(), before);
      await checkInView();
      assert.equal(await lab.locator(":is(.chart, .readouts, .recipe):visible").count(), 0);
      assert.doesNotMatch(await note.innerText(), /`/);
      assert.equal(await note.locator("code").first().innerText(), "Bwx");
      assert.equal(await note.locator("samp").innerText(), "  Hwt ~ Bwx\n        ^^^");

      await lab.locator(".outcome").evaluate((outcome) => outcome.scrollIntoView({ behavior: "instant" }));
      await checkInView();
    },
    { viewport: { width, height: 600 } },
  );
}

testLab(
  "the command can be copied",
  async (lab, page) => {
    await lab.getByRole("button", { name: "Copy" }).first().click();
    await lab.getByRole("button", { name: "Copied" }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "leastwise fit cats.csv 'Hwt ~ Bwt' --cv 10");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

// The questions in the page, with a right and a wrong answer of each type.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { TOPICS, openBook } from "./harness.js";

/** @typedef {import("playwright-core").Locator} Locator */

const book = await openBook();
after(() => book.close());

/**
 * What the form says to a reply.
 * @param {Locator} form
 * @param {string} reply
 */
async function verdictOn(form, reply) {
  await form.getByLabel("Your answer").fill(reply);
  await form.getByRole("button", { name: "Check" }).click();
  return form.getByRole("status").innerText();
}

for (const javaScriptEnabled of [true, false]) {
  test(`a choice is marked at once, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async () => {
    const { page } = await book.visit("loss", { javaScriptEnabled });
    const question = page.locator(".question:has(.choices)").first();
    const reasons = () => question.locator(".reason:visible").allInnerTexts();
    assert.deepEqual(await reasons(), []);

    await question.locator(".is-wrong input").first().check();
    assert.match((await reasons()).join("|"), /^Not quite\. [^|]{20,}$/);
    await question.locator(".is-right input").check();
    // Only the script takes the earlier answer back.
    assert.match((await reasons()).join("|"), javaScriptEnabled ? /^Right\.[^|]*$/ : /(^|\|)Right\./);
    await page.close();
  });

  test(`arrow keys answer nothing, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async () => {
    const { page } = await book.visit("loss", { javaScriptEnabled });
    const [url, choices] = [page.url(), page.locator(".choices").first()];
    await choices.locator("input").first().focus();
    for (const arrow of ["Up", "Down", "Right", "Left", "Down"]) {
      await page.keyboard.press(`Arrow${arrow}`);
      assert.equal(await choices.locator(":checked, .reason:visible").count(), 0, arrow);
    }
    await page.keyboard.press("Space");
    assert.ok(await choices.locator("input").nth(javaScriptEnabled ? 1 : 0).isChecked());
    assert.equal(page.url(), url);
    await page.close();
  });
}

const [RIGHT, WRONG, UNREAD] = [/^Right\.$/, /^Not quite\. Try again/, /^Type a number/];

/**
 * By topic, what should be said to each reply. The slips were worked out by hand.
 * @type {Record<string, [RegExp, ...string[]][]>}
 */
const REPLIES = {
  cat_hearts: [
    [RIGHT, "4", "4 g", "4g", "4 grams", "4.0 Grammes.", "+4", "4.", "４", "worst miss: 4 (g)", "about 4"],
    [WRONG, "3.99", "4.01", "40", "4,000,000"],
    [UNREAD, "4 kg", "4 mg", "4%", "4k", "1, 0, 4", "4 or 5", "0x4", "4 4", "Infinity", "1e999"],
    [/total/, "5"], [/average/, "1.67", "5/3"], [/adds 2 g/, "6"],
  ],
  loss: [
    [RIGHT, " 3.50 ", "3,5", "3,500", "21/6", "21 ÷ 6", "35e-1", "−7/−2", "3,500/1,000", "3½", "3 1/2", "$3.5$"],
    [RIGHT, "3.5 g²", "3.5 g^2", "3.5g2", "3.5 grams squared", "J(5) = 21/6 = 3.5", "35 × 10⁻¹", "0.35*10^1"],
    [WRONG, "3.51", "3.49", "0", "31/2"],
    [UNREAD, "", "3.5 g", "7/", "7/0", "<b>", "3..5", "J(5) ="],
    [/Check the sign/, "-3.5"], [/half of it/, "7"], [/number of cats/, "10,5"], [/sum of the squares/, "21"],
  ],
  derivatives: [
    [RIGHT, "-12", "–12", "—12", "−12", "‐12", "- 12", "(-12)", "f'(1) = -12", "-12 = f'(1)"],
    [/Check the sign/, "12"], [/inner function/, "6"], [/height/, "9"],
  ],
  descent: [
    [RIGHT, "2.28", "w = 2.28", "w≈2,28", "w2=2.280", "2.275", "2.2849", "57/25"],
    [WRONG, "2.27", "2.29", "2.285", "2.2749", "228"],
    [/^Close/, "2.3"], [/one step/, "1.8"], [/twice/, "2.6"], [/uphill/, "-0.92"], [/left out/, "1.72"],
  ],
  inference: [
    [RIGHT, "0.87", ".866", "0,87 g/kg", "0.87 grams per kilogram", "0.87 g kg⁻¹", "√3/2", "sqrt(1.5/2)"],
    [WRONG, "0.86", "0.88"],
    [/squared residuals/, "0.5"], [/mean alone/, "0.61"], [/variance/, "0.75"], [/spread/, "1.22"],
  ],
  least_squares: [[/ratios/, "4"], [/both sums/, "3.875", "3.88"]],
  polynomials: [[/half of it/, "5"], [/mean loss/, "0.83"]],
  two_parameters: [[UNREAD, "w = 0.8, b = 1.5"], [/starting point/, "0.65"], [/½-sum/, "1.6"], [/multiplies each error/, "1.5"]],
  normal_equations: [[/other unknown/, "0.5"], [/origin/, "1.8"]],
  cross_validation: [[WRONG, "10.4", "10.55"], [/training/, "4.7"], [/their mean/, "31.5"], [/root/, "3.2"]],
  ridge: [[/least-squares/, "4.24"], [/each cat/, "1.34"]],
  conditioning: [[WRONG, "200.6"], [/its square/, "14.18"], [/diagonal/, "21"]],
  your_data: [[RIGHT, "30 points", "RMSE = 30 pts"], [/MSE/, "900"], [/absolute/, "25"], [/patients/, "60"]],
  speed: [[/twice/, "418"], [/not squared/, "-125"], [/whole sum/, "24.5"]],
};

for (const topic of TOPICS.filter((topic) => readFileSync(new URL(`../../src/${topic}.md`, import.meta.url), "utf8").includes(":: key"))) {
  test(`${topic}: what rounds to the key is right, however it is typed, and a slip gets its reason`, async () => {
    const { page } = await book.visit(topic);
    for (const form of await page.locator(".reply").all()) {
      const [key, step] = [Number(await form.getAttribute("data-key")), Number(await form.getAttribute("data-step"))];
      assert.match(await verdictOn(form, String(key)), RIGHT);
      for (const wrong of [key - step, key + step]) assert.doesNotMatch(await verdictOn(form, String(wrong)), RIGHT);
    }
    for (const [verdict, ...replies] of REPLIES[topic] ?? []) {
      for (const reply of replies) {
        const said = await verdictOn(page.locator(".reply").first(), reply);
        assert.match(said, verdict, `"${reply}" got "${said}"`);
      }
    }
    await page.close();
  });
}

test("each worked answer opens without JavaScript", async () => {
  const { page } = await book.visit("loss", { javaScriptEnabled: false });
  const answers = await page.locator(".question .answer").all();
  assert.equal(answers.length, 4);
  assert.equal(await page.locator(".reply:visible").count(), 0);
  for (const answer of answers) {
    assert.equal(await answer.locator("p").first().isVisible(), false);
    await answer.getByText("Worked answer").click();
    assert.equal(await answer.locator("p").first().isVisible(), true);
  }
  await page.close();
});

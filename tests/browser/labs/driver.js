// Finds every lab, and puts it through the settings that the native sweep chose.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { startLab, TOPICS } from "../harness.js";

/**
 * @typedef {import("playwright-core").Locator} Locator
 * @typedef {object} Case One setting of a lab, and what native code gave for it.
 * @property {"default" | "end" | "corner" | "sample" | "text"} kind
 * @property {[string, number][]} positions
 * @property {[string, string][]} [texts]
 * @property {string | null} file
 * @property {[string, string][]} numbers
 * @property {string} note
 */

const ROOT = new URL("../../../", import.meta.url);

/** @type {{ labs: Record<string, Case[]>, files: Record<string, number[]> }} */
const sweep = JSON.parse(
  execFileSync("cargo", ["run", "--quiet", "--package=leastwise-figures", "--", "cases"], {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  }),
);

/** The cases of each lab, by its name. The first is its default. */
export const LABS = sweep.labs;

/** The bytes of the sample files, by name. */
export const FILES = sweep.files;

/**
 * At most `most` of the cases, evenly spread, since a browser takes far longer over each.
 * @param {Case[]} cases
 * @param {number} most
 */
export function spread(cases, most) {
  const count = Math.min(most, cases.length);
  return Array.from({ length: count }, (_, i) => cases[Math.floor((i * cases.length) / count)]);
}

/** @param {string} name */
export function topicOf(name) {
  const topic = TOPICS.find((topic) =>
    readFileSync(new URL(`book/${topic}.html`, ROOT), "utf8").includes(`data-lab="${name}"`),
  );
  if (!topic) throw new Error(`no page of the built book shows a lab called ${name}`);
  return topic;
}

/**
 * Loads a lab's page and waits for the lab to start.
 * @param {Awaited<ReturnType<typeof import("../harness.js").openBook>>} book
 * @param {string} name
 * @param {import("../harness.js").Options} [options]
 */
export async function openLab(book, name, options) {
  const visit = await book.visit(topicOf(name), options);
  const lab = visit.page.locator(`[data-lab="${name}"]`);
  await startLab(lab);
  return { ...visit, lab };
}

/**
 * Waits until a lab has answered all that it was asked.
 * @param {Locator} lab
 */
export const settled = (lab) => lab.and(lab.page().locator(":not([aria-busy])")).waitFor();

/**
 * Waits for `action` to set a lab to work, and for the answer.
 * @param {Locator} lab
 * @param {() => Promise<unknown>} action
 */
export async function afterRedraw(lab, action) {
  await lab.evaluate((figure) => {
    figure.classList.add("stale");
    new MutationObserver((_, observer) => {
      if (figure.hasAttribute("aria-busy")) return;
      figure.classList.remove("stale");
      observer.disconnect();
    }).observe(figure, { attributeFilter: ["aria-busy"] });
  });
  await action();
  await lab.and(lab.page().locator(":not(.stale)")).waitFor();
}

/**
 * Opens a file in a lab, and waits for the answer.
 * @param {Locator} lab
 * @param {string} name
 * @param {Buffer} buffer
 */
export function upload(lab, name, buffer) {
  return afterRedraw(lab, () => lab.locator("[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer }));
}

/**
 * Resets a lab and moves its controls, through the events that a reader's hand would send.
 * @param {Locator} lab
 * @param {Pick<Case, "positions" | "texts" | "file">} setting
 * @returns {Promise<number[]>} The milliseconds from each move to the end of layout.
 */
export async function apply(lab, { positions, texts = [], file }) {
  await lab.locator("[data-action=reset]").dispatchEvent("click");
  if (file !== null) await upload(lab, file, Buffer.from(FILES[file]));
  await settled(lab);
  for (const [name, text] of texts) await lab.getByRole("textbox", { name }).fill(text);
  return lab.evaluate(async (figure, positions) => {
    const answer = () =>
      new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect())).observe(figure, { attributeFilter: ["aria-busy"] }));
    while (figure.hasAttribute("aria-busy")) await answer();
    const times = [];
    for (const [name, position] of positions) {
      const named = figure.querySelectorAll(`[name="${CSS.escape(name)}"]`);
      // A control may be absent or shorter at this setting of the others.
      const field = /** @type {HTMLInputElement | null} */ (named.item(Math.min(position, named.length - 1)));
      if (!field) continue;
      if (field.matches("[type=radio], [type=checkbox]")) field.checked = field.type === "radio" || position === 1;
      else if (field instanceof HTMLSelectElement) field.selectedIndex = Math.min(position, field.length - 1);
      else field.value = String(position);
      const start = performance.now();
      field.dispatchEvent(new Event(field.matches("button") ? "click" : "input", { bubbles: true }));
      if (figure.hasAttribute("aria-busy")) await answer();
      figure.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times;
  }, positions);
}

/**
 * The read-outs and the note that a lab shows.
 * @param {Locator} lab
 */
export function shown(lab) {
  return lab.evaluate((figure) => ({
    numbers: [...figure.querySelectorAll(".readouts > div")]
      .filter((pair) => getComputedStyle(pair).visibility === "visible")
      .map((pair) => [...pair.children].map((part) => part.textContent)),
    note: figure.querySelector(".note")?.textContent,
  }));
}

/** @param {Case} setting */
export function describeCase({ positions, texts = [], file }) {
  const moves = [...texts, ...positions].map(([name, position]) => `${name} at ${position}`);
  return [...(file === null ? [] : [file]), ...moves].join(", ") || "the defaults";
}

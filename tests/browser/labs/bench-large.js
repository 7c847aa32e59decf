// Times the own-data lab on a file of 5 MB. Usage: node tests/browser/labs/bench-large.js

import { openBook } from "../harness.js";
import { afterRedraw, openLab, shown, upload } from "./driver.js";
import { largeFile } from "./sales.js";

const book = await openBook();
try {
  const { lab } = await openLab(book, "your_data_lab");
  const { buffer, rows } = largeFile();
  /** @type {(name: string, value: string) => () => Promise<void>} */
  const set = (name, value) => () => afterRedraw(lab, () => lab.locator(`[name="${name}"]`).fill(value));
  const steps = {
    "Open it, and fit its eight numeric features": () => upload(lab, "sales.csv", buffer),
    "Fit one feature": set("Formula", "sales ~ a"),
    "Fit all eight, and a text column of 200 levels": set("Formula", "sales ~ ."),
    "Raise that to degree 9": set("Degree M", "8"),
  };
  // The longest gap between frames while the lab works shows whether the page froze.
  const watch = await lab.evaluateHandle((figure) => {
    const times = { start: 0, work: 0, gap: 0 };
    new MutationObserver(() => {
      if (figure.hasAttribute("aria-busy")) Object.assign(times, { start: performance.now(), gap: 0 });
      else times.work = performance.now() - times.start;
    }).observe(figure, { attributeFilter: ["aria-busy"] });
    let last = 0;
    (function frame() {
      times.gap = Math.max(times.gap, performance.now() - Math.max(last, times.start));
      last = performance.now();
      requestAnimationFrame(frame);
    })();
    return times;
  });
  console.log(`| With ${rows} rows | Answer (s) | Longest frame (ms) |\n|---|--:|--:|`);
  for (const [name, step] of Object.entries(steps)) {
    await step();
    const [{ work, gap }, { numbers, note }] = [await watch.jsonValue(), await shown(lab)];
    if (numbers.length === 0) throw new Error(`the lab refused: ${note}`);
    console.log(`| ${name} | ${(work / 1000).toFixed(1)} | ${gap.toFixed(0)} |`);
  }
} finally {
  await book.close();
}

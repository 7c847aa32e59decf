// Times each lab's redraw in Chromium. Usage: node tests/browser/labs/bench.js [LAB…]

import { openBook } from "../harness.js";
import { apply, LABS, openLab, spread } from "./driver.js";

const FRAME_MS = 16;
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(LABS);

const book = await openBook();
try {
  console.log("| Lab | Redraws | Median (ms) | 95th percentile (ms) |\n|---|--:|--:|--:|");
  for (const name of names) {
    const { page, lab } = await openLab(book, name);
    /** @type {number[]} */
    const times = [];
    // Refusing a file is quick, and would flatter the median.
    const drawn = LABS[name].filter(({ kind, numbers }) => kind === "sample" && numbers.length > 0);
    for (const setting of spread(drawn, 24)) times.push(...(await apply(lab, setting)));
    times.sort((a, b) => a - b);
    const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
    console.log(`| \`${name}\` | ${times.length} | ${median.toFixed(1)} | ${slow.toFixed(1)} |`);
    // The own-data lab works in a thread of its own, so it holds up no frame.
    if (median > FRAME_MS && name !== "your_data_lab") process.exitCode = 1;
    await page.close();
  }
} finally {
  await book.close();
}

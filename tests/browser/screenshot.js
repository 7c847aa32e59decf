// Takes pictures of built pages, to look at while writing. See docs/adding-a-chapter.md.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { openBook, startLab } from "./harness.js";

/** Taller pictures are hard to read once a viewer has shrunk them to fit. */
const SLICE = 1400;

const { values, positionals: topics } = parseArgs({
  allowPositionals: true,
  options: {
    width: { type: "string", default: "1280" },
    theme: { type: "string", default: "light" },
    figures: { type: "boolean", default: false },
    out: { type: "string", default: "target/screenshots" },
  },
});

const book = await openBook();
try {
  for (const topic of topics) {
    for (const width of values.width.split(",").map(Number)) {
      for (const theme of values.theme.split(",")) await shoot(topic, width, theme);
    }
  }
} finally {
  await book.close();
}

/**
 * @param {string} topic
 * @param {number} width
 * @param {string} theme
 */
async function shoot(topic, width, theme) {
  const { page, problems } = await book.visit(topic, { width, theme });
  await page.addStyleTag({ content: "#mdbook-menu-bar { visibility: hidden }" });
  for (const lab of await page.locator(".lab").all()) {
    await startLab(lab).catch(() => problems.push("a lab did not start"));
  }
  await page.evaluate(() => scrollTo(0, 0));

  /** @param {string} name */
  const file = (name) => {
    const path = join(values.out, `${name}-${width}-${theme}.png`);
    console.log(path);
    return path;
  };
  if (values.figures) {
    for (const figure of await page.locator(".figure").all()) {
      await figure.screenshot({ path: file(`${await figure.getAttribute("id")}`) });
    }
  } else {
    const main = await page.locator("main").evaluate((main) => main.getBoundingClientRect().toJSON());
    for (let y = 0; y < main.bottom; y += SLICE) {
      const clip = { x: Math.max(0, main.x - 20), y, width: main.width + 40, height: SLICE };
      const number = String(y / SLICE + 1).padStart(2, "0");
      await page.screenshot({ path: file(`${topic}-${number}`), fullPage: true, clip });
    }
  }
  problems.forEach((problem) => console.error(`${topic}: ${problem}`));
  await page.close();
}

// Serves the built book under a sub-path, as GitHub Pages does, and opens its pages in Chromium.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";
import which from "which";

const ROOT = new URL("../../", import.meta.url);
const SUB_PATH = "/some/folder";

/** The name of each page of the book, such as "loss". */
export const TOPICS = [...readFileSync(new URL("src/SUMMARY.md", ROOT), "utf8").matchAll(/\((\w+)\.md\)/g)].map(
  (link) => link[1],
);

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {{ width?: number, theme?: string } & import("playwright-core").BrowserContextOptions} Options
 * @typedef {object} Visit
 * @property {Page} page
 * @property {string[]} problems Console errors, missing files and third-party requests so far.
 */

function launch() {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : ["chromium", "chromium-browser", "google-chrome"];
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves the book. Like GitHub Pages, it answers any other address under it with `404.html`. */
export async function serveBook() {
  const files = sirv(fileURLToPath(new URL("book", ROOT)), { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${SUB_PATH}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response, () => {
      response.writeHead(404, { "Content-Type": "text/html" }).end(readFileSync(new URL("book/404.html", ROOT)));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  return { origin, address: origin + SUB_PATH, close: () => void server.close() };
}

/**
 * Scrolls to a lab, which makes it load, and waits for it to start.
 * @param {import("playwright-core").Locator} lab
 */
export async function startLab(lab) {
  await lab.scrollIntoViewIfNeeded();
  await lab.and(lab.page().locator(".live")).waitFor();
}

/** Starts the server and the browser. Call `close` when done. */
export async function openBook() {
  const { origin, address, close } = await serveBook();
  const browser = await launch();

  return {
    /**
     * Loads a page as a first-time reader would. `page.close()` ends the visit.
     * @param {string} topic
     * @param {Options} options
     * @returns {Promise<Visit>}
     */
    async visit(topic, { width = 1280, theme = "light", ...options } = {}) {
      const localStorage = [{ name: "mdbook-theme", value: theme }];
      const page = await browser.newPage({
        viewport: { width, height: 900 },
        storageState: { cookies: [], origins: [{ origin, localStorage }] },
        ...options,
      });
      /** @type {string[]} */
      const problems = [];
      page.on("console", (message) => message.type() === "error" && problems.push(`console: ${message.text()}`));
      page.on("pageerror", (error) => problems.push(`uncaught: ${error.message}`));
      page.on("response", (response) => response.status() >= 400 && problems.push(`missing: ${response.url()}`));
      await page.route(
        (url) => url.origin !== origin,
        (route) => {
          problems.push(`third party: ${route.request().url()}`);
          return route.abort();
        },
      );
      await page.goto(`${address}/${topic}.html`);
      if (options.javaScriptEnabled !== false) await page.evaluate(() => document.fonts.ready);
      return { page, problems };
    },

    async close() {
      await browser.close();
      close();
    },
  };
}

// A page, both kinds of question and a lab, in the engines of Firefox and Safari.
// It needs geckodriver and WebKitWebDriver on the path, and a display; `npm run test:engines`.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Builder, By, Key, until } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import which from "which";
import { serveBook } from "./harness.js";

const PATIENCE_MS = 30_000;

const ENGINES = {
  Firefox: {
    program: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

const site = await serveBook();
after(() => site.close());

for (const [name, { program, capabilities }] of Object.entries(ENGINES)) {
  describe(name, () => {
    /** @type {DriverService} */
    let service;
    /** @type {import("selenium-webdriver").WebDriver} */
    let driver;

    before(async () => {
      service = new DriverService.Builder(which.sync(program)).setLoopback(true).build();
      driver = await new Builder().usingServer(await service.start()).withCapabilities(capabilities).build();
      await driver.get(`${site.address}/loss.html`);
    });

    after(async () => {
      await driver?.quit();
      await service?.kill();
    });

    /** @param {string} selector */
    async function reach(selector) {
      const element = await driver.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
      await driver.executeScript("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element);
      return element;
    }

    test("a page has its fonts, colours, underlined links and selectable commands", async () => {
      const fonts = "return document.fonts.ready.then((all) => [...all].filter((font) => font.status === 'loaded').map((font) => font.family))";
      assert.match(String(await driver.executeScript(fonts)), /KaTeX_Math/);
      await reach(".rust-keyword");
      assert.equal(await (await reach("main a.ref")).getCssValue("text-decoration-line"), "underline");
      assert.equal(await (await reach(".bar samp")).getCssValue("-webkit-user-select"), "all");
    });

    test("a number is marked", async () => {
      await (await reach(".reply input")).sendKeys("J(5) = 3,5 g^2", Key.ENTER);
      assert.equal(await (await reach(".reply output")).getText(), "Right.");
    });

    test("a choice is answered by Space, and not by an arrow", async () => {
      const reasons = await (await reach(".choices")).findElements(By.css(".reason"));
      const shown = async () => (await Promise.all(reasons.map((reason) => reason.isDisplayed()))).indexOf(true);
      await driver.executeScript("arguments[0].focus()", await reach(".choices input"));
      await driver.actions().sendKeys(Key.ARROW_DOWN).perform();
      assert.equal(await shown(), -1);
      await driver.actions().sendKeys(Key.SPACE).perform();
      assert.equal(await shown(), 1);
    });

    test("a lab starts, redraws and resets", async () => {
      const lab = await reach("[data-lab]");
      const readouts = () => lab.findElement(By.css(".readouts")).getText();
      const still = await readouts();
      await driver.executeScript("arguments[0].focus()", await reach(".live [type=range]"));
      await driver.actions().sendKeys(Key.ARROW_RIGHT).perform();
      assert.notEqual(await readouts(), still);
      await (await reach("[data-action=reset]")).click();
      assert.equal(await readouts(), still);
    });
  });
}

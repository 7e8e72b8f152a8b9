// The page's main paths in Firefox. The other tests of the page use Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import puppeteer from "puppeteer-core";

import { TEMPEST } from "../page/games.js";
import { REVIEW_PATIENCE_MS, findProgram } from "../support/browser.js";
import { startServer } from "../support/server.js";

let server, browser;

before(async () => {
  server = await startServer();
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram(["firefox-esr", "firefox"]),
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1, "intl.accept_languages": "en" },
    timeout: 120_000,
  });
});
after(() => Promise.all([browser?.close(), server?.close()]));

async function visit(t, route) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(60_000);
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${server.url}/#/${route}`);
  await page.evaluate(() =>
    addEventListener("click", (event) => (window.lastClick = event), { capture: true }),
  );
  return {
    page,
    sees: (text) =>
      page.waitForFunction(
        (wanted) => document.body.innerText.includes(wanted),
        { polling: 100 },
        text,
      ),
    /** As `Visitor.press`. */
    async press(selector) {
      do await page.locator(selector).click();
      while (await page.evaluate(() => window.lastClick.defaultPrevented));
    },
  };
}

const named = (text) => `::-p-xpath((//button|//a)[normalize-space() = "${text}"])`;
const OPEN_SQUARE = '.square[aria-disabled="false"]';

test("a guest plays the computer, resigns, reviews, and enters a tournament", async (t) => {
  const { page, press, sees } = await visit(t, "");
  await press(named("Play the computer"));
  await press(OPEN_SQUARE);
  await page.waitForSelector('.match[data-ply="2"]');
  await press(named("Resign"));
  await press("dialog .primary");
  await sees("You lost by resignation");
  await press(named("Review the match"));
  await page.waitForSelector(".curve", { timeout: REVIEW_PATIENCE_MS });

  await press(named("Tournaments"));
  await press(named("Organise a tournament"));
  await page.locator('[name="name"]').fill("Fox cup");
  await press(named("Create"));
  await press(named("Join"));
  await page.locator('dialog [name="name"]').fill("Fox");
  await press("dialog .primary");
  await sees("You are entered");
});

test("Tempest is played on the free board, through an effect's choice", async (t) => {
  const query = `tiles=${TEMPEST.settings.options.tiles}&moves=${TEMPEST.moves.slice(0, 7)}`;
  const { press, sees } = await visit(t, `board/tempest?${query}`);
  await press('.square[data-square="a1"]');
  await press(".arrow.left");
  await sees("The row shifted left.");
});

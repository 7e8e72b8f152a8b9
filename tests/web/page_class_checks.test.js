// The page while a teacher changes a class list faster than the server is asked, or is not answered.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { adminToken, classroom, enter, previewList, printedSlips, rowBox } from "./page/classes.js";
import { useSite } from "./page/site.js";

const site = useSite({ adminToken, flags: ["--admin-token", adminToken], rateLimit: true });
const isCheck = (url) => url.searchParams.has("dry_run");

test("1,024 rows take a burst of clicks with few requests, and no stale verdict", async (t) => {
  const { desk, id, people } = await classroom(site, t, "Franklin");
  const rows = Array.from(
    { length: 1024 },
    (_, i) => `Pupil ${i},${5000 + 3 * i},set ${i % 64 ? "A" : "B"}`,
  );
  const checks = [];
  desk.page.on("request", (request) => isCheck(new URL(request.url())) && checks.push(request));
  await previewList(desk, id, `Name,ID,Set\n${rows.join("\n")}\n`);
  await desk.sees("1024 new");
  await desk.click("Tick none");
  await desk.sees("No row is ticked.");
  await desk.page
    .locator(".class-table input:enabled")
    .evaluateAll((boxes) => boxes.forEach((one) => one.click()));
  await desk.sees("99 new");
  await sleep(600);
  assert.equal(checks.length, 1);

  // While the answer about other ids is held back, the teacher goes back to the first.
  const held = new Promise((resolve) => desk.page.route(isCheck, resolve, { times: 1 }));
  await desk.page.getByLabel("Numbers (ids) are in").selectOption("Set");
  const route = await held;
  await desk.sees("Checking the list…");
  assert.equal(await desk.control("Enter these 99").isEnabled(), false);
  await desk.page.getByLabel("Numbers (ids) are in").selectOption("ID");
  await desk.page.locator(".class-review > .problem").evaluate((problem) => {
    new MutationObserver(() => (window.told = problem.textContent)).observe(problem, {
      childList: true,
    });
  });
  await route.continue();
  await desk.sees("99 new");
  assert.equal(await desk.page.evaluate(() => window.told), undefined);

  await desk.click("Tick all");
  await desk.page.getByLabel("Tick by group").selectOption("Set");
  await desk.page.getByRole("checkbox", { name: "set A" }).uncheck();
  await desk.page.getByLabel("Rows to show").selectOption("Rows 901 to 1000");
  await rowBox(desk, 962).uncheck();
  await desk.sees("15 new");
  await enter(desk, "Enter these 15");
  const expected = Array.from({ length: 15 }, (_, i) => [
    `Pupil ${64 * i}`,
    String(5000 + 192 * i),
  ]);
  assert.deepEqual(await people(id), expected);
});

test("nothing is entered if the outcome is no longer the one that was shown", async (t) => {
  const { desk, id, newEvent, enrol, people } = await classroom(site, t, "Hopper");
  await desk.page.route(isCheck, (route) => route.abort(), { times: 1 });
  await previewList(desk, id, "Name\nDot\nEve\n");
  await desk.click("Try again");
  await desk.sees("2 new");
  await rowBox(desk, 3).uncheck();
  await enrol(await newEvent("Meanwhile"), [{ name: "Dot" }]);
  await desk.click("Enter this one");
  await desk.sees("nothing was done");
  await desk.sees("1 known from before");
  assert.deepEqual(await people(id), []);
});

test("a list that needs a check after each click is soon checked only every 5 seconds", async (t) => {
  const { desk, id } = await classroom(site, t, "Somerville");
  const { clock } = desk.page;
  let checks = 0;
  desk.page.on("request", (request) => (checks += isCheck(new URL(request.url()))));
  await clock.install();
  await previewList(desk, id, "Name,ID\nFlo,71\nGil,71\nHal,73\n");
  await desk.sees("Row 3: An earlier row");
  await clock.pauseAt(Date.now() + 600_000);
  for (let clicks = 1; clicks < 28; clicks++) {
    await rowBox(desk, 4).dispatchEvent("click");
    await clock.runFor(500);
    if (clicks < 20) await desk.sees("Row 3: An earlier row");
  }
  await rowBox(desk, 3).dispatchEvent("click");
  await desk.sees("Checking the list…");
  assert.equal(checks, 20);
  await clock.runFor(1500);
  await desk.sees("1 new");
  assert.equal(checks, 21);
});

test("new pupils get their slips though the first answer is lost", async (t) => {
  const { desk, id, roster } = await classroom(site, t, "Cartwright");
  await previewList(desk, id, "Name\nIda\n");
  await desk.sees("1 new");
  await desk.loseAnswer((url) => url.searchParams.has("qr"), "POST");
  await desk.click("Enter this one");
  await desk.sees("The server cannot be reached.");
  await enter(desk, "Enter this one");
  const [{ code, text }] = await printedSlips(desk, "Print the sign-in slip");
  assert.match(text, /^Ida Cup · Player: Guest #\d+ /);
  const { name } = await site.api("/tokens", { body: { code } });
  assert.deepEqual(
    (await roster(id)).map(({ player }) => player),
    [name],
  );
});

test("a teacher who may not make so many accounts is told what to do", async (t) => {
  const organiser = await site.player("Unknown");
  const desk = await site.visitor(t, { as: organiser, expectFailedRequests: true });
  const names = Array.from({ length: 201 }, (_, i) => `Pupil ${i}`);
  await previewList(desk, await site.tournament(organiser), `Name\n${names.join("\n")}\n`);
  await desk.click("Enter these 201");
  await desk.sees("Tick fewer rows");
});

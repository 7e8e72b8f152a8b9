// Tempest's variants on the page, and the lab's report that leads to them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { TILES } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";

const site = useSite();
const queryOf = (visitor) => new URLSearchParams(visitor.page.url().split("?")[1]);
const menu = (visitor, tile) => visitor.page.locator(`[name="effects.${tile}"]`);

test("the form starts a variant, whose rules follow its options", async (t) => {
  const phone = await site.visitor(t, PHONE);
  await phone.open("new/tempest");
  await phone.press(phone.page.getByText("Variant and layout"));
  await phone.fill("Points to win", "5");
  await phone.fill("Most moves without a point", "40");
  await menu(phone, "mirror").selectOption("conversion");
  await phone.isAccessible();
  await phone.click("Start");
  const { options } = await site.api(`/matches/${await phone.matchId()}`);
  assert.deepEqual(
    [options.points, options.effects, options.max_quiet_plies],
    [5, { mirror: "conversion" }, 40],
  );
  await phone.sees("Mirror as Conversion", ".tags");
  await phone.has('.tile-mirror .sticker[data-effect="conversion"]');
  assert.equal(await phone.page.locator(".seat-x .pips i").count(), 5);
  await phone.press(phone.page.locator(".match-title").getByRole("link", { name: "Rules" }));
  await phone.sees("The first to 5 wins.");
  await phone.sees("After 40 moves in a row without a point");
  await phone.sees("the neutral pawn counts as yours", ".legend .tile-mirror");
  await phone.isAccessible();
  await phone.click("Back to the printed game");
  await phone.sees("The first to 9 wins.");
  await phone.sees("After 1000 moves the higher score wins.");
});

test("the rules name a game's own limit on moves", async (t) => {
  const visitor = await site.visitor(t);
  await visitor.open(`board/tempest?tiles=${TILES}&max_plies=60`);
  await visitor.press(visitor.page.locator("main").getByRole("link", { name: "Rules" }));
  await visitor.sees("After 60 moves the higher score wins.");
});

test("the free board changes a tile, plays its new effect, and goes back in one click", async (t) => {
  const visitor = await site.visitor(t, { expectFailedRequests: true });
  await visitor.open(`board/tempest?tiles=${TILES}&points=20`);
  await visitor.sees("/ 20", ".seat-x");
  await visitor.press(visitor.page.getByText("Options and layout"));
  await visitor.page.getByLabel("Tile on a1").selectOption("ellipsis");
  await visitor.has('.tile-translation[data-at="c3"]');
  await menu(visitor, "elevator").selectOption("mirror");
  await visitor.has(".tile-elevator .sticker");
  const query = queryOf(visitor);
  assert.deepEqual([...query.keys()], ["tiles", "max_plies", "points", "effects.elevator"]);
  assert.ok(query.get("tiles").startsWith("ellipsis,"));
  await visitor.isAccessible();

  await visitor.open(`board/tempest?${query}&moves=a1,c1,a3,c3,a2`);
  await visitor.reaches(5);
  await visitor.press(visitor.square("b1"));
  await visitor.sees("Mirror: pick a corner");
  await visitor.press(visitor.square("c3"));
  await visitor.sees("(Elevator as Mirror). The pawn on a1 swapped", ".story");
  await visitor.press(visitor.page.getByText("Options and layout"));
  await visitor.click("Back to the printed game");
  await visitor.sees("Move 6, “b1:a1” by O, is not allowed.");
  await visitor.reaches(5);
  assert.deepEqual([...queryOf(visitor).keys()], ["tiles", "max_plies", "moves"]);
  assert.equal(await visitor.page.locator(".sticker").count(), 0);
});

test("the lab's report needs no other file, and its games open on the free board", async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/report-`);
  t.after(() => rmSync(folder, { recursive: true }));
  const flags = "lab --vary effects.veil=veil,blank --options points=4 --level 2 --games 40";
  execFileSync(
    process.env.MORPION_BINARY,
    [...flags.split(" "), "--layouts", "4", "--site", site.server.url, "--html", "lab.html"],
    { cwd: folder, stdio: "pipe" },
  );
  const phone = await site.visitor(t, PHONE);
  const requests = [];
  phone.page.on("request", (request) => requests.push(request.url()));
  await phone.page.goto(`file://${folder}/lab.html`);
  await phone.sees("Findings");
  assert.equal(requests.length, 1);
  await phone.isAccessible();
  const example = phone.page.locator('a[href*="effects.veil=blank"][href*="moves="]').first();
  await phone.page.goto(await example.getAttribute("href"));
  await phone.has('.tile-veil .sticker[data-effect="blank"]');
  await phone.click("End of the match");
  await phone.sees("at 4 points");
});

// What the page says of a team's acts and of a loss, and what it prints.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { TEMPEST, TILES, ULTIMATE } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";

const site = useSite();
const HALF_AN_INCH = { top: 48, right: 48, bottom: 48, left: 48 };

/** The text of each sheet, on one line. */
async function printed({ page }, format) {
  const input = await page.pdf({ format, margin: HALF_AN_INCH });
  const text = execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" });
  return text
    .split("\f")
    .slice(0, -1)
    .map((sheet) => sheet.replace(/\s+/g, " "));
}

const count = (text, part) => text.split(part).length - 1;

test("a teammate's act has their name, and a loss is not told as the loser's feat", async (t) => {
  const [ada, bob, cy, di] = await Promise.all(["Ada", "Bob", "Cy", "Di"].map(site.player));
  const teams = { game: "ultimate", side: "x", team_size: 2, teammates: ["Bob"] };
  const { id } = await site.act(ada, "/matches", teams);
  for (const player of [bob, cy, di]) await site.act(player, `/matches/${id}/join`);
  await site.move(ada, id, "e5");
  await site.move(cy, id, "d4");
  const visitor = await site.visitor(t, { as: ada, ...PHONE });
  await visitor.open(`match/${id}`);
  await site.act(bob, `/matches/${id}/draw`, { action: "offer" });
  await visitor.sees("Bob has offered a draw for your team.");
  await site.act(cy, `/matches/${id}/draw`, { action: "decline" });
  await site.act(di, `/matches/${id}/draw`, { action: "offer" });
  await visitor.sees("Di offers a draw. One answer counts for your whole team.");
  await visitor.click("Resign");
  await visitor.sees("That ends the match for your whole team");
  await visitor.page.keyboard.press("Escape");
  await site.act(bob, `/matches/${id}/resign`);
  await visitor.sees("You lost as Bob resigned", ".state");

  for (const [game, reason] of [
    [ULTIMATE, "won three boards in a row"],
    [TEMPEST, "reached 9 points"],
  ]) {
    const opening = game.moves.slice(0, -1);
    const lost = await site.match(cy, ada, { ...game.settings, opening });
    await site.move(cy, lost, game.moves.at(-1));
    await visitor.open(`match/${lost}`);
    await visitor.sees(`You lost as the other side ${reason}`, ".state");
  }
  await visitor.open("player/Cy");
  await visitor.sees("Cy won at 9 points");
});

test("Tempest, or its longest variant, prints on two sheets in either language", async (t) => {
  const visitor = await site.visitor(t, { colorScheme: "dark" });
  await visitor.open("rules/tempest");
  await visitor.page.evaluate(() => (window.print = () => (window.hasPrinted = true)));
  await visitor.click("Print the game");
  assert.ok(await visitor.page.evaluate(() => window.hasPrinted));
  const [pieces, rules, ...more] = await printed(visitor, "A4");
  assert.deepEqual(more, []);
  assert.equal(count(pieces, "Face down."), 9);
  assert.equal(count(pieces, "Gravity"), 2);
  assert.match(rules, /The first to 9 wins.* 0 1 2 3 4 5 6 7 8 9 $/);
  const pawns = await visitor.page
    .locator(".counters > .counter")
    .evaluateAll((all) => all.map((pawn) => pawn.className.at(-1)).join(""));
  assert.equal(pawns, "xxxnooo");

  await visitor.click("Français");
  await visitor.sees("Imprimer le jeu");
  const effects = TILES.map(
    (tile) => `effects.${tile}=${tile === "veil" ? "translation" : "veil"}`,
  );
  await visitor.open(`rules/tempest?points=30&max_quiet_plies=100&${effects.join("&")}`);
  await visitor.sees("Le premier à 30 gagne");
  for (const format of ["A4", "Letter"]) {
    const sheets = await printed(visitor, format);
    assert.equal(sheets.length, 2, format);
    assert.equal(count(sheets[0], "Voile"), 18);
    assert.match(sheets[1], /Variante.*100 coups.* 28 29 30 $/);
  }

  await visitor.open("rules/ultimate");
  assert.equal(await visitor.page.locator(".printout").count(), 0);
});

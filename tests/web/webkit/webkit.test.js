// The page's main paths in WebKit, with motion on. The other tests of the page use Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";

import { TEMPEST, TILES, ULTIMATE } from "../page/games.js";
import { useServer } from "../page/site.js";
import { visitInWebKit } from "./webkit.js";

const site = useServer();
const visit = (t) => visitInWebKit(t, site.server.url);

const OPEN_SQUARE = '.table .square[aria-disabled="false"]';
const square = (name) => `${OPEN_SQUARE}[data-square="${name}"]`;
const reaches = (visitor, ply) => visitor.has(`.match[data-ply="${ply}"]`);
const linkOn = (visitor) => visitor.evaluate(() => document.querySelector("[readonly]").value);
const lastInAddress = (visitor) => visitor.evaluate(() => location.hash.split("/").at(-1));

async function onPhone(t) {
  const visitor = await visit(t);
  await visitor.resize(375, 740);
  return visitor;
}

async function assertFitsWidth(visitor) {
  const { scrollWidth, width, hash } = await visitor.evaluate(() => ({
    scrollWidth: document.documentElement.scrollWidth,
    width: innerWidth,
    hash: location.hash,
  }));
  assert.ok(scrollWidth <= width, `${hash} is ${scrollWidth - width} pixels too wide`);
}

async function assertBoardIsSquare(visitor) {
  const { width, height } = await visitor.evaluate(() =>
    document.querySelector(".table .board").getBoundingClientRect().toJSON(),
  );
  assert.ok(width > 300 && Math.abs(width - height) < 2, `the board is ${width} by ${height}`);
}

test("a guest plays Ultimate against the computer, resigns, and has it reviewed", async (t) => {
  const guest = await visit(t);
  await guest.open("");
  assert.ok(await guest.evaluate(() => !matchMedia("(prefers-reduced-motion)").matches));
  await guest.click("Play the computer");
  for (const ply of [2, 4, 6]) {
    await guest.press(OPEN_SQUARE);
    await reaches(guest, ply);
  }
  await assertBoardIsSquare(guest);
  await guest.click("Resign");
  await guest.press("dialog .primary");
  await guest.sees("You lost");
  await guest.click("Review the match");
  await guest.has(".curve");
  await guest.click("Start of the match");
  await guest.click("Next move");
  await reaches(guest, 1);
  await guest.sees("Chances for X");
});

test("Tempest is played against the computer on a phone, and its moves are animated", async (t) => {
  const guest = await onPhone(t);
  // After these, a1 has the translation, and a pawn that goes there chooses how its row shifts.
  const moves = TEMPEST.moves.slice(0, 7);
  await guest.open(`new/tempest?tiles=${TILES}&moves=${moves}&against=computer&side=o`);
  await guest.click("Start");
  await reaches(guest, 7);
  await guest.evaluate(() =>
    addEventListener("transitionend", ({ target, propertyName }) => {
      window.hasSlid ||= propertyName === "translate" && target.closest(".field-of-play") !== null;
    }),
  );
  await guest.press(square("a1"));
  await guest.press(".arrow.left");
  await reaches(guest, 9);
  await guest.waitFor(() => window.hasSlid);
  await guest.has(OPEN_SQUARE);
  await assertBoardIsSquare(guest);
  await assertFitsWidth(guest);
});

test("a link with a clock brings a friend, and both move", async (t) => {
  const [host, friend] = await Promise.all([visit(t), onPhone(t)]);
  await host.open("new/ultimate?against=friend&side=x&clock=10%2B5");
  await host.click("Start");
  await host.sees("Only someone who has it can join.");
  const [, route] = (await linkOn(host)).split("/#/");
  assert.deepEqual((await site.api("/matches?open=true")).items, []);

  await friend.open(route);
  await friend.sees("invites you to play");
  await friend.click("Join as O");
  await host.press(square("e5"));
  await friend.press(square("d4"));
  await Promise.all([reaches(host, 2), reaches(friend, 2)]);
  const { clock } = await site.api(`/matches/${await lastInAddress(host)}`);
  assert.equal(clock.increment_ms, 5000);
  await assertFitsWidth(friend);
});

test("the free board takes a typed option and a pasted game, and cannot be selected", async (t) => {
  const visitor = await visit(t);
  await visitor.open(`board/tempest?tiles=${TILES}`);
  await reaches(visitor, 0);
  await visitor.drag('.table [data-square="a3"]', '.table [data-square="c1"]');
  assert.equal(await visitor.evaluate(() => String(getSelection())), "");
  const selecting = () => getComputedStyle(document.querySelector(".square")).webkitUserSelect;
  assert.equal(await visitor.evaluate(selecting), "none");

  await visitor.click("Options and layout");
  await visitor.type('[name="points"]', "12");
  assert.match(await linkOn(visitor), /points=12/);

  await visitor.click("Paste a game");
  await visitor.type("textarea", "6 5\uE0071 7\uE0073 3"); // with the key Enter
  await visitor.click("Put it on the board");
  await reaches(visitor, 3);
  const query = new URLSearchParams((await linkOn(visitor)).split("?")[1]);
  assert.equal(query.get("moves"), ULTIMATE.moves.slice(0, 3).join());
});

test("a puzzle is solved on a phone", async (t) => {
  const { id } = await site.api("/puzzles/next?game=ultimate&plies=3");
  const { moves } = await site.api(`/puzzles/${id}/solution`);
  const solver = await onPhone(t);
  await solver.open(`puzzles/ultimate/${id}`);
  await solver.sees("wins in 2 moves");
  await solver.press(square(moves[0]));
  await solver.sees("wins in 1 move");
  await solver.press(square(moves[2]));
  await solver.sees("Solved");
  await assertFitsWidth(solver);
});

test("a player signs in, is still known after a reload, and joins a tournament", async (t) => {
  await site.api("/players", { body: { name: "Zoe", password: "open sesame" } });
  const id = await site.tournament(await site.player("Teacher"), {});
  const player = await visit(t);
  await player.open("account");
  await player.type('form:has([autocomplete="current-password"]) [name="name"]', "Zoe");
  await player.type('[autocomplete="current-password"]', "open sesame");
  await player.press("form button", "Sign in");
  await player.has("header a", "Zoe");
  await player.reload();
  await player.click("Tournaments");
  await player.press(".entry");
  await player.click("Join");
  await player.sees("You are entered");
  assert.deepEqual((await site.api(`/tournaments/${id}`)).entrants, ["Zoe"]);
});

/** Runs in the page. WebKit's driver cannot print, so the rules for paper are used on the screen. */
function measureSheets() {
  const PIXELS_IN_A_MM = 96 / 25.4;
  const forPaper = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule.media?.mediaText === "print");
  for (const { media } of forPaper) media.mediaText = "all";
  const sheets = [...document.querySelectorAll(".tabletop section")].map((sheet) => ({
    widthMm: sheet.scrollWidth / PIXELS_IN_A_MM,
    heightMm: sheet.scrollHeight / PIXELS_IN_A_MM,
  }));
  for (const { media } of forPaper) media.mediaText = "print";
  return sheets;
}

async function assertSheetsFit(visitor) {
  const sheets = await visitor.evaluate(measureSheets);
  assert.equal(sheets.length, 2);
  // The width of A4 and the height of Letter, within margins of half an inch.
  for (const { widthMm, heightMm } of sheets)
    assert.ok(widthMm <= 184 && heightMm > 100 && heightMm <= 254, `${widthMm} by ${heightMm} mm`);
}

test("the rules' sheets fit their paper in both languages, and French fits a phone", async (t) => {
  const visitor = await visit(t);
  await visitor.open("rules/tempest");
  await visitor.has("button", "Print the game");
  await assertSheetsFit(visitor);
  await visitor.click("Français");
  await visitor.sees("Les neuf tuiles");
  await assertSheetsFit(visitor);

  await visitor.resize(375, 740);
  for (const [route, text] of [
    ["", "Jouer contre l’ordinateur"],
    ["rules/ultimate", "Envoyez l’adversaire"],
    ["rules/tempest", "Les neuf tuiles"],
    ["new/tempest?against=friend", "Un ami"],
    ["board/tempest", "Plateau libre"],
    ["new-tournament", "Nom du tournoi"],
  ]) {
    await visitor.open(route);
    await visitor.sees(text);
    await assertFitsWidth(visitor);
  }
});

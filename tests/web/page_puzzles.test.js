// What decided a game, finding the better move, and puzzles.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PHONE, useSite } from "./page/site.js";

const site = useSite();

// Node would not take a file of the page for a module by its name.
const source = readFileSync(new URL("../../server/web/match/turning_point.js", import.meta.url));
const { turningPoint } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

/** `50>20` is a move that takes its player's chances from 50% to 20%, and `50` one that keeps them. */
function verdictsOf(text) {
  return text.split(" ").map((item, ply) => {
    const [best, played = best] = item.split(">").map(Number);
    const judgement = best - played >= 10 ? "mistake" : null;
    const best_move = played < best ? "better" : "played";
    return {
      ply,
      move: "played",
      value: played / 100,
      best_move,
      best_value: best / 100,
      judgement,
    };
  });
}

test("what decided a game is read from its review, whichever way it ended", () => {
  for (const [values, winner, reason, expected, opening_plies = 0] of [
    ["50>10 90>50 50>20 80 20>0 100", "o", "line", "losing_move x 2"],
    ["50 50>20 80 31>28 100", "x", "line", "losing_move o 1"],
    [
      "50>10 90>82 18 82>75 25 75>67 33 60>52 48>40 60 40>32 68 32>25 100",
      "o",
      "line",
      "no_single_move x",
    ],
    ["50>10 90 10>0 100", "o", "line", "no_single_move x", 2],
    ["50>10 90", "o", "resignation", "losing_move x 0"],
    ["50>10 90>40", "o", "resignation", "resignation x"],
    ["50 50>20 80", "o", "timeout", "timeout x"],
    ["50 50>20 80", "x", "timeout", "losing_move o 1"],
    ["50 50", "x", "adjudication", "off_board o"],
    ["50>10 90", null, "forfeit", "off_board o"],
    ["50>0 100>0 100>50 50", null, "no_moves", "missed_win x 2"],
    ["50>10 90", null, "agreement", "drawn_ahead o"],
    ["60>45 55 50", null, "no_moves", "fair_draw x"],
  ]) {
    const game = { result: { winner, reason }, opening_plies };
    const { kind, side, verdict } = turningPoint(game, verdictsOf(values));
    assert.equal(`${kind} ${side} ${verdict?.ply ?? ""}`.trim(), expected, values);
  }
});

const TILES = "translation gravity ellipsis mirror fate veil conversion elevator satellite".split(
  " ",
);
const MOVES = `a2 c2 a3 b1 c3 b3:b2 c3-c1 c2-a1:left b1-c3:c2 b2-b3:c3 c3-b2:b3 c1-c3:c1 a3-c2:a3
  b2-a3 b3-b2:a1 a1-b1 a2-b3:b1 c3-a2:c1 b1-c3:b1 a2-a1 b3-a2:c1 b2-b3:a2 a2-a1 c1-b1:b3
  c3-a1 a3-c1:left c1-a3 b3-c2:b3 a2-b3 b1-a2:a1 a3-b1:left c2-b1 c2-c1 b2-c2:b2 b3-a1:left
  a1-b2 c1-b3:b2 b3-c1:left b2-c1 a3-b1:left c1-b2:b3 c2-c1 b1-a3 c1-b1 a2-c2:c1 a1-c1
  c2-a1:left b1-c2:b1 b3-b1 b2-b3:b1 b2-b3:c2 c2-b2 b3-a2:c1 a1-b3:a3`.split(/\s+/);
/** By ply. At 50, x throws away a win that has several ways to it, all within a short search. */
const BETTER = { 4: "a1", 7: "b1-a1:right", 50: "b2-b3:b1" };

/** The engine's own review varies from run to run, and takes seconds. */
const REVIEW = MOVES.map((move, ply) => {
  const value = ply < 50 ? 0.5 : ply % 2;
  if (!BETTER[ply])
    return { ply, move, value, best_move: move, best_value: value, judgement: null };
  return { ply, move, value, best_move: BETTER[ply], best_value: 1, judgement: "blunder" };
});

const star = ({ page }) => page.locator(".table .hinted");
const says = (visitor, text) => visitor.sees(text, ".exercise .status");

test("a review leads to the deciding move and its choice, and the loser finds the better moves", async (t) => {
  const [x, o] = await Promise.all([site.player(), site.player()]);
  const id = await site.match(x, o, { game: "tempest", options: { tiles: TILES } }, MOVES);
  const phone = await site.visitor(t, { as: x, ...PHONE, expectFailedRequests: true });
  const { page } = phone;
  await page.route("**/review", (route) => route.fulfill({ json: { items: REVIEW } }));
  await phone.open(`match/${id}`);
  await phone.click("Review the match");
  await phone.sees("Move 26 decided the game: with b2-b3:c2, X’s chances fell from 100% to 0%.");
  await phone.click("Deciding move");
  await phone.sees("another choice, ringed on the board: making the pawn on b1 move next");
  await phone.has('[data-square="b1"] .better-choice');
  for (const part of [".board", ".verdict"]) await phone.isInView(part);
  for (const ply of [4, 50]) {
    await phone.click("Next mistake");
    await phone.reaches(ply);
  }
  await page.getByRole("radio", { name: "Both" }).check();
  for (const ply of [4, 7]) {
    await phone.click("Next mistake");
    await phone.reaches(ply);
  }
  await phone.isInView(".board");
  await page.getByRole("radio", { name: "X" }).check();

  await phone.press(page.getByRole("link", { name: "Find the better move 2 mistakes" }));
  await says(phone, `${MOVES[4]} was a blunder`);
  await phone.click("Show the solution");
  await phone.has(`.hinted[data-square="${BETTER[4]}"]`);
  await phone.click("Next mistake");
  await says(phone, "b2-b3:c2 was a blunder");
  await page.reload();
  await phone.reaches(50);
  assert.equal(await star(phone).count(), 0);
  assert.ok(!(await page.locator("main").innerHTML()).includes(BETTER[50]));
  await phone.play(MOVES[50]);
  await says(phone, "That is the move that was played.");
  await phone.click("Try again");

  let analyses = 0;
  const busy = { status: 429, headers: { "Retry-After": "1" }, json: { code: "rate_limited" } };
  await page.route("**/analysis", (route) => (analyses++ ? route.fallback() : route.fulfill(busy)));
  await phone.play("c1-b3:b1");
  await says(phone, "Your move is kept");
  await says(phone, "There is a better move");
  await phone.click("Try again");
  await phone.play("a3-b3:b1");
  await says(phone, "about as good as the engine’s b2-b3:b1");
  assert.equal(analyses, 2);
  await phone.click("Finish");
  await phone.sees("Better moves found: 1 of 2.");

  await phone.click("Start again");
  await phone.reaches(4);
  const rated = await site.match(x, o, {
    game: "tempest",
    rated: true,
    clock: { initial_ms: 1_800_000 },
  });
  await phone.sees("No advice while you are playing");
  await phone.lacks(page.locator(".board"));
  await site.act(o, `/matches/${rated}/abort`);
  await phone.click("Skip");
  await phone.reaches(50);
});

/** The puzzle on the screen, with its solution and a first move that is wrong. */
async function puzzleOn({ page }) {
  const id = (await page.getByLabel("Link to share").inputValue()).split("/").at(-1);
  const { game, options, moves } = await site.api(`/puzzles/${id}`);
  const { moves: line } = await site.api(`/puzzles/${id}/solution`);
  const { legal_moves } = await site.api(`/games/${game}/replay`, { body: { options, moves } });
  return { id, ply: moves.length, line, wrong: legal_moves.find((move) => move !== line[0]) };
}

async function solve(visitor, { ply, line }, from = 0) {
  for (let step = from; step < line.length; step += 2) {
    await visitor.has(`.exercise[data-phase="asking"][data-ply="${ply + step}"]`);
    await visitor.play(line[step]);
  }
  await visitor.has('.exercise[data-phase="solved"]');
}

const shows = (visitor, name, figure) =>
  visitor.has(`.figures div:has(dt:text-is("${name}")) dd:text-is("${figure}")`);

test("a run gets harder, and neither a reload nor a lost connection changes its count", async (t) => {
  const options = { ...PHONE, plainHttp: true, latencyMs: 20, expectFailedRequests: true };
  const phone = await site.visitor(t, options);
  const { page } = phone;
  // Longer puzzles take the server seconds to make, and a run must do without the day's.
  await page.route("**/puzzles/daily?*", (route) => route.abort());
  const asked = [];
  await page.route("**/puzzles/next?*", (route) => {
    const url = new URL(route.request().url());
    asked.push(Number(url.searchParams.get("plies")));
    url.searchParams.set("plies", "3");
    return route.continue({ url: url.href });
  });
  await phone.open("puzzles/tempest/run");
  await says(phone, /[XO] wins in 2 moves/);
  await phone.sees(/moved from/, ".story");
  const first = await puzzleOn(phone);
  await page.route("**/attempts", (route) => route.abort());
  await phone.play(first.line[0]);
  await says(phone, "The server cannot be reached");
  await page.unroute("**/attempts");
  await says(phone, "Right so far");
  await page.reload();
  await solve(phone, first, 2);
  await says(phone, "Your streak is 1.");
  for (const part of [".status", ".board", ".exercise-controls .row"]) await phone.isInView(part);
  await phone.isAccessible();

  const seen = new Set([first.id]);
  for (const number of [2, 3]) {
    await phone.click("Next puzzle");
    await phone.sees(`Number ${number}`);
    const puzzle = await puzzleOn(phone);
    seen.add(puzzle.id);
    await solve(phone, puzzle);
  }
  assert.equal(seen.size, 3);
  await phone.click("Next puzzle");
  await phone.sees("Number 4");
  assert.deepEqual(asked, [3, 3, 3, 5]);
  await phone.click("Show the solution");
  await phone.sees("Seeing the solution ends your run.");
  await phone.agree("Go back");
  await shows(phone, "Streak", 3);

  // At the puzzle's own address, and gone before the answer comes.
  const last = await puzzleOn(phone);
  await phone.open(`puzzles/tempest/${last.id}`);
  await phone.has('h1:text-is("Puzzle")');
  await page.route("**/attempts", (route) => route.abort());
  await phone.play(last.wrong);
  await page.reload();
  await says(phone, "Your move is kept");
  await shows(phone, "Streak", 3);
  await page.unroute("**/attempts");
  await says(phone, "Your run has ended at 3.");
  await shows(phone, "Streak", 0);
  await shows(phone, "Your best", 3);
});

test("the day's puzzle is solved by keyboard, and counts for one pupil and once a day", async (t) => {
  const visitor = await site.visitor(t);
  const { page } = visitor;
  const today = await site.api("/puzzles/daily?game=ultimate");
  let day = "2024-02-29";
  await page.route("**/puzzles/daily?*", (route) => route.fulfill({ json: { ...today, day } }));
  await visitor.open("puzzles/ultimate");
  const puzzle = await puzzleOn(visitor);
  await visitor.square(puzzle.wrong).press("Enter");
  await says(visitor, "Wrong");
  await visitor.has('button:focus:text-is("Try again")');
  await page.keyboard.press("Enter");
  await visitor.has('.square[aria-disabled="false"]:focus');
  await solve(visitor, puzzle);
  await visitor.has('a:focus:text-is("More puzzles")');
  await page.reload();
  await says(visitor, "Solved");
  await shows(visitor, "Days in a row", 1);

  // The visitor becomes a guest, and takes the count along.
  await visitor.click("Free board");
  await visitor.has(`.free[data-ply="${puzzle.ply}"]:not(.exercise)`);
  await visitor.click("Advice");
  await star(visitor).waitFor();
  day = "2024-03-01";
  await visitor.open("puzzles/ultimate");
  await solve(visitor, puzzle);
  await says(visitor, "That makes 2 days in a row.");

  // The tab is kept overnight.
  day = "2024-03-02";
  await visitor.show();
  await visitor.has('.exercise[data-phase="asking"]');

  const guest = await page.evaluate(() => localStorage.getItem("morpion.session"));
  const pupil = await site.player("Noor");
  await visitor.open(`sign-in/${pupil.token}`);
  await visitor.sees("Noor", "header");
  await visitor.open("puzzles/ultimate");
  await visitor.sees("Not solved yet");
  await shows(visitor, "Days in a row", 0);

  await page.evaluate((session) => localStorage.setItem("morpion.session", session), guest);
  await page.reload();
  await shows(visitor, "Days in a row", 2);
  await visitor.confirm("Show the solution");
  await visitor.has(`.hinted[data-square="${puzzle.line[0]}"]`);
  await visitor.click("Next move");
  await visitor.reaches(puzzle.ply + 1);
  await shows(visitor, "Days in a row", 0);
});

// The engine gives no advice during one's own rated or tournament match.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ULTIMATE } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";

const site = useSite();
const pair = () => Promise.all([site.player(), site.player()]);
const SLOW = { game: "ultimate", rated: true };
const QUICK = { ...SLOW, clock: { initial_ms: 1_800_000 } };
const resign = (player, id) => site.act(player, `/matches/${id}/resign`);
const star = ({ page }) => page.locator(".table .hinted");

test("the free board drops its advice when a rated match begins, and gives it again after", async (t) => {
  const [x, o] = await pair();
  const visitor = await site.visitor(t, { as: x, ...PHONE });
  await visitor.open("board/ultimate?moves=a1");
  await visitor.click("Advice");
  await star(visitor).waitFor();
  const id = await site.match(x, o, QUICK, ["e5", "d4"]);
  await visitor.sees("No advice while you are playing");
  await visitor.lacks(star(visitor));
  await visitor.lacks(visitor.page.getByText("The engine would play"));
  await visitor.lacks(visitor.control("Advice"));
  await visitor.isAccessible();
  assert.equal(await visitor.control("Back to that match").getAttribute("href"), `#/match/${id}`);
  await visitor.open("board/tempest");
  await visitor.click("Advice");
  await visitor.sees("The engine would play");
  await visitor.open("board/ultimate?moves=a1");
  await visitor.sees("No advice while you are playing");
  await resign(o, id);
  await visitor.click("Advice");
  await star(visitor).waitFor();
});

test("a slow match rules out only the lines through its position", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, SLOW, ["e5", "d4"]);
  const visitor = await site.visitor(t, { as: x });
  await visitor.open("board/ultimate?moves=e5,d4,a1");
  await visitor.sees("these moves pass through the position");
  await visitor.lacks(visitor.control("Advice"));
  await site.move(x, id, "b2");
  await visitor.click("Advice");
  await visitor.sees("The engine would play");
});

test("a refusal that the page could not foresee is told in the same way", async (t) => {
  const [x, o] = await pair();
  const moves = ULTIMATE.moves.slice(0, 6);
  const id = await site.match(x, o, SLOW, moves);
  const mirrored = moves.map(([file, rank]) => `${file}${10 - rank}`);
  const visitor = await site.visitor(t, { as: x, locale: "fr-FR", expectFailedRequests: true });
  await visitor.open(`board/ultimate?moves=${mirrored}`);
  await visitor.click("Un conseil");
  await visitor.sees("Pas de conseil ici");
  await visitor.lacks(visitor.control("Un conseil"));
  await resign(o, id);
  await visitor.click("Un conseil");
  await star(visitor).waitFor();
});

test("a game against the computer has no hint during a tournament's game", async (t) => {
  const [x, o] = await pair();
  const practice = await site.act(x, "/matches", { game: "ultimate", computer: 1, side: "x" });
  const visitor = await site.visitor(t, { as: x });
  await visitor.open(`match/${practice.id}`);
  await visitor.click("Hint");
  await star(visitor).waitFor();
  const cup = await site.tournament(o, { first_move_ms: 600_000 }, [x, o]);
  await site.act(o, `/tournaments/${cup}/start`);
  await visitor.sees("No advice while you are playing");
  await visitor.lacks(star(visitor));
  await visitor.lacks(visitor.control("Hint"));
  await site.act(o, `/tournaments/${cup}/cancel`);
  await visitor.click("Hint");
  await star(visitor).waitFor();
});

test("a review waits while it passes through one's own position", async (t) => {
  const [x, o] = await pair();
  const copy = await site.match(x, o, { game: "ultimate" }, ULTIMATE.moves.slice(0, 7));
  await resign(o, copy);
  const id = await site.match(x, o, SLOW, ULTIMATE.moves.slice(0, 6));
  const visitor = await site.visitor(t, { as: x, expectFailedRequests: true });
  await visitor.open(`match/${copy}/6`);
  await visitor.sees("these moves pass through the position", ".review");
  assert.equal(await visitor.control("Ask the engine").count(), 0);
  await resign(o, id);
  await visitor.hasReview();
  await site.match(x, o, SLOW, ULTIMATE.moves.slice(0, 5));
  await visitor.sees("these moves pass through the position", ".review");
  await visitor.lacks(visitor.page.locator(".curve"));
  await visitor.lacks(visitor.page.getByText("Chances for X"));
});

test("the computer is not offered a position of one's own match to play on from", async (t) => {
  const [x, o] = await pair();
  const moves = ULTIMATE.moves.slice(0, 8);
  const practice = { game: "ultimate", computer: 1, side: "x", opening: moves };
  const { id: practiceId } = await site.act(x, "/matches", practice);
  const id = await site.match(x, o, SLOW, ULTIMATE.moves.slice(0, 10));
  const visitor = await site.visitor(t, { as: x, expectFailedRequests: true });
  const refusal = "The computer does not play on from";
  await visitor.open(`match/${practiceId}`);
  await visitor.sees(refusal);
  await visitor.lacks(visitor.control("Give up and replay my move"));
  await visitor.open(`board/ultimate?moves=${moves}`);
  await visitor.sees(refusal, ".free");
  await visitor.lacks(visitor.control("Play on from here"));
  assert.equal(await visitor.control("Advice").isVisible(), true);

  // Only the server knows a mirror image for what it is.
  await visitor.open(`board/ultimate?moves=${moves.map(([file, rank]) => file + (10 - rank))}`);
  await visitor.click("Play on from here");
  await visitor.agree("Start");
  await visitor.sees(refusal);
  await visitor.lacks(visitor.page.getByRole("dialog"));
  await resign(o, id);
  await visitor.click("Play on from here");
  await visitor.agree("Start");
  await visitor.sees("Your turn");
});

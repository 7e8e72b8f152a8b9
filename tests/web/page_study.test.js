// Reviews, the free board, and the board of a game that has no drawing.
import assert from "node:assert/strict";
import { test } from "node:test";

import { TILES, ULTIMATE } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";

const site = useSite();
const pair = () => Promise.all([site.player(), site.player()]);
const queryOf = (visitor) => new URLSearchParams(visitor.page.url().split("?")[1]);

test("a review marks what the server judged, and shows the better move on one phone screen", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, ULTIMATE.settings, ULTIMATE.moves);
  const phone = await site.visitor(t, { as: o, ...PHONE });
  await phone.open(`match/${id}/0`);
  await phone.hasReview();
  const { items } = await site.api(`/matches/${id}/review`, { token: o.token });
  const faults = items.filter((item) => item.judgement);
  assert.ok(faults.length > 0);
  for (const marks of [".moves .sign", ".plot .dot"])
    assert.equal(await phone.page.locator(marks).count(), faults.length);
  await phone.click("Next mistake");
  const own = faults.find(({ ply }) => ply % 2 === 1);
  await phone.has(`.square.hinted[data-square="${own.best_move}"]`);
  await phone.sees(`${own.move} was played here`);
  assert.ok(phone.page.url().endsWith(`/${id}/${own.ply}`));
  for (const part of [".board", ".verdict", ".stepper"]) await phone.isInView(part);
  await phone.isAccessible();
  await phone.click("Free board");
  await phone.has(`.free[data-ply="${own.ply}"]`);
});

test("an earlier move of a live match says that it is one, and leads to the present", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, ULTIMATE.settings, ULTIMATE.moves.slice(0, 4));
  const visitor = await site.visitor(t, { as: x });
  await visitor.open(`match/${id}/1`);
  await visitor.sees("Move 1, X. The match has gone on since.");
  await visitor.click("Go to the present position");
  await visitor.play(ULTIMATE.moves[4]);
  await visitor.reaches(5);
});

test("the free board branches, advises, and is all in its address", async (t) => {
  const visitor = await site.visitor(t, { expectFailedRequests: true });
  await visitor.open("board/ultimate?moves=e5,d4,zz");
  await visitor.sees("Move 3, “zz” by X, is not allowed.");
  await visitor.click("Previous move");
  await visitor.reaches(1);
  await visitor.play("f6");
  await visitor.reaches(2);
  assert.equal(queryOf(visitor).get("moves"), "e5,f6");
  await visitor.click("Move 1, O. d4");
  await visitor.has('.square.last[data-square="d4"]');
  await visitor.click("Advice");
  await visitor.has('.square.hinted[aria-disabled="false"]');
  await visitor.isAccessible();
  await visitor.page.reload();
  await visitor.has('.square.last[data-square="d4"]');
});

test("Tempest's layout is picked on the free board", async (t) => {
  const visitor = await site.visitor(t);
  await visitor.open(`board/tempest?tiles=${TILES}`);
  await visitor.press(visitor.page.getByText("Options and layout"));
  await visitor.page.getByLabel("Tile on a1").selectOption("ellipsis");
  await visitor.has('.tile-translation[data-at="c3"]');
  assert.equal(
    queryOf(visitor).get("tiles"),
    ["ellipsis", ...TILES.slice(1, -1), "translation"].join(),
  );
  await visitor.play("c1");
  await visitor.sees("O to move");
  await visitor.isAccessible();
});

test("a game that has no drawing is played on the plain board", async (t) => {
  const visitor = await site.visitor(t);
  // The server's own game, under a name that the page does not know.
  await visitor.page.route("**/v1/games", (route) =>
    route.fulfill({ json: { items: [{ id: "novel", name: "Novel" }] } }),
  );
  await visitor.page.route("**/games/novel/*", (route) =>
    route.continue({ url: route.request().url().replace("novel", "ultimate") }),
  );
  await visitor.open("");
  await visitor.sees("Novel", "h2");
  await visitor.click("Free board");
  await visitor.click("e5");
  await visitor.sees("X played e5.");
  await visitor.sees("....x....", ".plain");
  await visitor.isAccessible();
});

test("one plays on from a review, takes a move back, and plays on from the free board", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, ULTIMATE.settings, ULTIMATE.moves.slice(0, 5));
  await site.act(o, `/matches/${id}/resign`, { cause: "crash", detail: "<b>status 7</b>" });
  const visitor = await site.visitor(t, { as: o, ...PHONE });
  await visitor.open(`match/${id}/3`);
  await visitor.sees("program crashed");
  await visitor.sees("<b>status 7</b>");
  await visitor.click("Play on from here");
  await visitor.isAccessible();
  await visitor.agree("Start");
  await visitor.sees("From an opening of 3 moves");
  const first = await visitor.matchId();
  await visitor.play(ULTIMATE.moves[3]);
  await visitor.reaches(5);
  await visitor.confirm("Give up and replay my move");
  await visitor.reaches(3);
  assert.notEqual(await visitor.matchId(), first);
  await site.api(`/matches/${first}?after=3`);
  assert.equal((await site.api(`/matches/${first}`)).result.reason, "resignation");

  await visitor.open(`board/tempest?tiles=${TILES}&moves=c1`);
  await visitor.click("Play on from here");
  await visitor.agree("Start");
  const made = await site.api(`/matches/${await visitor.matchId()}`, { token: o.token });
  assert.deepEqual([made.options.tiles, made.last_move, made.you], [TILES, "c1", "o"]);
});

test("a tournament's form takes openings, and names the one that is wrong", async (t) => {
  const visitor = await site.visitor(t, { expectFailedRequests: true });
  await visitor.open("new-tournament");
  await visitor.fill("Tournament’s name", "Book");
  await visitor.press(visitor.page.getByText("More settings"));
  await visitor.page.getByLabel("My own").check();
  await visitor.fill("Your openings", "e5 d4\n\ne5 a1");
  await visitor.click("Create");
  await visitor.sees("In opening 2, move 2 is not allowed");
  await visitor.isAccessible();
  await visitor.fill("Your openings", "e5 d4\na1");
  await visitor.click("Create");
  await visitor.sees("2 set openings");
});

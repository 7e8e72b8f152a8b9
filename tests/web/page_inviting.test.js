// Inviting a friend, the options that the form and the free board share, and a pasted game.
import assert from "node:assert/strict";
import { test } from "node:test";

import { TEMPEST, TILES, ULTIMATE } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";

const site = useSite();
const DAY_MS = 86_400_000;

const queryOf = (link) => Object.fromEntries(new URLSearchParams(link.split("?")[1]));
const linkOn = (visitor) => visitor.page.getByLabel("Link to share").inputValue();
const unfold = (visitor, title) =>
  visitor.press(visitor.page.locator("summary", { hasText: title }));
const statusOf = async (id) => (await site.api(`/matches/${id}`)).status;

test("a link is one unlisted match, whose clock starts only on those who are there", async (t) => {
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map(site.player));
  const host = await site.visitor(t, { as: ada, plainHttp: true, ...PHONE });
  await host.open("new/tempest?points=3&against=friend&rated=on");
  const rated = host.page.getByLabel("Rated:");
  await host.sees("A variant cannot be rated.");
  assert.deepEqual([await rated.isDisabled(), await rated.isChecked()], [true, false]);
  await host.fill("Points to win", "");
  assert.deepEqual([await rated.isDisabled(), await rated.isChecked()], [false, true]);
  await host.page.getByLabel("Choose where the tiles lie").check();
  await host.sees("A match on a chosen layout cannot be rated.");
  await host.page.getByLabel("Tile on b2").selectOption("fate");
  await host.fill("Points to win", "4");
  await host.page.getByLabel("Clock").selectOption("3+2");
  await host.page.reload();
  await host.control("Start").waitFor();
  await host.isAccessible();
  await host.click("Start");
  const id = await host.matchId();
  await host.sees("Only someone who has it can join.");
  await host.sees("It is called off on");
  const made = await site.api(`/matches/${id}`);
  assert.deepEqual(
    [made.options.points, made.options.tiles[4], made.clock.first_move_extra_ms, made.rated],
    [4, "fate", 30_000, false],
  );
  assert.equal(Date.parse(made.expires_at) - Date.parse(made.created_at), 7 * DAY_MS);
  assert.deepEqual((await site.api("/matches?open=true")).items, []);
  assert.equal(await linkOn(host), `${host.url}/#/match/${id}`);
  await host.open("");
  await host.sees("Waiting for someone with the link", ".entry");

  // The link outlives its maker's name, and can be opened twice.
  await host.hide();
  await site.rename(ada, "Adele");
  const friend = await site.visitor(t);
  const again = await friend.secondTab();
  for (const tab of [friend, again]) await tab.open(`match/${id}`);
  await friend.sees("You are invited", ".status");
  await friend.sees("Adele invites you to play.");
  await friend.press(friend.page.getByRole("button", { name: /^Join as/ }));
  for (const tab of [friend, again]) await tab.sees("You have your seat, and no clock runs yet.");
  await host.sees("Yours to start", ".entry");
  assert.equal(await statusOf(id), "waiting");
  await host.show();
  await again.has('[data-status="active"]');
  assert.equal((await site.api("/matches?player=Adele")).items.length, 1);

  // Bo accepts, and is never on the site. Meanwhile that first clock is running.
  await host.open(`new/ultimate?against=friend&clock=5%2B3&opponent=Bo&id=${bo.id}`);
  await site.rename(bo, "Bob");
  await site.rename(cy, "Bo");
  await host.click("Start");
  const second = await host.matchId();
  await host.sees("Your invitation has gone to Bob.");
  await site.act(bo, `/matches/${second}/join`);
  await host.sees("you are in another timed match");
  await site.act(ada, `/matches/${id}/abort`);
  await host.sees("Bob has accepted, but is not here now.");
  assert.equal(await statusOf(second), "waiting");
  await host.click("Start now");
  await host.has('[data-status="active"]');

  // A seat that was taken while nobody looked, perhaps hours ago, is not enough.
  await site.act(ada, `/matches/${second}/abort`);
  await host.open("new/ultimate?against=friend&clock=1%2B1");
  await host.click("Start");
  const stale = await host.matchId();
  await host.hide();
  await friend.open(`match/${stale}`);
  await friend.press(friend.page.getByRole("button", { name: /^Join as/ }));
  await host.page.clock.setSystemTime(Date.now() + DAY_MS / 8);
  await host.show();
  await host.sees("has the site open, but may have stepped away");
  assert.equal(await statusOf(stale), "waiting");
  await host.click("Start now");
  await friend.has('[data-status="active"]');

  // A clock of days needs nobody to be there.
  await host.open("new/ultimate?against=friend&clock=7d&listed=on");
  await host.click("Start");
  const third = await host.matchId();
  await site.act(cy, "/matches", { game: "ultimate", opponent: "Adele" });
  await friend.open("watch");
  await friend.has(`.entry[href="#/match/${third}"]`);
  await friend.has(`.entry[href="#/match/${stale}"]`);
  await site.act(cy, `/matches/${third}/join`);
  await host.has('[data-status="active"]');
  await host.open("");
  const invitation = host.page.locator(".entry", { hasText: "You are invited" });
  assert.deepEqual((await invitation.locator("bdi").allTextContents()).sort(), ["Adele", "Bo"]);
  assert.equal(await host.control("How to play").count(), 2);
  await host.open("challenge/Adele?game=ultimate&clock=3%2B2");
  await host.sees("Nothing has that name or address.");
});

test("what is typed on the free board counts at once, however slow the network", async (t) => {
  const visitor = await site.visitor(t, {
    latencyMs: 150,
    permissions: ["clipboard-read", "clipboard-write"],
    expectFailedRequests: true,
  });
  const { page } = visitor;
  const moves = TEMPEST.moves.slice(0, 24).join();
  await visitor.open(`board/tempest?tiles=${TILES}&pionts=3&effects.veil=vale&moves=${moves}`);
  await visitor.sees("“pionts=3”, which this game does not take");
  await visitor.sees("“effects.veil=vale”");
  await unfold(visitor, "Options and layout");
  const points = page.getByLabel("Points to win");

  // On the way to 12, the game is over at 1 point. Its moves come back.
  await points.pressSequentially("1");
  await visitor.sees("The game is over. The board stops before it.");
  for (const key of ["2", "Tab", "1", "2", "0"]) await page.keyboard.press(key);
  await visitor.click("Copy");
  await visitor.sees("Link copied.");
  const copied = queryOf(await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual([copied.points, copied.max_quiet_plies, copied.moves], ["12", "120", moves]);

  await points.fill("70");
  await visitor.control("Play on from here").click();
  assert.equal(await page.getByRole("dialog").count(), 0);
  await page.keyboard.press("Backspace");
  await visitor.click("Play on from here");
  await page.getByLabel("A friend").check();
  await page.getByLabel("Clock").selectOption("3d");
  await visitor.agree("Start");
  const { options, ply, listed, clock } = await site.api(`/matches/${await visitor.matchId()}`);
  assert.deepEqual(
    [options.points, options.tiles, ply, listed, clock.per_move_ms],
    [7, TILES, 24, false, 3 * DAY_MS],
  );

  await visitor.open("new/ultimate?moves=e5,a1");
  await visitor.click("Start");
  await visitor.sees("Move 2, “a1” by O, is not allowed.");
  await visitor.open("new/ultimate?moves=e5,d4&side=x&clock=10%2B5");
  await visitor.click("Start");
  const first = await visitor.matchId();
  await visitor.play("b2");
  await visitor.reaches(4);
  await visitor.confirm("Give up and replay my move");
  await visitor.reaches(2);
  const next = await site.api(`/matches/${await visitor.matchId()}`);
  assert.notEqual(next.id, first);
  assert.deepEqual([next.clock.initial_ms, next.clock.increment_ms], [600_000, 5000]);
});

test("the free board takes a game in each form that the site writes, and loses nothing by a wrong one", async (t) => {
  const [x, o] = await Promise.all(["Di", "Ed"].map(site.player));
  const moves = TEMPEST.moves.slice(0, 9);
  const options = { tiles: TILES, points: 5, effects: { ellipsis: "blank" } };
  const id = await site.match(x, o, { game: "tempest", options }, moves);
  await site.act(o, `/matches/${id}/resign`);
  const textOf = async (path) => (await fetch(`${site.server.url}/v1${path}`)).text();
  const visitor = await site.visitor(t, { expectFailedRequests: true, ...PHONE });
  const box = visitor.page.getByLabel("The game, as text");
  async function paste(text) {
    if (!(await box.isVisible())) await unfold(visitor, "Paste a game");
    await box.fill(text);
    await visitor.click("Put it on the board");
  }

  await visitor.open("board/ultimate?moves=e5");
  for (const [text, refusal] of [
    ["1. e5 d4 2. i9", "Move 3, “i9” by X, is not allowed. You were sent to another board."],
    ["e5 <b>", "Move 2, “<b>”, cannot be read."],
    [moves.join(" "), "These are Tempest’s moves, without their layout."],
    ["https://example.org/#/match/nosuchmatch1", "this site does not have it"],
  ]) {
    await paste(text);
    await visitor.sees(refusal);
    assert.equal(await box.inputValue(), text);
    assert.equal(queryOf(visitor.page.url()).moves, "e5");
  }
  await visitor.isAccessible();

  for (const path of [
    "/export?player=Di",
    "/export?player=Di&format=csv&delimiter=semicolon",
    "/export?player=Di&format=csv&rows=moves",
    `/matches/${id}`,
    `/matches/${id}?format=text`,
  ]) {
    await paste(await textOf(path));
    await visitor.reaches(9);
    const query = queryOf(await linkOn(visitor));
    assert.deepEqual(
      [query.tiles, query.points, query["effects.ellipsis"], query.moves],
      [TILES.join(), "5", "blank", moves.join()],
      path,
    );
    await visitor.page.goBack();
    await visitor.reaches(1);
  }

  await visitor.page.goForward();
  await visitor.reaches(9);
  const list = await visitor.page.locator(".record").innerText();
  await visitor.confirm("Start again");
  await visitor.reaches(0);
  await paste(list);
  await visitor.sees("9 moves are on the board. The text has no layout");
  await visitor.reaches(9);
  await paste("6 5\n1 7\n3 3");
  await visitor.reaches(3);
  assert.equal(queryOf(await linkOn(visitor)).moves, ULTIMATE.moves.slice(0, 3).join());
});

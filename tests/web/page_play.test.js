// Playing on the page, as two people in two browsers would.
import assert from "node:assert/strict";
import { test } from "node:test";

import { TEMPEST, TILES, ULTIMATE } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";

const site = useSite();
const pair = () => Promise.all([site.player(), site.player()]);

const playedIn = async (id) => (await site.api(`/matches/${id}/moves`)).items.map((i) => i.move);
const attributes = (visitor, selector, name) =>
  visitor.page.$$eval(selector, (all, key) => all.map((one) => one.getAttribute(key)), name);

/** The tiles and pawns as they are drawn, in the shape of the API's state. */
function drawnTempest(visitor) {
  return visitor.page.evaluate(() => {
    const rows = [1, 2, 3].map((row) => ["a", "b", "c"].map((column) => column + row));
    const find = (kind, at) => document.querySelector(`.table .${kind}[data-at="${at}"]`);
    const name = (kind, at) => find(kind, at)?.className.match(`${kind}-(\\w+)`)[1] ?? ".";
    const score = (side) => document.querySelectorAll(`.seat-${side} .pips .won`).length;
    return {
      tiles: rows.flat().map((at) => name("tile", at)),
      effects: rows
        .flat()
        .map((at) => find("tile", at).querySelector(".sticker")?.dataset.effect ?? name("tile", at)),
      face_down: rows.flat().filter((at) => find("tile", at).querySelector(".down")),
      grid: rows.map((row) => row.map((at) => name("pawn", at)).join("")),
      score: { x: score("x"), o: score("o") },
      must_move: document.querySelector(".badge")?.parentElement.dataset.square ?? null,
    };
  });
}

test("two guests finish Ultimate by link, through a reload and a crash, and play again", async (t) => {
  const options = { expectFailedRequests: true };
  const [host, friend] = [await site.visitor(t, options), await site.visitor(t, options)];
  await host.open("");
  await host.click("Invite a friend");
  const id = await host.matchId();
  await friend.page.goto(await host.page.getByLabel("Link to share").inputValue());
  await friend.press(friend.page.getByRole("button", { name: /^Join as/ }));
  await host.has('.match[data-status="active"]');
  const hostBegins = (await host.page.locator(".seat-x .names small").count()) === 1;
  const [x, o] = hostBegins ? [host, friend] : [friend, host];

  for (const [ply, move] of ULTIMATE.moves.entries()) {
    const mover = ply % 2 ? o : x;
    await mover.reaches(ply);
    if (ply === 6) await mover.page.reload();
    if (ply === 11) await site.server.kill();
    await mover.play(move);
    if (ply !== 11) continue;
    await x.sees("Connection lost");
    await o.sees("Sending your move");
    await site.server.restart();
  }
  await x.sees("You won with three boards in a row");
  await o.sees("You lost");
  assert.deepEqual(await playedIn(id), ULTIMATE.moves);
  assert.equal((await attributes(o, ".small", "data-owner")).join(""), "o.oxxx...");
  assert.equal(await x.page.locator(".notice").count(), 0);

  await o.click("Rematch");
  await x.sees("wants a rematch");
  await x.click("Accept");
  await o.sees("Your turn");
  await o.sees("0 – 1", ".versus");
  await x.reaches(0);
  await x.sees("1 – 0", ".versus");
});

test("two players finish Tempest with all nine tiles, and see what the server holds", async (t) => {
  const players = await pair();
  const id = await site.match(...players, TEMPEST.settings);
  const [x, o] = [
    await site.visitor(t, { as: players[0] }),
    await site.visitor(t, { as: players[1] }),
  ];
  await Promise.all([x.open(`match/${id}`), o.open(`match/${id}`)]);
  const used = new Set();
  for (const [ply, move] of TEMPEST.moves.entries()) {
    const [mover, other] = ply % 2 ? [o, x] : [x, o];
    await mover.play(move);
    await other.reaches(ply + 1);
    assert.deepEqual(await drawnTempest(other), (await site.api(`/matches/${id}`)).state, move);
    const story = await other.page.locator(".story").textContent();
    const [, tile, effect] = story.match(/\((\w+)\)\.(.*)/);
    if (/^ (?!Score|The tile turned|No |Its effect)/.test(effect)) used.add(tile.toLowerCase());
  }
  await x.sees("You won at 9 points");
  assert.deepEqual(await playedIn(id), TEMPEST.moves);
  assert.deepEqual([...used].sort(), [...TILES].sort());
});

test("an effect is animated after the pawn lands, and pawns ride on their tiles", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, TEMPEST.settings, TEMPEST.moves.slice(0, 7));
  const watcher = await site.visitor(t, { reducedMotion: "no-preference" });
  await watcher.open(`match/${id}`);
  await watcher.has(".match[data-status]");
  await watcher.page.evaluate(() => {
    const pieces = [".pawn[data-at=b3]", ".tile-translation"];
    const [pawn, tile] = pieces.map((selector) => document.querySelector(selector));
    window.steps = new Set();
    const note = () =>
      window.steps.add(`${pawn.className.match(/pawn-\w/)} ${pawn.dataset.at} ${tile.dataset.at}`);
    new MutationObserver(note).observe(pawn.parentElement, { subtree: true, attributes: true });
  });
  const { state } = await site.move(o, id, "b3-a1:left");
  await watcher.has('.tile-translation[data-at="c1"]');
  assert.deepEqual(await drawnTempest(watcher), state);
  const steps = await watcher.page.evaluate(() => [...window.steps].slice(-2));
  assert.deepEqual(steps, ["pawn-o a1 a1", "pawn-o c1 c1"]);
});

test("one click starts a game against the computer, and the keyboard plays it", async (t) => {
  const guest = await site.visitor(t);
  const { keyboard } = guest.page;
  async function tabTo(selector) {
    for (let tabs = 0; !(await guest.page.locator(`${selector}:focus`).count()); tabs++) {
      assert.ok(tabs < 30, `Tab never reaches ${selector}`);
      await keyboard.press("Tab");
    }
  }
  await guest.open("");
  await tabTo(".ways .primary");
  await keyboard.press("Enter");
  await guest.sees("Your turn");
  await tabTo(".square");
  for (const key of ["ArrowRight", "ArrowDown", "ArrowRight"]) await keyboard.press(key);
  await guest.sees("c2 sends your opponent to the right board.");
  await keyboard.press("Enter");
  await guest.reaches(2);
  // The focus has followed to the board that the computer chose.
  await keyboard.press("Space");
  await guest.reaches(4);
  assert.equal((await playedIn(await guest.matchId()))[0], "c2");

  await guest.click("Hint");
  await guest.has('.square.hinted[aria-disabled="false"]');
  await guest.confirm("Resign");
  await guest.sees("You lost by resignation");
});

test("the keyboard makes a Tempest choice, and can take it back", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, TEMPEST.settings, TEMPEST.moves.slice(0, 7));
  const player = await site.visitor(t, { as: o, colorScheme: "dark" });
  const press = async (...keys) => {
    for (const key of keys) await player.page.keyboard.press(key);
  };
  await player.open(`match/${id}`);
  await player.sees("Fate names your pawn on b3");
  await player.square("a1").focus();
  await press("Enter");
  await player.sees("which way does the row shift?");
  await player.isAccessible();
  await press("Escape");
  await player.has('.pawn-o[data-at="b3"]');
  await press("Enter", "Tab", "Enter");
  await player.reaches(8);
  assert.equal((await playedIn(id)).at(-1), "b3-a1:right");
});

test("on a phone a tap previews and a second plays, even if the answer is lost", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, ULTIMATE.settings, ULTIMATE.moves.slice(0, 30));
  const phone = await site.visitor(t, { as: x, expectFailedRequests: true, ...PHONE });
  await phone.open(`match/${id}`);
  await phone.sees("Play in any open board.");
  assert.deepEqual(await attributes(phone, ".square.last", "data-square"), ["i1"]);
  await phone.square("f1").tap();
  await phone.sees("f1 lets your opponent play in any open board. Tap again");
  await phone.square("e5").tap();
  await phone.has(".small:nth-child(5).target");
  await phone.isAccessible();
  assert.equal((await playedIn(id)).length, 30);

  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await phone.page.route("**/moves", loseAnswer, { times: 1 });
  const retried = phone.page.waitForResponse((answer) => answer.url().endsWith("/moves"));
  await phone.square("e5").tap();
  assert.equal((await retried).status(), 200);

  await phone.page.context().setOffline(true);
  await phone.sees("Connection lost");
  await site.move(o, id, "f5");
  await phone.page.context().setOffline(false);
  await phone.reaches(32);
  assert.deepEqual(await playedIn(id), ULTIMATE.moves.slice(0, 32));
});

test("matchmaking pairs two guests, who agree on a draw", async (t) => {
  const [first, second] = [await site.visitor(t), await site.visitor(t)];
  for (const guest of [first, second]) {
    await guest.open("");
    await guest.click("Find an opponent");
    if (guest === first) await guest.sees("Looking for someone");
  }
  await first.click("Offer a draw");
  await second.click("Decline");
  await first.sees("The offer of a draw was declined.");
  await second.click("Offer a draw");
  await first.click("Accept");
  await second.sees("Draw by agreement");
});

test("a move that overtakes the first reading of its match is shown", async (t) => {
  const [ada, bob] = await pair();
  const id = await site.match(ada, bob, { game: "ultimate" });
  const visitor = await site.visitor(t, { as: bob, unbundled: true });
  await visitor.open("");
  await visitor.has(`a[href$="${id}"]`);
  let overtaken = false;
  await visitor.page.route(new RegExp(`/v1/matches/${id}\\??$`), async (route) => {
    if (overtaken) return route.continue();
    overtaken = true;
    const response = await route.fetch();
    await site.move(ada, id, "e5");
    await visitor.page.evaluate(async (wanted) => {
      const { myMatches } = await window.pageModule("core/matches.js");
      while (!myMatches.get(wanted).ply) await new Promise((done) => setTimeout(done, 20));
    }, id);
    await route.fulfill({ response });
  });
  await visitor.press(visitor.page.locator(`a[href$="${id}"]`).first());
  await visitor.reaches(1);
});

test("a team is invited, takes turns, and sees its clock run", async (t) => {
  const [mate, ...rivals] = await Promise.all([1, 2, 3].map(() => site.player()));
  const [captain, teammate] = [await site.visitor(t), await site.visitor(t, { as: mate })];
  await teammate.open("");
  await captain.open("new/ultimate");
  await captain.page.getByLabel("A team").check();
  await captain.page.getByLabel("X, first").check();
  await captain.page.getByLabel("Who moves").selectOption("Each in turn");
  await captain.page.getByLabel("Clock").selectOption("3+2");
  await captain.fill("Teammates", mate.name);
  await captain.isAccessible();
  await captain.click("Start");
  const id = await captain.matchId();
  await captain.isAccessible();
  await teammate.press(teammate.page.getByRole("link", { name: /You are invited/ }));
  await teammate.click("Accept");
  for (const { token } of rivals) await site.api(`/matches/${id}/join`, { token, body: {} });
  await captain.sees("have accepted, but are not here now");
  await captain.click("Start now");
  await captain.sees(/^3:[0-2]\d$/, ".seat-x .clock");
  await captain.sees("3:30", ".seat-o .clock");
  await captain.play("e5");
  await captain.reaches(1);
  await site.move(rivals[0], id, "d4");
  await teammate.sees("Your turn");
  await captain.sees(`${mate.name.replace("guest-", "Guest #")} to move`);
});

test("hidden tabs share one stream, so that a seventh tab still plays", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, ULTIMATE.settings);
  const player = await site.visitor(t, { as: x });
  for (let tabs = 0; tabs < 6; tabs++) {
    const tab = await player.secondTab();
    const streaming = tab.page.waitForResponse(/\/events/);
    await tab.open("watch");
    await streaming;
    await tab.hide();
  }
  await player.open(`match/${id}`);
  await player.play("e5");
  await player.reaches(1);
});

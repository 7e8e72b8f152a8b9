// The page spends none of a player's clock, and a phone shows what they need of a match.
import assert from "node:assert/strict";
import { test } from "node:test";

import { TEMPEST, ULTIMATE } from "./page/games.js";
import { useSite } from "./page/site.js";
import { until } from "./support/until.js";

const site = useSite();
const pair = () => Promise.all([site.player(), site.player()]);
const DAY_MS = 86_400_000;
const playedIn = async (id) => (await site.api(`/matches/${id}/moves`)).items.map((i) => i.move);

/** None of the page's timers goes off unless the test moves its clock, however slow the machine is. */
async function visitorOutOfTime(t, options) {
  const visitor = await site.visitor(t, { expectFailedRequests: true, ...options });
  await visitor.page.clock.pauseAt(Date.now() + 600_000);
  return visitor;
}

async function openAndFollow(visitor, route) {
  const streaming = visitor.page.waitForResponse(/\/me\/events/);
  await visitor.open(route);
  await streaming;
}

test("a move is taken while animations never end, and no press is misread", async (t) => {
  const [x, o] = await pair();
  const start = (clock) =>
    site.match(x, o, { ...TEMPEST.settings, clock }, TEMPEST.moves.slice(0, 6));
  await start({ per_move_ms: 7 * DAY_MS });
  const id = await start({ per_move_ms: 3 * DAY_MS });
  const quickId = await start({ initial_ms: 600_000 });
  const player = await visitorOutOfTime(t, { as: x, reducedMotion: "no-preference" });
  const { page } = player;
  const count = (selector) => page.locator(selector).count();
  async function tap(...squares) {
    for (const square of squares) await player.square(square).click({ force: true });
  }
  /** Answers the player's move, whose effect is then still to be shown. */
  async function reply(ply, move) {
    await player.reaches(ply);
    const { legal_moves } = await site.api(`/matches/${id}`);
    await site.move(o, id, move ?? legal_moves[0]);
    await player.reaches(ply + 1);
    assert.equal(await count(".board.behind"), 1);
  }
  await openAndFollow(player, `match/${id}`);
  await player.sees(/^2d\s23h$/, ".seat-x .clock");
  await player.sees(/^3d$/, ".seat-o .clock");

  await player.play("a2-c2:b3");
  await reply(7, "b3-a1:left");
  // A pawn of the player's has come to b1, where they still see the neutral one.
  await tap("b1");
  assert.deepEqual([await count(".behind"), await count('[aria-pressed="true"]')], [0, 0]);
  await player.play("b1-a2:a1");
  await reply(9, "c1-b3:b1");
  // The one on c2 is where they see it, so the press that ends the animation also picks it.
  await tap("c2", "c1");
  await player.click("Shift left");
  await reply(11, "b3-c2:a2");
  // Fate has named a pawn, which one press would move. Not even a double tap does.
  await tap("b2", "b2");
  assert.equal(await count('[aria-pressed="true"]'), 0);
  await player.play("a2-b2");
  await reply(13);
  await page.keyboard.press("a");
  assert.equal(await count(".behind"), 0);
  const mine = (await playedIn(id)).filter((_, ply) => ply >= 6 && ply % 2 === 0);
  assert.deepEqual(mine, ["a2-c2:b3", "b1-a2:a1", "c2-c1:left", "a2-b2"]);

  // The next game is the one that is due soonest, and it is played though no reading is answered.
  await page.route("**/v1/**", (route) => route.request().method() === "GET" || route.fallback());
  await player.click("Next game 2 games are waiting for your move");
  await player.sees("10 min", ".match-title");
  await player.play("a2-c2:b3");
  await player.has(".next-game.primary");
  await site.move(o, quickId, "b3-a1:left");
  // With a short clock running, the pieces go straight to where they are to be played from.
  await player.has('.brisk .pawn-x[data-at="b1"]');
  await tap("b1", "a2", "a1");
  await until(async () => (await playedIn(quickId)).at(-1) === "b1-a2:a1");
});

test("six dead connections hold up a move for 3 s at most, with a clock or without", async (t) => {
  const [x, o] = await pair();
  const { settings, moves } = ULTIMATE;
  const player = await visitorOutOfTime(t, { as: o, latencyMs: 20 });
  const { page, network } = player;
  async function freezeAll() {
    await page.evaluate(() => {
      const use = () => fetch("/web/icon.svg", { cache: "no-store" }).then((it) => it.text());
      return Promise.all(Array.from({ length: 12 }, use));
    });
    network.freeze();
  }
  for (const clock of [undefined, { initial_ms: 600_000 }]) {
    const id = await site.match(x, o, { ...settings, clock });
    await page.goto("about:blank");
    await openAndFollow(player, `match/${id}`);
    await player.reaches(0);
    await freezeAll();
    await site.move(x, id, moves[0]);
    await page.clock.runFor(3000);
    await player.reaches(1);
    if (!clock) continue;
    await freezeAll();
    await player.play(moves[1]);
    await page.clock.runFor(2250);
    await player.reaches(2);
    assert.deepEqual(await playedIn(id), moves.slice(0, 2));
  }
});

/** Runs in each new page. */
function noteStreams() {
  window.streams = [];
  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      window.streams.push(this);
    }
  };
}

test("over plain http, tabs share one stream, and a hidden one is paired in a ladder", async (t) => {
  const [pupil, rival] = await pair();
  const first = await site.visitor(t, { as: pupil, plainHttp: true });
  await first.page.context().addInitScript(noteStreams);
  await first.page.clock.install();
  const tabs = [first, await first.secondTab(), await first.secondTab()];
  const streamsOf = ({ page }) =>
    page.evaluate(() =>
      window.streams
        .filter(({ readyState }) => readyState !== EventSource.CLOSED)
        .map(({ url, readyState }) => (url.includes("hidden=true") ? "hidden" : "looking") + readyState)
        .join(),
    );
  /** Waits until that is the one stream of all the tabs, and is open. Gives its tab. */
  async function holderOf(kind) {
    let streams = [];
    await until(async () => {
      streams = await Promise.all(tabs.map(streamsOf));
      return streams.join("") === `${kind}1`;
    });
    return tabs[streams.findIndex(Boolean)];
  }
  async function close(tab) {
    tabs.splice(tabs.indexOf(tab), 1);
    await tab.page.goto("about:blank");
  }
  for (const tab of tabs) await tab.open("rules");
  assert.equal(await first.page.evaluate(() => "locks" in navigator), false);
  await (await holderOf("looking")).hide();
  await holderOf("looking");
  for (const tab of tabs) await tab.hide();
  await holderOf("hidden");

  const ends_at = new Date(Date.now() + 3_600_000).toISOString();
  const ladder = await site.tournament(rival, { format: "ladder", ends_at }, [pupil, rival]);
  await site.act(rival, `/tournaments/${ladder}/start`);
  const presence = new AbortController();
  t.after(() => presence.abort());
  const headers = { Authorization: `Bearer ${rival.token}` };
  const stream = await fetch(`${site.server.url}/v1/me/events`, { headers, signal: presence.signal });
  stream.text().catch(() => undefined);
  const game = await site.gameIn(ladder, [pupil, rival]);
  for (const tab of tabs) await tab.has(`.notice a[href$="${game.id}"]`);

  await close(await holderOf("hidden"));
  // One that crashes says no goodbye.
  const crashing = await holderOf("hidden");
  await crashing.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  await close(crashing);
  await tabs[0].page.clock.fastForward(15_000);
  await (await holderOf("hidden")).show();
  await holderOf("looking");
});

test("a phone shows the board, an offer and the latest move, and takes only a press that was aimed", async (t) => {
  const [x, o] = await pair();
  const { settings, moves } = ULTIMATE;
  const id = await site.match(x, o, { ...settings, clock: { initial_ms: 600_000 } }, moves.slice(0, 29));
  const viewport = { width: 360, height: 640 };
  const phone = await site.visitor(t, { as: x, viewport, hasTouch: true, locale: "fr-FR" });
  const { page } = phone;
  const box = (selector) => page.locator(selector).boundingBox();
  await openAndFollow(phone, `match/${id}`);
  await phone.reaches(29);

  // The button goes down before the reply has come, and up on a square that it has made legal.
  await phone.square(moves[32]).hover();
  await page.mouse.down();
  await site.move(o, id, moves[29]);
  await phone.reaches(30);
  await page.mouse.up();
  await site.act(o, `/matches/${id}/draw`, { action: "offer" });
  await phone.isInView(".offer");
  const [board, offer] = [await box(".board"), await box(".offer")];
  assert.ok(board.y + board.height <= offer.y, JSON.stringify({ board, offer }));
  await phone.play(moves[30]);
  await phone.reaches(31);
  assert.deepEqual(await playedIn(id), moves.slice(0, 31));

  await site.act(o, `/matches/${id}/resign`);
  await page.locator(".moves button").nth(3).tap();
  await phone.reaches(4);
  await until(async () => (await box(".board")).y >= -1);
  await phone.isInView(".board");

  await page.setViewportSize({ width: 390, height: 720 });
  const opening = TEMPEST.moves.slice(0, 10);
  const body = { ...TEMPEST.settings, opening, side: "x", computer: 1 };
  await phone.open(`match/${(await site.act(x, "/matches", body)).id}`);
  await phone.reaches(10);
  await phone.play(TEMPEST.moves[10]);
  await phone.reaches(12);
  await phone.sees(/^O /, ".story");
  for (const part of [".seats", ".board", ".story"]) await phone.isInView(part);
});

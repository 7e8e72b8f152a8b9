// The page offers only what the server will take, says why when it does not, and explains its tables.
import assert from "node:assert/strict";
import { test } from "node:test";

import { adminToken, chooseFile, enter, teacher, unfold } from "./page/classes.js";
import { ULTIMATE } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";
import { until } from "./support/until.js";

const site = useSite({ adminToken, flags: ["--registration", "closed", "--admin-token", adminToken] });

const players = (...names) => Promise.all(names.map((name) => site.player(name)));
const inMs = (ms) => new Date(Date.now() + ms).toISOString();
const texts = (visitor, selector) => visitor.page.locator(selector).allInnerTexts();

/** Within the open page, and once the screen shows `text`. */
async function visit(visitor, route, text) {
  await visitor.open(route);
  await visitor.sees(text);
}

async function win(tournament, entrants) {
  const game = await site.gameIn(tournament, entrants);
  await site.move(game.x, game.id, "e5");
  await site.move(game.o, game.id, "d4");
  await site.act(game.o, `/matches/${game.id}/resign`);
  return game;
}

test("a reason alone corrects nothing, and a result that stands offers no form", async (t) => {
  const [organiser, ...entrants] = await players("Olga", "Ann", "Ben", "Col");
  const cup = await site.tournament(organiser, { round_delay_ms: 0 }, entrants);
  await site.act(organiser, `/tournaments/${cup}/start`);
  await site.act(organiser, `/tournaments/${cup}/pause`);
  const { id, o } = await win(cup, entrants);
  const desk = await site.visitor(t, { as: organiser, latencyMs: 30, ...PHONE });
  await visit(desk, `match/${id}`, "Paused.");
  await unfold(desk, "Correct the result");
  await desk.fill("Reason", "A slip of the finger");
  // Somebody else's correction must not be undone by a form that was opened before it.
  await site.act(organiser, `/matches/${id}/correct`, { winner: null });
  await desk.click("Save");
  await desk.sees("Choose the result that is to count.");
  assert.equal((await site.api(`/matches/${id}`)).final_winner, null);
  await desk.page.getByText(`Win for ${o.name}`).click();
  await desk.click("Save");
  await desk.sees(`The result is now: ${o.name} won.`);
  await desk.sees("A slip of the finger", ".status");

  await site.act(organiser, `/tournaments/${cup}/resume`);
  await desk.sees("this result can no longer be corrected");
  await desk.lacks(desk.page.getByText("Correct the result"));
  await visit(desk, `tournament/${cup}`, "Game 1 (corrected)");
  await visit(desk, `player/${o.name}`, "A slip of the finger");
});

test("an entrant is told why they cannot join, of a bye, and when the next round is", async (t) => {
  const [organiser, eve, ...others] = await players("Omar", "Eve", "Fay", "Gus");
  const settings = { format: "swiss", rounds: 3, round_delay_ms: 600_000 };
  const cup = await site.tournament(organiser, settings, [eve, ...others]);
  const rule = (action, more) =>
    site.act(organiser, `/tournaments/${cup}/${action}`, { player: eve.name, ...more });
  await rule("withdraw", { disqualify: true });
  const visitor = await site.visitor(t, { as: eve, plainHttp: true, ...PHONE });
  await visit(visitor, `tournament/${cup}`, "You have been disqualified");
  assert.equal(await visitor.control("Join").count(), 0);
  await rule("reinstate");
  await visitor.click("Join");
  await visitor.sees("You are entered.");
  await site.act(organiser, `/tournaments/${cup}/start`);
  await visitor.sees("You have a bye in this round: no opponent, and 1 point.");
  const { id } = await win(cup, others);
  await visit(visitor, `match/${id}`, /The next round starts in (10:00|9:\d\d)\./);

  // Whoever stays on their finished game is called to no other, if they have a bye.
  const robin = await site.tournament(organiser, { format: "round_robin" }, [...others, eve]);
  await site.act(organiser, `/tournaments/${robin}/start`);
  await visit(visitor, `match/${(await site.gameIn(robin, [eve, ...others])).id}`, "Ultimate");
  await win(robin, [eve, ...others]);
  await visitor.sees("You have a bye in round 2.");

  const empty = await site.tournament(organiser, { starts_at: inMs(3_600_000) }, [eve]);
  await visit(visitor, `tournament/${empty}`, "Without two entrants by then, it is cancelled.");
  const body = { starts_at: inMs(1000) };
  await site.api(`/tournaments/${empty}`, { token: organiser.token, method: "PATCH", body });
  await visitor.sees("It had fewer than two entrants when it was due to start.");
});

test("a class list is refused beforehand, comes from one source, and outlasts a cancellation", async (t) => {
  const organiser = await site.player("Tess");
  const cup = await site.tournament(organiser, {});
  const desk = await site.visitor(t, { as: organiser });
  await visit(desk, `tournament/${cup}`, "You can start it once it has two entrants.");
  await unfold(desk, "Class list");
  await desk.sees("only some accounts may enter a class");
  await desk.lacks(desk.control("See what will be made"));
  await desk.lacks(desk.control("Erase the list’s names and numbers"));
  await site.api("/players/Tess", { token: adminToken, method: "PATCH", body: { may_enrol: true } });
  await desk.page.reload();
  await unfold(desk, "Class list");

  await chooseFile(desk, "A file from", "Name\nFrom File\n");
  await desk.fill("Or paste", "Name\nFrom Cells");
  await desk.sees("The pasted cells take the place of “class.csv”.");
  assert.equal(await desk.page.getByLabel("A file from").inputValue(), "");
  await desk.click("See what will be made");
  await desk.sees("From Cells", ".class-review");
  await chooseFile(desk, "A file from", "Name\nFrom File\n");
  await desk.sees("“class.csv” takes the place of the pasted cells.");
  await desk.lacks(desk.page.locator(".class-review"));
  await desk.click("See what will be made");
  await desk.sees("From File", ".class-review");
  await desk.has('.class-review .primary[aria-disabled="false"]');
  await enter(desk, await desk.page.locator(".class-review .primary").innerText());

  await desk.confirm("Cancel the tournament");
  await desk.sees("An organiser called it off.");
  await desk.confirm("Erase the list’s names and numbers");
  await desk.sees("names and numbers are erased");
  assert.deepEqual((await site.api(`/tournaments/${cup}/roster`, organiser)).items, []);
});

test("a ladder shows what it is sorted by and all its games, and a closed one takes nobody", async (t) => {
  const [organiser, outsider, ...entrants] = await players("Lars", "Out", "Hal", "Ida");
  const settings = { format: "ladder", ends_at: inMs(3_600_000), round_delay_ms: 0 };
  const ladder = await site.tournament(organiser, settings, entrants);
  const presence = new AbortController();
  t.after(() => presence.abort());
  for (const { token } of entrants) {
    const headers = { Authorization: `Bearer ${token}` };
    const stream = await fetch(`${site.server.url}/v1/me/events`, { headers, signal: presence.signal });
    stream.body.pipeTo(new WritableStream()).catch(() => undefined);
  }
  await site.act(organiser, `/tournaments/${ladder}/start`);
  const games = 22;
  for (let game = 1; game < games; game++) await win(ladder, entrants);
  await site.gameIn(ladder, entrants);
  const visitor = await site.visitor(t, { as: outsider });
  await visit(visitor, `tournament/${ladder}`, "The score is the rating less its margin");
  await visitor.control("Join").waitFor();
  const [score, rating] = await texts(visitor, ".ranked tr:first-child td:nth-child(n + 3)");
  const [middle, margin] = rating.split("±").map(Number);
  assert.equal(Number(score), middle - margin);
  assert.equal(await visitor.page.locator(".pairing").count(), 20);
  await visitor.click("Earlier games");
  await visitor.lacks(visitor.control("Earlier games"));
  assert.equal(await visitor.page.locator(".pairing").count(), games);

  const body = { ends_at: "now" };
  await site.api(`/tournaments/${ladder}`, { token: organiser.token, method: "PATCH", body });
  await visitor.sees("It ends with the games under way.");
  await visitor.sees("Closed", ".status");
  await visitor.lacks(visitor.control("Join"));
});

test("the leaderboard explains its order, and a profile agrees with it", async (t) => {
  const [jo, kim, lucky, unlucky] = await players("Jo", "Kim", "Lucky", "Unlucky");
  async function beat(winner, loser) {
    const rated = { game: "ultimate", rated: true };
    const id = await site.match(winner, loser, rated, ULTIMATE.moves.slice(0, 12));
    await site.act(loser, `/matches/${id}/resign`);
  }
  for (let game = 0; game < 16; game++) await (game % 2 ? beat(jo, kim) : beat(kim, jo));
  await beat(lucky, unlucky);
  const visitor = await site.visitor(t, PHONE);
  await visit(visitor, "leaderboard/ultimate", "Lucky");
  const rows = await texts(visitor, "tbody tr");
  assert.match(rows[2], /Provisional ratings, which rank below/);
  assert.match(rows[3], /^3\s+Lucky\s+1662\?/);
  await visitor.click("Lucky");
  await visitor.sees("3 of 4");
  await visitor.sees("From 1500 to 1662, in 1 rated match");
  assert.deepEqual(await texts(visitor, ".ratings span"), ["1700", "1650", "1600", "1550", "1500", "1450"]);
  await visitor.sees(String(new Date().getFullYear()), ".dates");
  const invitation = await visitor.control("Challenge: Tempest").getAttribute("href");
  assert.equal(invitation, `#/new/tempest?against=friend&opponent=Lucky&id=${lucky.id}`);
  await visitor.isAccessible();

  await visitor.page.locator("footer button").last().click();
  await visitor.page.goto(`${visitor.url}/docs`);
  await visitor.sees("Replace k3Jd9xQ2mB with the match's id.", "#playMove");
  assert.doesNotMatch(await visitor.page.locator("#createMatch .curl").innerText(), /clock/);
  const paper = await visitor.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(paper, "rgb(25, 28, 36)");
});

/** Runs in the page. Gives the narrowest board's share of the screen's height, and what is cut off. */
function measureProjector() {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((one) => one.getBoundingClientRect());
  const [table] = boxes(".projector > .card");
  return {
    share: Math.min(...boxes(".picture").map(({ width }) => width)) / innerHeight,
    cutOff: [
      ...boxes(".boards .card, .projector > .card").filter(({ bottom }) => bottom > innerHeight),
      ...boxes(".ranked tr, .ranked + small").filter(({ bottom }) => bottom > table.bottom),
    ].length,
  };
}

test("a projector is filled by its boards, and cuts nothing off under a long title", async (t) => {
  const organiser = await teacher(site, "Paula");
  const names = Array.from({ length: 12 }, (_, index) => `Maximiliane Featherstonehaugh ${index}`);
  const entrants = await players(...names);
  const name = "The grand inter-school championship of the northern district, ".repeat(2).slice(0, 100);
  const settings = { name, format: "swiss", rounds: 2, first_move_ms: 600_000 };
  const cup = await site.tournament(organiser, settings, entrants);
  await site.act(organiser, `/tournaments/${cup}/start`);
  const room = await site.visitor(t);
  await room.open(`tournament/${cup}/screen`);
  const { items: games } = await site.api(`/matches?tournament=${cup}`);
  for (const [count, leastShare] of [[6, 0.22], [3, 0.28], [2, 0.39], [1, 0.65]]) {
    for (const { id } of games.splice(count))
      await site.act(organiser, `/matches/${id}/adjudicate`, { winner: "x" });
    await room.has(`.boards li:nth-child(${count}):last-child`);
    for (const viewport of [{ width: 1024, height: 768 }, { width: 1280, height: 720 }]) {
      await room.page.setViewportSize(viewport);
      await until(async () => (await room.page.evaluate(measureProjector)).cutOff === 0);
      const { share } = await room.page.evaluate(measureProjector);
      assert.ok(share >= leastShare, `${count} boards at ${viewport.width}: ${share}`);
    }
  }
});

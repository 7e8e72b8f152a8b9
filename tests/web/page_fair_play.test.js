// Whom one meets, and what leaving a game costs.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useSite } from "./page/site.js";

const site = useSite();
const players = (count) => Promise.all(Array.from({ length: count }, () => site.player()));
const RATED = { game: "ultimate", rated: true };

test("rated matchmaking meets a bot only by choice, and remembers the choice", async (t) => {
  const bot = await site.api("/players", { body: { name: "Deep Thought", bot: true } });
  const seek = await site.act(bot, "/matchmaking", RATED);
  const visitor = await site.visitor(t, PHONE);
  await visitor.open("watch");
  await visitor.sees("Bot", `[href="#/match/${seek.id}"] .bot`);
  const choice = visitor.page.getByLabel("Pair me with bots too");
  async function fillIn() {
    await visitor.open("new/ultimate");
    await visitor.page.getByText("Anyone", { exact: true }).click();
    assert.equal(await choice.isVisible(), false);
    await visitor.page.getByLabel("Rated:").check();
  }
  await fillIn();
  assert.equal(await choice.isChecked(), false);
  await visitor.isAccessible();
  await visitor.click("Start");
  await visitor.sees("Looking for someone");
  await visitor.click("Cancel");
  await visitor.sees("Match called off");

  await fillIn();
  await choice.check();
  await visitor.page.reload();
  await fillIn();
  assert.equal(await choice.isChecked(), true);
  await site.api(`/matches/${seek.id}`);
  await visitor.click("Start");
  assert.equal(await visitor.matchId(), seek.id);
  await visitor.sees("Bot", ".seats .bot");
});

test("a profile and its download can leave out the computer, and watching does", async (t) => {
  const [ada, bob] = await players(2);
  const real = await site.match(ada, bob, { game: "ultimate" });
  const practice = await site.act(ada, "/matches", { game: "ultimate", computer: 1, side: "x" });
  for (const id of [real, practice.id]) await site.act(ada, `/matches/${id}/resign`);
  const visitor = await site.visitor(t);
  const entry = (id) => visitor.page.locator(`.entry[href="#/match/${id}"]`);
  await visitor.open(`player/${ada.name}`);
  await entry(practice.id).waitFor();
  await visitor.page.getByLabel("Leave out matches against the computer").check();
  await visitor.lacks(entry(practice.id));
  assert.equal(await entry(real).count(), 1);
  const href = await visitor.control("Games as CSV").getAttribute("href");
  const file = await (await fetch(site.server.url + href)).text();
  assert.deepEqual([file.includes(real), file.includes(practice.id)], [true, false]);
  await visitor.open("watch");
  await visitor.sees("Just finished");
  assert.deepEqual([await entry(real).count(), await entry(practice.id).count()], [1, 0]);
});

test("whoever challenges somebody they have blocked is told why not", async (t) => {
  const [ada, bob] = await players(2);
  await site.api(`/me/blocks/${bob.name}`, { token: ada.token, method: "PUT" });
  const visitor = await site.visitor(t, { as: ada, expectFailedRequests: true });
  await visitor.open(`player/${bob.name}`);
  await visitor.sees("so you cannot challenge them");
  assert.equal(await visitor.page.getByRole("link", { name: /Challenge/ }).count(), 0);
  await visitor.open("new/ultimate");
  await visitor.page.getByText("A friend").click();
  await visitor.fill("Your friend’s name", bob.name);
  await visitor.click("Start");
  await visitor.sees("You have blocked that player.", ".problem");
});

test("withdrawing warns of a rated loss, and so quick a win gains nothing", async (t) => {
  const [organiser, ...entrants] = await players(3);
  const cup = await site.tournament(organiser, { rated: true }, entrants);
  await site.act(organiser, `/tournaments/${cup}/start`);
  const { id, x, o } = await site.gameIn(cup, entrants);
  await site.move(x, id, "e5");
  await site.move(o, id, "d4");
  const leaver = await site.visitor(t, { as: x });
  await leaver.open(`tournament/${cup}`);
  await leaver.sees("Play your game");
  await leaver.click("Withdraw");
  await leaver.sees("it counts as a rated loss", "dialog");
  await leaver.agree("Withdraw");
  await leaver.sees("Finished");
  await leaver.open(`match/${id}`);
  await leaver.sees("You lost");
  await leaver.sees(/-\d+/, ".seat-x .change");
  await leaver.sees("The win adds nothing to a rating");
});

test("a ladder's missed game counts for nobody, and the absentee rests until they say so", async (t) => {
  const [organiser, ...entrants] = await players(3);
  const ends_at = new Date(Date.now() + 3_600_000).toISOString();
  const settings = { format: "ladder", ends_at, first_move_ms: 8000, round_delay_ms: 600_000 };
  const ladder = await site.tournament(organiser, settings, entrants);
  const screens = new Map();
  for (const entrant of entrants) {
    screens.set(entrant, await site.visitor(t, { as: entrant }));
    await screens.get(entrant).open(`tournament/${ladder}`);
  }
  await site.act(organiser, `/tournaments/${ladder}/start`);
  const { id, x, o } = await site.gameIn(ladder, entrants);
  const [present, absent] = [screens.get(x), screens.get(o)];
  await site.move(x, id, "e5");
  await absent.sees("You missed a game");
  await absent.sees("Called off: it counts for nobody.", ".pairing");
  assert.doesNotMatch(await absent.page.locator(".pairing > b").innerText(), /\d/);
  await present.sees("(resting)");
  await present.sees("You are entered.");
  await absent.click("I am back");
  await absent.sees("You are entered.");
  await present.open(`match/${id}`);
  await present.sees("as a player did not come", ".status");
});

test("a disqualification is lifted, which enters nobody", async (t) => {
  const [organiser, ...entrants] = await players(4);
  const cup = await site.tournament(organiser, { format: "swiss", rounds: 3 }, entrants);
  await site.act(organiser, `/tournaments/${cup}/start`);
  const [wronged] = entrants;
  const ruling = { player: wronged.name, disqualify: true };
  await site.act(organiser, `/tournaments/${cup}/withdraw`, ruling);
  const desk = await site.visitor(t, { as: organiser });
  const pupil = await site.visitor(t, { as: wronged });
  for (const screen of [desk, pupil]) await screen.open(`tournament/${cup}`);
  await pupil.sees("You have been disqualified");
  assert.equal(await pupil.control("Join").count(), 0);
  await desk.page.getByText("Entrants, name and dates").click();
  await desk.page.getByLabel("Who is disqualified").selectOption(wronged.id);
  await desk.confirm("Lift the disqualification");
  await desk.sees("(withdrawn)");
  await pupil.sees("Join");
});

test("a disqualification from before the start is lifted by name", async (t) => {
  const [organiser, wronged] = await players(2);
  const cup = await site.tournament(organiser, {}, [wronged]);
  const ruling = { player: wronged.name, disqualify: true };
  await site.act(organiser, `/tournaments/${cup}/withdraw`, ruling);
  const desk = await site.visitor(t, { as: organiser, ...PHONE });
  await desk.open(`tournament/${cup}`);
  await desk.page.getByText("Entrants, name and dates").click();
  await desk.fill("disqualified before the start", wronged.name);
  await desk.click("Let them join again");
  await desk.sees("is no longer disqualified");
  await desk.isAccessible();
  assert.deepEqual((await site.api(`/tournaments/${cup}`)).entrants, []);
  assert.deepEqual((await site.act(wronged, `/tournaments/${cup}/join`)).entrants, [wronged.name]);
});

test("the form leaves a tournament's defaults to the server, and an early start is asked about", async (t) => {
  const [organiser] = await players(1);
  const desk = await site.visitor(t, { as: organiser });
  async function create(fillIn) {
    await desk.open("new-tournament");
    await desk.fill("Tournament’s name", "Slow cup");
    await desk.page.getByLabel("Clock").selectOption("1d");
    await fillIn();
    await desk.click("Create");
    await desk.sees("Open for entries");
    const event = await site.api(`/tournaments/${desk.page.url().split("/").at(-1)}`);
    return [event.first_move_ms, event.round_delay_ms, event.defaults];
  }
  const typed = await create(async () => {
    await desk.page.getByText("More settings").click();
    await desk.fill("Seconds allowed for a first move", "120");
    await desk.fill("Seconds between rounds", "0");
  });
  assert.deepEqual(typed, [120_000, 0, []]);
  const soon = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16);
  const untouched = await create(() => desk.fill("Starts by itself", soon));
  assert.deepEqual(untouched, [86_400_000, 10_000, ["first_move_ms"]]);
  const path = `/tournaments/${desk.page.url().split("/").at(-1)}/join`;
  for (const entrant of await players(2)) await site.act(entrant, path);
  await desk.click("Start the tournament");
  await desk.sees("It was announced for", "dialog");
});

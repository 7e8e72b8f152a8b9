// Running a tournament from the page: with others, in stages, and again.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { PHONE, useSite } from "./page/site.js";
import { until } from "./support/until.js";

const site = useSite();
const MARKUP = `<img src=x onerror=alert(1)> & "Co"`;
const FRENCH = { locale: "fr-FR" };
const HOUR_MS = 3_600_000;

const players = (...names) => Promise.all(names.map(site.player));
const read = (id) => site.api(`/tournaments/${id}`);
const change = ({ token }, id, body) =>
  site.api(`/tournaments/${id}`, { token, method: "PATCH", body });
const inHours = (hours) => new Date(Date.now() + hours * HOUR_MS).toISOString();
const unfold = (visitor, title) => visitor.press(visitor.page.locator("summary", { hasText: title }));

async function visit(t, player, route, options) {
  const visitor = await site.visitor(t, { as: player, ...options });
  await visitor.open(route);
  return visitor;
}

async function swapNames(one, other) {
  await site.rename(one, "In between");
  await site.rename(other, one.name);
  await site.rename(one, other.name);
  [one.name, other.name] = [other.name, one.name];
}

async function created(visitor, label = "Create") {
  await visitor.click(label);
  await visitor.page.waitForURL(/#\/tournament\//);
  return read(visitor.page.url().split("/").at(-1));
}

async function downloaded(visitor, name) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.click(name)]);
  return readFile(await file.path(), "utf8");
}

/** Decides the games of a round. The earlier of two `entrants` wins, unless all are `drawn`. */
async function decideRound(organiser, id, entrants, drawn = false) {
  const { round } = await read(id);
  const place = ([playerId]) => entrants.findIndex((entrant) => entrant.id === playerId);
  const { items } = await site.api(`/matches?tournament=${id}&status=active`);
  for (const { id: game, player_ids: ids } of items) {
    const winner = drawn ? null : place(ids.x) < place(ids.o) ? "x" : "o";
    await site.act(organiser, `/matches/${game}/adjudicate`, { winner });
  }
  await until(() => read(id).then((now) => now.round > round || now.status === "finished"));
}

async function finishedGroup(organiser, name, entrants, drawn) {
  const id = await site.tournament(organiser, { name, format: "round_robin" }, entrants);
  await site.act(organiser, `/tournaments/${id}/start`);
  while ((await read(id)).status !== "finished") await decideRound(organiser, id, entrants, drawn);
  return id;
}

test("co-organisers are added and removed as people, and lose all when they go", async (t) => {
  const [host, aide, other, stranger] = await players("Host", "O'Aide", "Other", "Stranger");
  const desk = await visit(t, host, "new-tournament", { expectFailedRequests: true });
  await desk.fill("Tournament’s name", MARKUP);
  await unfold(desk, "More settings");
  await desk.fill("Co-organisers", "O'Aide, Nobody");
  await desk.click("Create");
  await desk.sees("Check “Nobody”. Co-organisers must be");
  await desk.fill("Co-organisers", "O'Aide");
  const { id } = await created(desk);
  await site.act(host, `/tournaments/${id}/roster`, { rows: [{ name: MARKUP, id: "secret" }] });
  await unfold(desk, "Co-organisers");
  await desk.fill("Co-organiser’s name", "Other");
  await desk.click("Add a co-organiser");
  await desk.control("Remove Other").waitFor();

  await swapNames(aide, stranger);
  const second = await visit(t, aide, "tournaments", PHONE);
  await second.sees(MARKUP, "section:has(h2:text('Yours'))");
  await second.open(`tournament/${id}`);
  await second.sees("You are a co-organiser");
  await second.sees(`${MARKUP} · secret`, ".ranked");
  await unfold(second, "Co-organisers");
  assert.equal(await second.control("Add a co-organiser").count(), 0);
  await second.isAccessible();
  const onlooker = await visit(t, stranger, `tournament/${id}`);
  await onlooker.sees(/Organised by Host, (Stranger, and Other|Other, and Stranger)/);
  assert.equal(await onlooker.page.getByText("Start the tournament").count(), 0);

  await second.click("Cancel the tournament");
  await desk.click("Remove Stranger");
  await swapNames(aide, other);
  await desk.agree("Remove");
  await second.sees("You no longer run this tournament.");
  await second.sees("Standings");
  assert.doesNotMatch(await second.page.content(), /secret|Start the tournament|<dialog/);
  assert.deepEqual((await read(id)).organiser_ids, [other.id]);

  await site.act(host, `/tournaments/${id}/cancel`);
  await desk.fill("Co-organiser’s name", stranger.name);
  await desk.click("Add a co-organiser");
  await unfold(onlooker, "Co-organisers");
  await onlooker.confirm("Step down");
  await onlooker.sees("You no longer run this tournament.");
  assert.deepEqual((await read(id)).organiser_ids, [other.id]);
});

test("a co-organiser decides and corrects a game, until they are taken off the list", async (t) => {
  const [host, aide, ...entrants] = await players("Chief", "Deputy", "Ann", "Ben");
  const id = await site.tournament(host, { organisers: ["Deputy"] }, entrants);
  await site.act(host, `/tournaments/${id}/start`);
  const game = await site.gameIn(id, entrants);
  const desk = await visit(t, aide, `match/${game.id}`);
  await desk.press(desk.page.locator(".actions summary"));
  await desk.press(desk.page.locator(".actions details button").first());
  await desk.agree(game.x.name);
  await desk.sees("Correct the result");
  const list = await visit(t, aide, "tournaments");
  await list.sees("Finished", "section:has(h2:text('Yours'))");
  await change(host, id, { organisers: [] });
  await desk.lacks(desk.page.getByText("Correct the result"));
});

test("what one organiser changes reaches the other's forms, but not what they are typing", async (t) => {
  const [host, aide] = await players("Left", "Right");
  const id = await site.tournament(host, { organisers: ["Right"] });
  const desk = await visit(t, aide, `tournament/${id}`);
  await unfold(desk, "Entrants, name and dates");
  await desk.fill("Only these players", "Left");
  await change(host, id, { name: MARKUP });
  await desk.sees(MARKUP, "h1");
  await desk.click("Save");
  await desk.sees("Saved");
  const { name, invited } = await read(id);
  assert.deepEqual({ name, invited }, { name: MARKUP, invited: ["Left"] });
});

test("the best of two groups go on to a next stage", async (t) => {
  const [host, ...all] = await players("Coach", "A1", "A2", "A3", "B1", "B2");
  const first = await finishedGroup(host, MARKUP, all.slice(0, 3));
  await finishedGroup(host, "Group B", all.slice(3), true);
  const desk = await visit(t, host, `tournament/${first}`, PHONE);
  await desk.click("Next stage");
  await desk.fill("Tournament’s name", "Finals");
  await desk.fill("How many from Group B", "1");
  await desk.sees("These share place 1, and 1 of them goes through.");
  await desk.page.getByRole("checkbox", { name: "B2" }).check();
  await desk.isAccessible();
  await swapNames(all[3], all[4]);
  await site.api("/me/blocks/Coach", { token: all[1].token, method: "PUT" });
  const finals = await created(desk);
  assert.deepEqual([finals.format, finals.entrants], ["knockout", ["A1", "B1", "A3"]]);
  await desk.sees("Tied for place 1: the organiser chose B1, and not B2.");
  await desk.sees("not entered here: A2.");
  await desk.sees(`${MARKUP} (its best 2)`);
  await desk.isAccessible();

  await desk.click("Copy this tournament");
  const again = await created(desk);
  for (const key of ["from", "tie_order", "seeds"]) assert.deepEqual(again[key], finals[key]);
});

test("rounds that come in several files are saved as one", async (t) => {
  const [host, ...entrants] = await players("Scribe", "R1", "R2", "R3");
  const id = await finishedGroup(host, "Long", entrants);
  const desk = await visit(t, host, `tournament/${id}`);
  const whole = await downloaded(desk, "Rounds as CSV");
  // A ladder must have thousands of games before the server divides its rounds.
  const asked = [];
  await desk.page.route(/rounds\?.*format=csv/, (route) => {
    const url = new URL(route.request().url());
    asked.push(Number(url.searchParams.get("before") ?? 4) - 1);
    return route.continue({ url: `${url}&round=${asked.at(-1)}` });
  });
  assert.equal(await downloaded(desk, "Rounds as CSV"), whole);
  assert.deepEqual(asked, [3, 2, 1]);
});

test("seeds are set by keyboard, follow a rename, and go back to the default", async (t) => {
  const [host, ...entrants] = await players("Seeder", "One", "Two", "Three");
  const id = await site.tournament(host, {}, entrants);
  const desk = await visit(t, host, `tournament/${id}`, PHONE);
  await unfold(desk, "Seeds");
  await desk.control("Move Three up").focus();
  for (let presses = 0; presses < 3; presses++) await desk.page.keyboard.press("Enter");
  await desk.sees("Three is now seed 1.", "[role=status]");
  await desk.isAccessible();
  await swapNames(entrants[0], entrants[2]);
  await desk.click("Save this order");
  await desk.sees("This order is saved.");
  assert.deepEqual((await read(id)).seeds, ["One", "Three", "Two"]);
  const shown = () => desk.page.locator(".seeds bdi").allTextContents();
  assert.deepEqual(await shown(), ["One", "Three", "Two"]);
  await desk.click("Back to the default order");
  await desk.sees("seeded by rating");
  assert.deepEqual((await read(id)).seeds, []);
  assert.deepEqual(await shown(), ["Three", "Two", "One"]);
});

test("a half-point bye is asked for, taken back, granted and shown", async (t) => {
  const [host, ...entrants] = await players("Arbiter", "Away", "Busy", "Cat", "Dog");
  const id = await site.tournament(host, { format: "swiss", rounds: 3 }, entrants);
  const phone = await visit(t, entrants[0], `tournament/${id}`, { ...PHONE, ...FRENCH });
  await unfold(phone, "Passer une ronde");
  const menu = phone.page.getByLabel("La ronde que vous manquerez");
  assert.deepEqual(await menu.locator("option").allTextContents(), ["Choisir…", "Ronde 1", "Ronde 2"]);
  await menu.selectOption("2");
  await phone.click("Annoncer mon absence");
  await phone.sees("Away · Ronde 2");
  await phone.isAccessible();
  await phone.click("Annuler l’absence de Away à la ronde 2");
  await phone.lacks(phone.page.getByText("Away · Ronde 2"));

  const desk = await visit(t, host, `tournament/${id}`);
  await unfold(desk, "Sit out a round");
  await desk.page.getByLabel("Who will be away").selectOption("Busy");
  await desk.page.getByLabel("The round that they will miss").selectOption("1");
  await swapNames(entrants[1], entrants[2]);
  await desk.click("Grant a bye");
  await phone.sees("Cat · Ronde 1");
  assert.equal(await phone.page.getByRole("button", { name: "Annuler l’absence" }).count(), 0);
  await site.act(host, `/tournaments/${id}/start`);
  await desk.sees("Half-point bye: Cat");
  await desk.sees(/^Bye: Dog$/);
  await desk.sees("Cat (½ bye: round 1)", ".ranked");
  await desk.sees("0.5 ½ bye", ".crosstable");
  await desk.isAccessible();
});

test("a running ladder is made longer, and then ended", async (t) => {
  const [host, climber] = await players("Keeper", "Climber");
  const id = await site.tournament(host, { format: "ladder", ends_at: inHours(1) }, [climber]);
  await site.act(host, `/tournaments/${id}/start`);
  const desk = await visit(t, host, `tournament/${id}`, { timezoneId: "UTC" });
  await desk.sees(/^–$/, ".ranked td:nth-child(3)");
  await unfold(desk, "Entrants, name and dates");
  const later = inHours(72).slice(0, 16);
  await desk.fill("Ends on", later);
  await desk.click("Change the end");
  await desk.sees("It ends on");
  assert.equal((await read(id)).ends_at, `${later}:00.000Z`);
  await desk.confirm("End it now");
  await desk.sees("Finished", ".status");
});

test("the organiser's extra rows and labels stay out of charts, the projector and what is published", async (t) => {
  const host = await site.player("Teacher");
  const id = await site.tournament(host, { name: MARKUP, format: "round_robin" });
  const rows = ["<i>secret</i>", "secret two", "secret three"].map((name) => ({ name }));
  const { items } = await site.act(host, `/tournaments/${id}/roster`, { rows });
  await site.act(items[0], `/tournaments/${id}/withdraw`);
  await site.act(host, `/tournaments/${id}/start`);
  const [game] = (await site.api(`/matches?tournament=${id}`)).items;
  await site.act(items[1], `/matches/${game.id}/resign`, { cause: "crash" });

  const desk = await visit(t, host, `tournament/${id}`, { ...PHONE, ...FRENCH });
  await desk.sees("Terminé", ".status");
  await desk.sees("2 inscrits");
  await desk.sees("<i>secret</i> (ne participe pas)", ".ranked tr:last-child");
  const cells = (selector) => desk.page.locator(selector).allTextContents();
  assert.deepEqual(await cells(".ranked:not(.crosstable) td:first-child"), ["1", "2", "–"]);
  assert.deepEqual(await cells(".ranked:not(.crosstable) td:last-child"), ["0", "1", "0"]);
  assert.deepEqual(await cells(".crosstable td:first-child"), ["1", "2"]);
  await desk.isAccessible();
  const results = await downloaded(desk, "Résultats en page web");
  assert.match(results, /lang="fr"/);
  assert.doesNotMatch(results, /secret|<img/);
  assert.match(await downloaded(desk, "Rondes en CSV"), new RegExp(`1;1;pairing;.*${game.id}`));
  await desk.click("Afficher au projecteur");
  await desk.has(".projector tbody tr");
  assert.deepEqual(await cells(".projector td:first-child"), ["1", "2"]);
  assert.doesNotMatch(await desk.page.content(), /secret|Défaillances/);
});

/** All that a copy can share with its model. */
function settingsOf(tournament) {
  const { id, created_at, ...settings } = tournament;
  return settings;
}

test("a copy has every setting, even those that the form has no field for", async (t) => {
  const [host] = await players("Model", "Guest", "Helper");
  const { options, legal_moves } = await site.api("/games/tempest/replay", { body: { moves: [] } });
  const { tiles } = options;
  const starts_at = `${inHours(30).slice(0, 16)}:00.000Z`;
  const variant = { tiles, max_plies: 90, points: 5, effects: { veil: "blank" } };
  const models = [
    { format: "swiss", rounds: 7, rated: true, opening_plies: 3, games_per_pairing: 4, starts_at },
    { game: "tempest", options: variant, clock: { per_move_ms: 1234, first_move_extra_ms: 5 } },
    { options: { tiebreak: "most_boards" }, openings: [["e5", "d4"], []], first_move_ms: 250 },
    { format: "ladder", ends_at: starts_at, round_delay_ms: 0 },
    { game: "tempest", options: { tiles }, openings: [[legal_moves[0]]] },
    { name: MARKUP, invited: ["Guest"], organisers: ["Helper"], seeds: ["Guest", "Model"] },
  ];
  const desk = await site.visitor(t, { as: host, timezoneId: "Asia/Kolkata" });
  for (const settings of models) {
    const model = await read(await site.tournament(host, settings));
    await desk.open(`tournament/${model.id}`);
    await desk.click("Copy this tournament");
    await desk.sees("These are the settings of");
    assert.deepEqual(settingsOf(await created(desk)), settingsOf(model));
  }
});

test("a copy keeps to the same people, moves past dates, and says what it leaves out", async (t) => {
  const [host, aide, guest, gone, rival] = await players("Old", "Aide", "Pal", "Gone", "Rival");
  const people = { organisers: ["Aide"], invited: ["Pal", "Gone"] };
  const id = await site.tournament(host, { format: "ladder", ends_at: inHours(2), ...people });
  await change(host, id, { starts_at: inHours(1) });
  await site.act(host, `/tournaments/${id}/start`);
  await site.api("/me", { token: gone.token, method: "DELETE" });
  const desk = await visit(t, aide, `new-tournament?copy=${id}`, { ...PHONE, timezoneId: "UTC" });
  await desk.sees("Its dates have been moved forward.");
  await desk.sees("1 deleted account is left out");
  await desk.isAccessible();
  await swapNames(host, rival);
  await site.rename(guest, "Friend");
  const [copy, model] = [await created(desk), await read(id)];
  assert.deepEqual([copy.organiser_ids, copy.invited], [[host.id], ["Friend"]]);
  for (const date of ["starts_at", "ends_at"]) {
    const aWeekLater = new Date(Date.parse(model[date]) + 7 * 24 * HOUR_MS).toISOString();
    assert.equal(copy[date].slice(0, 16), aWeekLater.slice(0, 16));
  }

  const outsider = await visit(t, rival, `new-tournament?copy=${id}`);
  await outsider.sees("Its co-organisers are not copied");
  assert.deepEqual((await created(outsider)).organisers, []);
});

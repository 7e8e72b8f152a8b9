// People are known by id, so two who swap their names are not taken for one another.
import assert from "node:assert/strict";
import { test } from "node:test";

import { useSite } from "./page/site.js";

const site = useSite();
const players = (...names) => Promise.all(names.map(site.player));

/** Their records keep the old names, as their other devices do. */
async function swapNames(one, other) {
  await site.rename(one, "In between");
  await site.rename(other, one.name);
  await site.rename(one, other.name);
}

/** A device that never learns of its player's new name. */
async function unawareDevice(t, player) {
  const device = await site.visitor(t, { as: player });
  await device.page.route(/\/v1\/me$/, (route) => route.fulfill({ json: player }));
  return device;
}

test("the organiser, the entrant and one's own rows stay with their ids", async (t) => {
  const [host, ada, bob] = await players("Host", "Ada", "Bob");
  const cup = await site.tournament(host, {}, [ada, bob]);
  const rated = await site.match(ada, bob, { game: "ultimate", rated: true }, ["e5", "d4"]);
  await site.act(ada, `/matches/${rated}/resign`);
  await swapNames(host, ada);

  const entrant = await unawareDevice(t, ada);
  await entrant.open(`tournament/${cup}`);
  await entrant.sees("You are entered.");
  await entrant.sees("Host", "tr.me");
  assert.equal(await entrant.page.getByText("You are the organiser").isVisible(), false);
  await entrant.open("leaderboard/ultimate");
  await entrant.sees("Host", "tr.me");

  const desk = await unawareDevice(t, host);
  await desk.open(`tournament/${cup}`);
  await desk.sees("You are the organiser");
  await desk.sees("Join");
  assert.equal(await desk.page.locator("tr.me").count(), 0);
});

test("a ruling and an untouched guest list keep to the people who were meant", async (t) => {
  const [host, cheat, honest, stranger] = await players("Judge", "Cheat", "Honest", "Stranger");
  const cup = await site.tournament(host, { invited: ["Cheat", "Honest"] }, [cheat, honest]);
  const desk = await site.visitor(t, { as: host });
  await desk.open(`tournament/${cup}`);
  await desk.page.getByText("Entrants, name and dates").click();
  await site.act(host, `/tournaments/${cup}/start`);
  await desk.page.getByLabel("Who has broken").selectOption({ label: "Cheat" });
  await desk.click("Disqualify");
  await desk.sees("Disqualify Cheat?");
  await swapNames(cheat, honest);
  await desk.agree("Disqualify");
  await desk.sees("(disqualified)");
  const { items } = await site.api(`/tournaments/${cup}/standings`);
  assert.deepEqual(
    items.filter((row) => row.disqualified).map((row) => row.player_id),
    [cheat.id],
  );

  const other = await site.tournament(host, { invited: ["Judge"] });
  await desk.open(`tournament/${other}`);
  await desk.sees("Open for entries");
  await desk.page.getByText("Entrants, name and dates").click();
  await swapNames(host, stranger);
  await desk.click("Save");
  await desk.sees("Saved.");
  assert.deepEqual((await site.api(`/tournaments/${other}`)).invited, ["Stranger"]);
});

test("a profile's address and its challenge lead to the same person", async (t) => {
  const [cy, di, friend] = await players("Cy", "Di", "Friend");
  const visitor = await site.visitor(t, { as: friend });
  await visitor.open("player/Cy");
  const profile = visitor.page.url();
  const invitedId = async () =>
    (await site.api(`/matches/${await visitor.matchId()}`)).invitations[0].id;
  await swapNames(cy, di);

  await visitor.press(visitor.page.getByRole("link", { name: /Challenge: Ultimate/ }));
  await visitor.click("Start");
  assert.equal(await invitedId(), cy.id);
  await visitor.page.goto(profile);
  await visitor.sees("Di", "h1");
});

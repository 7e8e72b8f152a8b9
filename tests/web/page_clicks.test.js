// A click does what its maker saw, and nothing is lost or done without a word.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ULTIMATE } from "./page/games.js";
import { useSite } from "./page/site.js";

const site = useSite({}, { timedClicks: true });
const players = (...names) => Promise.all(names.map(site.player));
const pair = () => players(undefined, undefined);
const LOSSY = { expectFailedRequests: true };
const dialogs = (visitor) => visitor.page.locator("dialog").count();

test("the second half of a double click reaches nothing", async (t) => {
  const visitor = await site.visitor(t, { unbundled: true });
  await visitor.open("rules");
  // In one task, so that a busy machine cannot make them two clicks.
  const reached = await visitor.page.evaluate(async () => {
    const { h, update } = await window.pageModule("core/dom.js");
    const seen = [];
    const control = (name) => h("button", { onclick: () => seen.push(name) }, name);
    const click = (element, clientX, detail = 1) =>
      element.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX, detail }));
    const row = h("div", "", ["first", "beneath", "apart"].map(control));
    document.body.append(row);
    [0, 5, 100].forEach((x, index) => click(row.children[index], x));
    update(row, control("new"));
    click(row.firstChild, 200);
    update(row, control("by key"));
    click(row.firstChild, 0, 0);
    return seen;
  });
  assert.deepEqual(reached, ["first", "apart", "by key"]);
});

test("double clicks join and offer a draw, and do no more", async (t) => {
  const [host, guest] = await pair();
  const { id } = await site.act(host, "/matches", { game: "tempest", side: "x" });
  const visitor = await site.visitor(t, { as: guest });
  await visitor.open(`match/${id}`);
  await visitor.doubleClick("Join as O", () => visitor.has('[data-status="active"]'));
  await visitor.page.keyboard.press("Escape");
  await visitor.doubleClick("Offer a draw", () => visitor.sees("You have offered"));
  const { status, draw_offer } = await site.api(`/matches/${id}`);
  assert.deepEqual([status, draw_offer], ["active", "o"]);
});

test("the focus does not fall on Resign, and its question ends with the screen", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, ULTIMATE.settings, ULTIMATE.moves.slice(0, 2));
  const visitor = await site.visitor(t, { as: x });
  await visitor.open("rules");
  await visitor.open(`match/${id}`);
  await visitor.control("Offer a draw").press("Enter");
  await visitor.sees("You have offered");
  await visitor.page.keyboard.press("Enter");
  assert.equal(await dialogs(visitor), 0);
  await visitor.click("Resign");
  await visitor.sees("Give up this match?");
  await visitor.page.goBack();
  await visitor.sees("The small print");
  assert.equal(await dialogs(visitor), 0);
});

test("an organiser's choice outlives a refresh, and the entrant is told", async (t) => {
  const [organiser, ...entrants] = await players("Olga", "Amy", "Ben", "Cal", "Dee");
  const id = await site.tournament(organiser, {}, entrants);
  const [desk, cal] = [
    await site.visitor(t, { as: organiser }),
    await site.visitor(t, { as: entrants[2] }),
  ];
  await Promise.all([desk, cal].map((visitor) => visitor.open(`tournament/${id}`)));
  await desk.press(desk.page.getByText("Entrants, name and dates"));
  await desk.page.locator('select[name="player"]').first().selectOption("Cal");
  await site.act(entrants[0], `/tournaments/${id}/withdraw`);
  await desk.sees("3 entrants");
  await desk.click("Withdraw this player");
  await desk.sees("Withdraw Cal?");
  await desk.agree("Withdraw this player");
  await cal.sees("You are no longer entered");
  await desk.sees("2 entrants");
  assert.equal(await desk.page.locator('select[name="player"]').first().inputValue(), "");
  assert.deepEqual((await site.api(`/tournaments/${id}`)).entrants, ["Ben", "Dee"]);
});

test("in a team's lobby one sees the seats, changes side and leaves alone", async (t) => {
  const [host, guest] = await players("Hal", "Gil", "Ivy");
  const teams = {
    game: "ultimate",
    side: "x",
    team_size: 3,
    team_order: "rotate",
    opponents: ["Ivy"],
  };
  const { id } = await site.act(host, "/matches", teams);
  const visitor = await site.visitor(t, { as: guest });
  await visitor.open(`match/${id}`);
  await visitor.sees("Each in turn");
  await visitor.sees("Ivy (invited)", ".seat-o");
  await visitor.sees("2 open seats", ".seat-o");
  await visitor.click("Join as X");
  await visitor.sees("Gil you", ".seat-x");
  await visitor.click("Change side");
  await visitor.sees("Gil you", ".seat-o");
  await visitor.click("Leave");
  await visitor.control("Join as X").waitFor();
  const match = await site.api(`/matches/${id}`);
  assert.deepEqual([match.status, match.players], ["waiting", { x: ["Hal"], o: [] }]);
});

test("lost answers cost neither a name nor a password, and a token ends once it can", async (t) => {
  const visitor = await site.visitor(t, LOSSY);
  await visitor.open("account");
  await visitor.loseAnswer("**/v1/me", "PATCH");
  const signUp = visitor.page.locator("form").last();
  await signUp.getByLabel("Name").fill("Lossy");
  await signUp.getByLabel("Password").fill("1");
  assert.equal(await signUp.evaluate((form) => form.checkValidity()), false);
  await signUp.getByLabel("Password").fill("first secret");
  await visitor.click("Choose a name");
  await visitor.agree("Not now");
  await visitor.sees("Play the computer");
  await visitor.click("Lossy");
  await visitor.loseAnswer("**/v1/me", "PATCH");
  await visitor.fill("New password", "second secret");
  await visitor.fill("Current password", "first secret");
  await visitor.click("Save");
  await visitor.sees("Saved.");
  await visitor.agree("Not now");
  await site.api("/tokens", { body: { name: "Lossy", password: "second secret" } });

  const { token } = await visitor.page.evaluate(() => JSON.parse(localStorage["morpion.session"]));
  await visitor.control("Sign out").waitFor();
  await visitor.page.context().setOffline(true);
  await visitor.click("Sign out");
  await visitor.sees("The server will be told");
  const ended = visitor.page.waitForResponse("**/tokens/current");
  await visitor.page.context().setOffline(false);
  await ended;
  await assert.rejects(site.api("/me", { token }), /has been ended/);
});

test("a guest with matches is asked before signing in, and comes back to the invitation", async (t) => {
  const [guest, host] = await pair();
  await site.api("/players", { body: { name: "Invitee", password: "open sesame" } });
  await site.match(guest, host, ULTIMATE.settings);
  const { id } = await site.act(host, "/matches", { game: "ultimate", opponent: "Invitee" });
  const visitor = await site.visitor(t, { as: guest });
  await visitor.open(`match/${id}`);
  await visitor.click("Invited? Sign in.");
  const form = visitor.page.locator('form:has([autocomplete="current-password"])');
  await form.getByRole("button", { name: "Sign in" }).waitFor();
  await form.getByLabel("Name").fill("Invitee");
  await form.getByLabel("Password").fill("open sesame");
  await visitor.click("Sign in");
  await visitor.sees("will be lost for good");
  await visitor.agree("Sign in");
  await visitor.sees("invites you to play");
  await site.act(host, `/matches/${id}/abort`, { note: "<b>Later</b>" });
  await visitor.sees(/Match called off by Guest #\d+/, ".state");
  assert.doesNotMatch(await visitor.page.locator("main").innerText(), /Later/);
});

test("a wrong value opens the fold that hides it, and a day's clock gives a day to begin", async (t) => {
  const visitor = await site.visitor(t);
  await visitor.open("new-tournament");
  await visitor.fill("Tournament’s name", "Slow cup");
  await visitor.page.getByLabel("Clock").selectOption("1d");
  const games = visitor.page.locator('[name="games_per_pairing"]');
  await games.evaluate((field) => (field.value = "0"));
  await visitor.click("Create");
  await games.fill("2");
  await visitor.click("Create");
  await visitor.sees("Slow cup", "h1");
  const id = visitor.page.url().split("/").at(-1);
  assert.equal((await site.api(`/tournaments/${id}`)).first_move_ms, 86_400_000);
});

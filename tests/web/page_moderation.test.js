// Running a site from the page: from a report to a suspension, a refund and the log.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useSite } from "./page/site.js";

const adminToken = "the-admins-own-token";
/** The last test changes these, and starts the server again. */
const flags = ["--admin-token", adminToken];
const site = useSite({ adminToken, flags });
const INSULT = "<b>Loser</b> & {by}";

const asAdmin = (path, body, method) => site.api(path, { token: adminToken, body, method });
const setRights = ({ name }, rights) => asAdmin(`/players/${name}`, rights, "PATCH");
const ratingOf = async ({ id }) =>
  (await site.api(`/players?ids=${id}`)).items[0].scores.ultimate.rating;

/** A rated match, which `loser` resigns. */
async function beat(winner, loser, resignation) {
  const id = await site.match(winner, loser, { game: "ultimate", rated: true }, ["e5", "d4"]);
  await site.act(loser, `/matches/${id}/resign`, resignation);
  return id;
}

/** Opens an action's dialog, fills in its fields, and agrees. */
async function act(visitor, label, fields = {}) {
  await visitor.click(label);
  for (const [name, value] of Object.entries(fields)) await visitor.fill(name, value);
  await visitor.agree(label);
  await visitor.lacks(visitor.page.getByLabel("Reason"));
}

async function signInAsAdmin(visitor, token = adminToken) {
  await visitor.fill("Admin token", token);
  await visitor.click("Sign in as the admin");
}

const follow = (visitor, text) =>
  visitor.press(visitor.page.locator("main a", { hasText: text }).first());

const isOffered = async (visitor, label) => (await visitor.control(label).count()) > 0;

test("a report leads to a suspension, a refund and the log", async (t) => {
  const [mona, vic, cheat, other] = await Promise.all(
    ["Mona", "Vic", "Cheat", "Other"].map(site.player),
  );
  const before = await ratingOf(vic);
  const stolen = await beat(cheat, vic);
  const insulting = await beat(vic, cheat, { detail: INSULT });
  const afterWin = await ratingOf(vic);
  const loss = (await site.api(`/matches/${stolen}`)).rating_change.o;
  assert.ok(loss < 0 && afterWin !== before);

  // The admin signs in beside a player, and names a moderator.
  const desk = await site.visitor(t, { as: mona, expectFailedRequests: true, ...PHONE });
  const carried = [];
  desk.page.on("request", (request) => {
    const isCarried = JSON.stringify([request.url(), request.headers()]).includes(adminToken);
    if (isCarried) carried.push(new URL(request.url()).pathname);
  });
  await desk.open("moderation");
  for (const wrong of ["wrông ✓", mona.token]) {
    await signInAsAdmin(desk, wrong);
    await desk.sees("That is not this server’s admin token.");
  }
  await signInAsAdmin(desk);
  await desk.sees("No report is waiting.");
  await desk.page.reload();
  await desk.click("Find");
  await desk.fill("A name, or a link", "mon");
  await follow(desk, "Mona");
  await act(desk, "Make a moderator");
  await desk.sees("The admin made Mona a moderator.");
  await desk.isAccessible();
  await desk.open("player/Vic");
  await desk.sees("Challenge: Ultimate");
  assert.ok(carried.includes("/v1/reports"));
  assert.ok(!carried.some((path) => /^\/v1\/(me|games|players\/Vic)/.test(path)), String(carried));
  const kept = await desk.page.evaluate(() => JSON.stringify([localStorage, document.cookie]));
  assert.ok(kept.includes(mona.token) && !kept.includes(adminToken));
  await desk.open("moderation");
  await desk.click("Sign out as the admin");
  await desk.lacks(desk.control("Site"));
  assert.equal(await desk.page.evaluate(() => sessionStorage.getItem("morpion.admin")), null);

  // The victim reports, loses nothing to a failure or a closed dialog, and blocks.
  const victim = await site.visitor(t, { as: vic, expectFailedRequests: true, ...PHONE });
  await victim.open("player/Cheat");
  await victim.click("Report");
  await victim.fill("Tell us more", `He said ${INSULT}`);
  await victim.agree("Send");
  await victim.sees("Choose what is wrong.");
  await victim.agree("Go back");
  await victim.click("Report");
  await victim.page.getByLabel("Cheating").check();
  await victim.page.route("**/v1/reports", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await victim.agree("Send");
  await victim.sees("Something went wrong.");
  await victim.isAccessible();
  await victim.agree("Send");
  await victim.agree("Block Cheat");
  await victim.sees("You have blocked this player");
  await site.act(other, "/reports", { player: "Cheat", reason: "name" });

  // The moderator sees from any page that reports wait.
  await desk.open("rules");
  await desk.page.reload();
  await desk.press(desk.page.getByRole("link", { name: /Moderation.*open reports: 2/ }));
  await desk.sees("2 reports");
  await desk.isAccessible();
  await follow(desk, "Player: Cheat");
  await desk.sees(`He said ${INSULT}`);
  await desk.sees(`Cheat wrote:${INSULT}`, "section:has(h2:text('Matches in question'))");
  assert.equal(await isOffered(desk, "Remove the account"), false);
  await desk.isAccessible();

  // The cheat passes their name on while the dialog is open.
  await desk.click("Suspend");
  await desk.sees("The player will read this.");
  await desk.fill("Reason", "Used a program");
  await site.rename(cheat, "Saint");
  await site.rename(other, "Cheat");
  await desk.agree("Suspend");
  await desk.sees("Lift the suspension");
  const { items: suspended } = await asAdmin("/players?suspended=true");
  assert.deepEqual(
    suspended.map(({ id, suspension_reason }) => [id, suspension_reason]),
    [[cheat.id, "Used a program"]],
  );
  await act(desk, "Annul wins", { Since: "2020-01-01", Reason: "Not played fairly" });
  await desk.sees("1 match annulled.");
  await act(desk, "Erase the text");
  await desk.lacks(desk.control("Erase the text"));
  assert.equal((await asAdmin(`/matches/${insulting}`)).result.detail, undefined);
  await act(desk, "Close them all", { Reason: INSULT });
  await desk.sees("No report is waiting.");
  await desk.lacks(desk.page.locator(".flag b:not(:empty)"));

  assert.ok(Math.abs((await ratingOf(vic)) - (afterWin - loss)) < 0.1);
  await victim.open(`match/${stolen}`);
  await victim.sees("Not played fairly", ".status");
  await victim.open("player/Vic");
  await victim.sees(String(Math.round(await ratingOf(vic))), "table");

  await desk.click("Log");
  for (const words of [
    "Mona closed a report.",
    INSULT,
    "Mona erased the text of a match.",
    "Mona annulled rated wins of Saint.",
    "Mona suspended Saint.",
    "Used a program",
    "The admin made Mona a moderator.",
  ])
    await desk.sees(words, "main");
  await desk.isAccessible();

  // Nothing is offered on a moderator, and one who is dismissed sees no more.
  await follow(desk, "Mona");
  await desk.sees("only the admin can act on it");
  assert.equal(await isOffered(desk, "Suspend"), false);
  await desk.click("People");
  await follow(desk, "Saint");
  await desk.click("Lift the suspension");
  await desk.page.route("**/v1/players/Saint", (route) =>
    setRights(mona, { moderator: false }).then(() => route.continue()),
  );
  await desk.agree("Lift the suspension");
  await desk.sees("You are no longer a moderator.");
  await desk.lacks(desk.page.locator(".flag, dialog, .moderation"));
});

test("a visitor reports a tournament and an invitation, and a moderator acts", async (t) => {
  const [max, rude, ...entrants] = await Promise.all(
    ["Max", "Rude", "Ann", "Ben"].map(site.player),
  );
  await setRights(max, { moderator: true });
  const cup = await site.tournament(rude, { name: INSULT }, entrants);
  await site.act(rude, `/tournaments/${cup}/start`);
  const game = await site.gameIn(cup, entrants);

  const child = await site.visitor(t, { locale: "fr-FR", expectFailedRequests: true, ...PHONE });
  async function report(reason) {
    await child.click("Signaler");
    await child.page.getByLabel(reason).check();
    await child.agree("Envoyer");
    await child.sees("Un modérateur va regarder.");
  }
  await child.open(`tournament/${cup}`);
  await report("Un nom choquant");
  await child.agree("Terminé");
  const [{ reporter }] = (await asAdmin(`/reports?tournament=${cup}`)).items;
  assert.match(reporter, /^guest-/);
  const invitation = await site.act(rude, "/matches", { game: "ultimate", opponent: reporter });
  await child.open(`match/${invitation.id}`);
  await child.sees("Refuser");
  await report("Autre chose");
  await child.agree("Bloquer Rude");
  await child.lacks(child.control("Refuser"));

  const desk = await site.visitor(t, { as: max, colorScheme: "dark" });
  await desk.open(`tournament/${cup}`);
  await desk.click("Moderate");
  await desk.sees("A bad name");
  await act(desk, "Rename the tournament", { "New name": "Winter cup" });
  await desk.sees(`The name was then “${INSULT}”.`);
  await act(desk, "Hide");
  await desk.isAccessible();
  await desk.click("Public page");
  await desk.sees("A moderator has hidden this tournament.");
  await child.open(`match/${game.id}`);
  await child.has(".match[data-status=active]");

  await desk.open("moderation/find");
  await desk.sees("Winter cup", "section:has(h2:text('Hidden tournaments'))");
  await desk.fill("A name, or a link", `${desk.url}/#/match/${game.id}/3`);
  await desk.click("Open this match");
  await follow(desk, "Ann");
  await desk.sees("Tournaments that they run");
  await act(desk, "Rename", { "New name": "Anna" });
  await desk.sees("Max renamed Anna, who was “Ann”.");
  await desk.click("Recover the account");
  await desk.sees("First make sure who is asking");
  await desk.agree("Recover the account");
  const link = await desk.page.getByLabel("Link to share").inputValue();
  await child.page.evaluate(() => localStorage.clear());
  await child.page.goto("about:blank");
  await child.page.goto(link);
  await child.sees("Anna", "header");
});

test("the admin runs a site for members without a player, or is told that it has none", async (t) => {
  flags.push("--members-only", "--registration", "closed");
  await site.server.restart();
  const desk = await site.visitor(t, { expectFailedRequests: true });
  await desk.open("moderation/site");
  await signInAsAdmin(desk);
  await desk.fill("Contact", "help@club.example");
  await desk.fill("Privacy notice", `We keep\n${INSULT}`);
  await desk.click("Save");
  await desk.sees("Saved.");
  const { contact, privacy, about } = await site.api("/site");
  assert.deepEqual([contact, privacy, about], ["help@club.example", `We keep\n${INSULT}`, null]);
  await desk.isAccessible();

  await desk.click("People");
  await desk.fill("Name", "Teacher");
  await desk.click("Make the account");
  const token = (await desk.page.getByLabel("Link to share").inputValue()).split("/").at(-1);
  await desk.agree("Done");
  await desk.open("moderation/find?q=Teach");
  await follow(desk, "Teacher");
  await act(desk, "Let them enrol a class");
  assert.equal((await site.api("/me", { token })).may_enrol, true);
  await desk.click("Remove the account");
  await desk.sees("This cannot be undone.");
  await desk.agree("Remove the account");
  // The invitation's report, from the test before.
  await follow(desk, "A match");
  await desk.sees("Rude", "section:has(h2:text('Matches in question'))");
  await desk.click("See the moves");
  await desk.has("dialog .picture");
  assert.deepEqual((await asAdmin("/players?q=Teacher")).items, []);

  const { components } = await (await fetch(`${site.server.url}/openapi.json`)).json();
  for (const language of ["en", "fr"]) {
    const texts = (await import(`../../server/web/lang/${language}.js`)).default;
    const actions = components.schemas.Action["x-extensible-enum"];
    assert.deepEqual(
      actions.filter((action) => !texts[`log.${action}`]),
      [],
    );
  }

  flags.length = 0;
  await site.server.restart();
  await desk.open("moderation/log");
  await desk.sees("The server no longer takes that admin token.");
  await desk.sees("This server has no admin token");
});

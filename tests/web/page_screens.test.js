// The page around the board: watching, reviewing, accounts, tournaments and languages.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";

import { TEMPEST, ULTIMATE } from "./page/games.js";
import { useSite } from "./page/site.js";

const site = useSite();
const MARKUP = '<img src=x onerror="alert(1)"><b>Cup</b>';

test("a live match is watched, reviewed and counted on the leaderboard", async (t) => {
  const [ada, bob] = [await site.player("Ada"), await site.player("Bob")];
  const settings = { ...ULTIMATE.settings, rated: true };
  const id = await site.match(ada, bob, settings, ULTIMATE.moves.slice(0, -1));
  const visitor = await site.visitor(t, { expectFailedRequests: true });
  await visitor.open("watch");
  await visitor.isAccessible();
  await visitor.press(visitor.page.getByRole("link", { name: /Ada to move/ }));
  await visitor.sees("Ada to move", ".status");
  assert.equal(await visitor.page.locator('.square[aria-disabled="false"]').count(), 0);
  await site.move(ada, id, ULTIMATE.moves.at(-1));
  await visitor.sees("Ada won");

  await visitor.click("Review the match");
  await visitor.click("Start of the match");
  await visitor.click("Next move");
  await visitor.reaches(1);
  assert.equal(await visitor.page.locator(".square > .mark").count(), 1);

  const busy = { status: 429, headers: { "Retry-After": "1" }, json: { code: "rate_limited" } };
  await visitor.page.route("**/review", (route) => route.fulfill(busy), { times: 1 });
  await visitor.click("Ask the engine");
  await visitor.page.getByRole("slider").fill("37");
  await visitor.hasReview();
  await visitor.sees(/The end\. (Move \d+ decided the game|The engine finds no single move)/);
  await visitor.page.waitForFunction(() => document.querySelector(".curve").points.length === 38);
  await visitor.isAccessible();

  await visitor.click("Leaderboard");
  await visitor.sees("1662?", "tbody tr:first-child");
  await visitor.isAccessible();
  await visitor.click("Ada");
  await visitor.sees("Ada won", ".entries");
  await visitor.isAccessible();
});

test("a guest takes a name and a password, signs out and comes back", async (t) => {
  await site.player("Taken");
  const visitor = await site.visitor(t, { as: await site.player(), expectFailedRequests: true });
  const submit = (name) =>
    visitor.press(visitor.page.locator("form").getByRole("button", { name }));
  await visitor.open("account");
  await visitor.fill("Name", "taken");
  await submit("Save");
  await visitor.sees("That name is taken, or looks just like one that is.");
  await visitor.isAccessible();
  await visitor.fill("Name", "Zoé!");
  await submit("Save");
  await visitor.sees("A name cannot hold ! (U+0021).");
  await visitor.fill("Name", "Zoé");
  await visitor.fill("New password", "open sesame");
  await submit("Save");
  await visitor.agree("Not now");
  await visitor.sees("Zoé", "header");
  await visitor.has('input[value="Zoé"]');
  await visitor.sees("Current password");
  await visitor.click("Sign out");
  await visitor.sees("You have signed out.");
  await visitor.sees("Choose a name");
  await visitor.fill("Name", "zoé");
  await visitor.fill("Password", "wrong");
  await submit("Sign in");
  await visitor.sees("do not go together");
  await visitor.isAccessible();
  await visitor.fill("Password", "open sesame");
  await submit("Sign in");
  await visitor.sees("Zoé", "header");
});

test("an ended token is replaced silently if it is the stream's, else only on asking", async (t) => {
  const [player, rival] = [await site.player(), await site.player()];
  const options = { expectFailedRequests: true };
  const returning = await site.visitor(t, { as: { ...player, eventsToken: "ended" }, ...options });
  const streaming = returning.page.waitForResponse((r) => r.url().includes("/events") && r.ok());
  await returning.open("");
  await streaming;
  await site.api("/matches", {
    token: rival.token,
    body: { game: "tempest", opponent: player.name },
  });
  await returning.sees("You are invited");

  const forgotten = await site.visitor(t, { as: { ...player, token: "ended" }, ...options });
  await forgotten.open("");
  await forgotten.sees("has been signed out");
  await forgotten.click("Play the computer");
  await forgotten.agree("Go on as a new guest");
  await forgotten.sees("Your turn");
});

test("a tournament named with markup is run from the page, and its name stays text", async (t) => {
  const [dan, eve] = [await site.player("Dan"), await site.player("Eve")];
  const organiser = await site.visitor(t);
  const entrant = await site.visitor(t, { as: dan, viewport: { width: 375, height: 700 } });
  await organiser.open("tournaments");
  await organiser.click("Organise a tournament");
  await organiser.fill("Tournament’s name", MARKUP);
  await organiser.page.getByLabel("Round robin").check();
  await organiser.press(organiser.page.getByText("More settings"));
  await organiser.fill("Seconds allowed for a first move", "600");
  await organiser.isAccessible();
  await organiser.click("Create");
  await organiser.sees(MARKUP, "h1");
  const id = organiser.page.url().split("/").at(-1);

  await entrant.open("tournaments");
  await entrant.isAccessible();
  await entrant.sees(MARKUP);
  await entrant.press(entrant.page.locator(".entry"));
  await entrant.click("Join");
  await site.api(`/tournaments/${id}/join`, { token: eve.token, body: {} });
  await organiser.press(organiser.page.getByText("Entrants, name and dates"));
  await organiser.click("Enter the computer");
  await organiser.sees("Computer (level 1)", "tbody");
  await organiser.sees("Dan", "tbody");
  await organiser.page.locator('select[name="player"]').first().selectOption("Computer (level 1)");
  await organiser.confirm("Withdraw this player");
  await organiser.sees("2 entrants");
  await organiser.confirm("Start the tournament");
  await organiser.sees("Round 1 of 1");
  await organiser.isAccessible();

  await entrant.click("Play your game");
  await entrant.sees(MARKUP, ".match-title");
  await organiser.click("Watch live");
  await organiser.press(organiser.page.getByText("Decide as organiser"));
  await organiser.confirm("Win for Dan");
  await entrant.sees("You won by the organiser’s decision");
  await entrant.click("Standings");
  await entrant.sees("First place: Dan");
  await entrant.isAccessible();
  assert.equal(await entrant.page.locator("img, h1 b").count(), 0);

  for (const [name, row] of [
    ["Standings as CSV", /^1,Dan,1/m],
    ["Games as CSV", /adjudication/],
  ]) {
    const [download] = await Promise.all([
      entrant.page.waitForEvent("download"),
      entrant.click(name),
    ]);
    assert.match(await readFile(await download.path(), "utf8"), row);
  }
});

test("a French browser gets French, errors included, on a dark phone", async (t) => {
  const [x, o] = [await site.player(), await site.player()];
  const id = await site.match(x, o, TEMPEST.settings, TEMPEST.moves.slice(0, 12));
  const visitor = await site.visitor(t, {
    as: x,
    locale: "fr-CA",
    colorScheme: "dark",
    viewport: { width: 375, height: 700 },
    expectFailedRequests: true,
  });
  for (const [route, text] of [
    ["", "Jouer contre l’ordinateur"],
    [`match/${id}`, "Face cachée"],
    ["rules/ultimate", "Envoyez l’adversaire"],
    ["rules/tempest", "Les neuf tuiles"],
    [`player/${o.name}`, "Invité #"],
    ["tournament/", "Rien ne porte ce nom"],
    ["board/tempest", "Plateau libre"],
    ["match/nothing", "Rien ne porte ce nom"],
  ]) {
    await visitor.open(route);
    await visitor.sees(text);
    await visitor.isAccessible();
  }
  assert.equal(await visitor.page.getAttribute("html", "lang"), "fr");
  await visitor.click("English");
  await visitor.sees("Nothing has that name");
});

test("every language has every text, with the same blanks, and every error code", async (t) => {
  const { page } = await site.visitor(t, { unbundled: true });
  await page.goto(site.server.url);
  const languages = await page.evaluate(
    async () => (await window.pageModule("core/i18n.js")).LANGUAGES,
  );
  const blanks = (texts) =>
    Object.fromEntries(
      Object.entries(texts).map(([key, text]) => [key, text.match(/{\w+}/g)?.sort()]),
    );
  for (const texts of Object.values(languages))
    assert.deepEqual(blanks(texts), blanks(languages.en));

  const { components } = await (await fetch(`${site.server.url}/openapi.json`)).json();
  const codes = components.schemas.Problem.properties.code["x-extensible-enum"];
  assert.ok(codes.includes("stale_ply"));
  assert.deepEqual(
    codes.filter((code) => !languages.en[`error.${code}`]),
    [],
  );
});

test("a page on another origin plays a move, and hears of it", async (t) => {
  const elsewhere = createServer((_, response) => {
    response.writeHead(200, { "Content-Type": "text/html", Connection: "close" });
    response.end("<!doctype html><title>Elsewhere</title>");
  });
  await once(elsewhere.listen(0, "127.0.0.1"), "listening");
  t.after(() => elsewhere.close());
  const [x, o] = [await site.player(), await site.player()];
  const id = await site.match(x, o, ULTIMATE.settings);
  const { page } = await site.visitor(t);
  await page.goto(`http://127.0.0.1:${elsewhere.address().port}`);
  const heard = await page.evaluate(
    async ([match, token]) => {
      const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
      await fetch(`${match}/moves`, { method: "POST", headers, body: '{"move": "e5", "ply": 0}' });
      return new Promise((resolve, reject) => {
        const events = new EventSource(`${match}/events`);
        events.addEventListener("match", (event) => resolve(JSON.parse(event.data).last_move));
        events.addEventListener("error", reject);
      });
    },
    [`${site.server.url}/v1/matches/${id}`, x.token],
  );
  assert.equal(heard, "e5");
});

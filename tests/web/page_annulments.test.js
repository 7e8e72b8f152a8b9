// An annulled match reads the same on every screen, and its refund shows in the rating's graph.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ULTIMATE } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";

const adminToken = "the-admin-token";
const site = useSite({ adminToken, flags: ["--admin-token", adminToken] });
const NOTE = "<b>Engine</b> help";

test("a victim is told, and the match, the lists, the graph and the event agree", async (t) => {
  const [organiser, ...entrants] = await Promise.all(["Tess", "Ada", "Bob"].map(site.player));
  const cup = await site.tournament(organiser, { format: "round_robin", rated: true }, entrants);
  await site.act(organiser, `/tournaments/${cup}/start`);
  const { id, x, o } = await site.gameIn(cup, entrants);
  for (const [ply, move] of ULTIMATE.moves.slice(0, 12).entries())
    await site.move(ply % 2 ? o : x, id, move);
  await site.act(o, `/matches/${id}/resign`);
  await site.match(o, x, { game: "ultimate" }, ULTIMATE.moves);

  const watcher = await site.visitor(t, PHONE);
  await watcher.open(`match/${id}`);
  await watcher.sees("1 – 1", ".versus");
  await watcher.sees("+162", ".seat");
  const victim = await site.visitor(t, { as: o, locale: "fr-FR" });
  const streaming = victim.page.waitForResponse(/\/me\/events/);
  await victim.open("rules/ultimate");
  await streaming;

  await site.act({ token: adminToken }, `/players/${x.name}/annul`, { note: NOTE });
  await victim.sees(`Votre partie contre ${x.name} a été invalidée par un modérateur.`);
  await victim.open(`player/${o.name}`);
  await victim.sees("Partie invalidée", ".entry");
  await victim.sees(NOTE, ".entry");
  await victim.sees("De 1500 à 1500, en 1 partie classée.");
  await victim.sees("Le gros rond marque une partie invalidée");
  assert.match(await victim.page.locator(".refunds").getAttribute("d"), /^M100\.00,[\d.]+h0$/);

  for (const text of [
    "Match annulled by a moderator",
    NOTE,
    `As played: ${x.name} won by resignation.`,
    "it counts only in its tournament’s standings",
    "The rating points were given back.",
  ])
    await watcher.sees(text, ".status");
  await watcher.sees("0 – 1", ".versus");
  assert.equal(await watcher.page.locator(".seat .change").count(), 0);
  await watcher.open(`tournament/${cup}`);
  await watcher.sees("These standings still count 1 annulled game.");
  await watcher.sees("Game 1 (annulled)");
});

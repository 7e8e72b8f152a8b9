// A corrected result reads the same on every screen, and screens that are open follow it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { PHONE, useSite } from "./page/site.js";

const site = useSite();
const NOTE = "<b>Power</b> cut";

/** A finished tournament of one rated game, which x has won. */
async function playedEvent(format) {
  const [organiser, ...entrants] = await Promise.all([1, 2, 3].map(() => site.player()));
  const cup = await site.tournament(organiser, { format, rated: true }, entrants);
  await site.act(organiser, `/tournaments/${cup}/start`);
  const { id, x, o } = await site.gameIn(cup, entrants);
  await site.move(x, id, "e5");
  await site.move(o, id, "d4");
  await site.act(o, `/matches/${id}/resign`);
  [x.name, o.name] = [`Xena ${format}`, `Otto ${format}`];
  for (const player of [x, o]) await site.rename(player, player.name);
  const correct = (winner) => site.act(organiser, `/matches/${id}/correct`, { winner, note: NOTE });
  return { organiser, cup, id, x, o, correct };
}

test("open screens follow a correction, mark it, and keep the first result within reach", async (t) => {
  const { cup, id, x, o, correct } = await playedEvent("round_robin");
  const routes = [`match/${id}/1`, `player/${x.name}`, "watch", `tournament/${cup}`];
  const screens = [];
  for (const route of routes) {
    screens.push(await site.visitor(t, PHONE));
    await screens.at(-1).open(route);
  }
  const [match, profile, watch, tournament] = screens;
  await match.sees("1 – 0", ".versus");
  await correct("o");

  for (const [screen, within] of [[match, ".status"], [profile, ".entry"], [watch, ".entry"]]) {
    await screen.sees(`${o.name} won`, within);
    await screen.sees("after a correction", within);
    await screen.sees(`As played: ${x.name} won by resignation.`, within);
    await screen.sees(NOTE, within);
  }
  await match.sees("The ratings keep the result as played.");
  await match.sees("0 – 1", ".versus");
  const scores = await profile.page.locator("tr", { hasText: "Ultimate" }).innerText();
  assert.match(scores, /1\s+0\s+0\s+1$/);

  await tournament.sees(`First place: ${o.name}`);
  await tournament.sees("1 corrected result");
  await tournament.sees("Game 1 (corrected)");
  for (const screen of screens) await screen.isAccessible();
  const [file] = await Promise.all([
    tournament.page.waitForEvent("download"),
    tournament.click("Games as CSV"),
  ]);
  assert.doesNotMatch(file.url(), /plain/);
  const [headings, row] = (await readFile(await file.path(), "utf8")).split("\r\n");
  assert.equal(row.split(",")[headings.split(",").indexOf("final_winner")], "o");
  await tournament.click("1, after a correction");
  await tournament.sees(NOTE, ".status");
});

test("a player is told of a correction, and a bracket and a projector show it", async (t) => {
  const { cup, x, o, correct } = await playedEvent("knockout");
  const player = await site.visitor(t, { as: x, locale: "fr-FR" });
  const streaming = player.page.waitForResponse(/\/me\/events/);
  await player.open(`tournament/${cup}`);
  await streaming;
  const room = await site.visitor(t);
  await room.open(`tournament/${cup}/screen`);
  await correct("o");
  await player.sees(`Votre partie contre ${o.name} a été corrigée. Vous avez perdu.`);
  await player.sees("1*", ".bracket .through");
  await player.sees(o.name, ".bracket .through");
  await room.sees(`First place: ${o.name}`);
  await room.sees("1 corrected result");
});

test("a game that both forfeited is a draw once it is corrected to one", async (t) => {
  const [organiser, ...entrants] = await Promise.all([1, 2, 3].map(() => site.player()));
  const settings = { format: "round_robin", first_move_ms: 100 };
  const cup = await site.tournament(organiser, settings, entrants);
  await site.act(organiser, `/tournaments/${cup}/start`);
  const [{ id }] = (await site.api(`/matches?tournament=${cup}`)).items;
  const desk = await site.visitor(t, { as: organiser });
  await desk.open(`match/${id}`);
  await desk.sees("Both lost", ".status strong");
  await desk.page.getByText("Correct the result").click();
  await desk.page.getByText("Draw", { exact: true }).click();
  await desk.click("Save");
  await desk.sees("Draw", ".status strong");
  await desk.sees("As played: Both lost by forfeit.");
});

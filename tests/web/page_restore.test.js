// Pages that are open while the site is restored from a backup.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { test } from "node:test";

import { useSite } from "./page/site.js";
import { BINARY } from "./support/server.js";

const site = useSite();
const pair = () => Promise.all([site.player(), site.player()]);
const GAME = { game: "ultimate" };

/** Gives the function that restores it. */
function backUp() {
  const { database } = site.server;
  execFileSync(BINARY, ["backup", "--db", database, "--to", `${database}.backup`]);
  return async () => {
    await site.server.stop();
    for (const ending of ["-wal", "-shm"]) rmSync(database + ending, { force: true });
    renameSync(`${database}.backup`, database);
    await site.server.restart();
  };
}

async function watcher(t, route, player) {
  const visitor = await site.visitor(t, { as: player, expectFailedRequests: true });
  await visitor.open(route);
  return visitor;
}

const movesOn = ({ page }) => page.locator(".moves li").allInnerTexts();

test("a finished match goes back to the position of the backup, and is played on", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, GAME, ["e5", "d4"]);
  const restore = backUp();
  await site.move(x, id, "a1");
  await site.move(o, id, "b2");
  await site.act(o, `/matches/${id}/resign`);
  const player = await watcher(t, `match/${id}`, x);
  await player.sees("You won");
  await restore();
  await player.sees("this match has gone back");
  await player.reaches(2);
  await player.play("b2");
  await player.reaches(3);
  assert.deepEqual(await movesOn(player), ["e5", "d4", "b2"]);
});

test("a spectator who missed the restoring sees the moves that were played since", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, GAME, ["e5", "d4"]);
  const restore = backUp();
  await site.move(x, id, "a1");
  const spectator = await watcher(t, `match/${id}`);
  await spectator.reaches(3);
  await spectator.page.context().setOffline(true);
  await restore();
  await site.move(x, id, "b2");
  await site.move(o, id, "d5");
  await spectator.page.context().setOffline(false);
  await spectator.sees("b2", ".moves");
  await spectator.reaches(4);
  assert.deepEqual(await movesOn(spectator), ["e5", "d4", "b2", "d5"]);
});

test("what is newer than the backup goes, and the rest stays live", async (t) => {
  const [x, o] = await pair();
  const kept = await site.match(x, o, GAME, ["e5"]);
  const restore = backUp();
  const lost = await site.match(x, o, { game: "tempest", clock: { initial_ms: 600_000 } });
  const cup = await site.tournament(x);
  const home = await watcher(t, "", x);
  const match = await watcher(t, `match/${lost}`, o);
  const tournament = await watcher(t, `tournament/${cup}`);
  await home.has(`.entry[href="#/match/${lost}"]`);
  await restore();

  await home.sees("A match is gone");
  await home.lacks(home.page.locator(`[href="#/match/${lost}"]`));
  for (const screen of [match, tournament]) await screen.sees("Nothing has that name or address.");
  await site.move(o, kept, "d4");
  await home.sees("Your turn", ".entry");
  for (const screen of [home, match, tournament])
    await screen.lacks(screen.page.getByText("Connection lost"));
});

// What the page says and offers after much time: a round that fell due in an outage, an idle match.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { useSite } from "./page/site.js";
import { BINARY } from "./support/server.js";

const HOUR_S = 3600;
const scratch = mkdtempSync(join(tmpdir(), "morpion-"));
const controls = join(scratch, "controls");
writeFileSync(controls, new BigInt64Array(3));
// In place, since a server that has the file mapped would crash while it is empty.
const shiftTime = (seconds) =>
  writeFileSync(controls, new BigInt64Array(2).fill(BigInt(seconds)), { flag: "r+" });

const library = join(dirname(BINARY), "tests/support/libtime_shift.so");
const site = useSite({ environment: { LD_PRELOAD: library, SHIM_CONTROLS_FILE: controls } });
after(() => rmSync(scratch, { recursive: true }));

test("an overdue round says why it waits, and the organiser can begin it", async (t) => {
  const [teacher, ada, bob] = await Promise.all(["Teacher", "Ada", "Bob"].map(site.player));
  const settings = { format: "swiss", rounds: 2, round_delay_ms: HOUR_S * 1000 };
  const id = await site.tournament(teacher, settings, [ada, bob]);
  await site.act(teacher, `/tournaments/${id}/start`);
  const [game] = (await site.api(`/matches?tournament=${id}`)).items;
  await site.act(ada, `/matches/${game.id}/resign`);
  await site.server.stop();
  shiftTime(9 * HOUR_S);
  await site.server.restart();

  const desk = await site.visitor(t, { as: teacher });
  await desk.open(`tournament/${id}`);
  await desk.sees("The site was down when play was due.");
  await desk.click("Resume");
  await desk.sees("Round 2 of 2");
});

test("a rated match without a clock says when it is lost, and then why", async (t) => {
  const [x, o] = await Promise.all([site.player(), site.player()]);
  const id = await site.match(x, o, { game: "ultimate", rated: true }, ["e5"]);
  const player = await site.visitor(t, { as: x, expectFailedRequests: true });
  await player.open(`match/${id}`);
  await player.sees(/It is called off on .*, unless somebody moves\./);
  await site.move(o, id, "d4");
  await player.sees(/Move before .*, or you lose\./);
  await site.move(x, id, "a1");
  await player.sees(/O must move before/);
  shiftTime(32 * 24 * HOUR_S);
  await player.sees("You won");
  await player.sees("as the loser stopped moving");
  assert.doesNotMatch(await player.page.locator(".status").innerText(), /before/);
});

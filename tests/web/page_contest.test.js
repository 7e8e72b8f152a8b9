// A teacher's contest on a site for members.
import assert from "node:assert/strict";
import { mkdtemp, readFile, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { FOR_MEMBERS, teacher } from "./page/classes.js";
import { PHONE, useSite } from "./page/site.js";
import { startBrowserIn } from "./support/browser.js";

const site = useSite(FOR_MEMBERS);

async function startedEvent(organiser, format, count) {
  const id = await site.tournament(organiser, { format, ...(format === "swiss" && { rounds: 2 }) });
  const rows = Array.from({ length: count }, (_, i) => ({
    name: `${format} ${i + 1}`,
    id: `secret${i}`,
  }));
  const { items } = await site.act(organiser, `/tournaments/${id}/roster`, { rows });
  await site.act(organiser, `/tournaments/${id}/start`);
  const games = await site.api(`/matches?tournament=${id}`, organiser);
  return { id, students: items, games: games.items };
}

test("the organiser pauses, corrects and disqualifies, and the crosstable follows", async (t) => {
  const organiser = await teacher(site, "Noether");
  const { id, games } = await startedEvent(organiser, "round_robin", 4);
  const desk = await site.visitor(t, { as: organiser });
  await desk.open(`tournament/${id}`);
  await desk.click("Pause after these games");
  await desk.sees("Paused", ".status");
  const [{ id: game, players }] = games;
  await site.act(organiser, `/matches/${game}/adjudicate`, { winner: "x" });
  await desk.sees(/^1$/, ".crosstable td:nth-child(n+3)");
  await desk.open(`match/${game}`);
  await desk.page.getByText("Correct the result").click();
  await desk.page.getByRole("radio").last().check();
  await desk.click("Save");
  await desk.sees("Draw after a correction", ".state");
  await desk.open(`tournament/${id}`);
  await desk.sees("0.5", ".crosstable");
  await desk.page.getByText("Entrants, name and dates").click();
  await desk.page.getByLabel("Who has broken").selectOption(players.x[0]);
  await desk.confirm("Disqualify");
  await desk.sees("(disqualified)", ".ranked tr:last-child");
  await desk.isAccessible();
});

test("a bracket shows who went through, and an idle page asks for nothing", async (t) => {
  const organiser = await teacher(site, "Germain");
  const { id, games } = await startedEvent(organiser, "knockout", 3);
  const visitor = await site.visitor(t, { as: organiser, ...PHONE });
  await visitor.open(`tournament/${id}`);
  await site.act(organiser, `/matches/${games[0].id}/adjudicate`, { winner: "o" });
  await visitor.sees(games[0].players.o[0], ".bracket > :last-child");
  await visitor.sees("Round 2 of 2");
  await visitor.isAccessible();
  await sleep(1500);
  const requests = [];
  visitor.page.on("request", (request) => requests.push(request.url()));
  await sleep(2500);
  assert.deepEqual(requests, []);
});

test("a projector shows live boards and pages the standings, without the list's numbers", async (t) => {
  const organiser = await teacher(site, "Lovelace");
  const { id, students, games } = await startedEvent(organiser, "swiss", 14);
  const room = await site.visitor(t, { as: organiser, viewport: { width: 1280, height: 720 } });
  await room.page.clock.install();
  await room.open(`tournament/${id}/screen`);
  await room.has(".boards li:nth-child(6)");
  await site.move(
    students.find(({ player }) => player === games[0].to_move[0]),
    games[0].id,
    "e5",
  );
  await room.has('.boards [data-ply="1"]');
  await room.isInView(".projector");
  assert.equal(await room.page.getByText("secret").count(), 0);
  await room.page.clock.runFor(8000);
  await room.sees("swiss 14", ".ranked");
  await room.isAccessible();
});

test("the browser's disk keeps the page, and none of the teacher's standings", async (t) => {
  const organiser = await teacher(site, "Franklin");
  const { id } = await startedEvent(organiser, "round_robin", 2);
  const profile = await mkdtemp(join(tmpdir(), "morpion-"));
  t.after(() => rm(profile, { recursive: true }));
  const context = await startBrowserIn(profile);
  try {
    const session = JSON.stringify(organiser);
    await context.addInitScript((text) => localStorage.setItem("morpion.session", text), session);
    const page = await context.newPage();
    const standings = page.waitForResponse(/standings/);
    await page.goto(`${site.server.url}/#/tournament/${id}`);
    assert.match(await (await standings).text(), /secret1/);
  } finally {
    await context.close();
  }
  const paths = await readdir(profile, { recursive: true });
  const cached = paths.filter((path) => /Cache_Data\/\w+_\d$/.test(path));
  const files = await Promise.all(cached.map((path) => readFile(join(profile, path))));
  const keeps = (text) => files.some((bytes) => bytes.includes(text));
  assert.deepEqual([keeps("/web/"), keeps("/standings"), keeps("secret1")], [true, false, false]);
});

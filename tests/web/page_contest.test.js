// A teacher's contest on a site for members.
import assert from "node:assert/strict";
import { mkdtemp, readFile, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PHONE, useSite } from "./page/site.js";
import { startBrowserIn } from "./support/browser.js";

const adminToken = "an-admin-token-for-tests";
const site = useSite({ adminToken, flags: ["--members-only", "--admin-token", adminToken] });

async function teacher(name) {
  const player = await site.player(name);
  await site.api(`/players/${name}`, {
    token: adminToken,
    method: "PATCH",
    body: { may_enrol: true },
  });
  return player;
}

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

async function downloaded(visitor, name) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.click(name)]);
  return readFile(await file.path(), "utf8");
}

test("a list becomes slips, and a slip signs a student in", async (t) => {
  const organiser = await teacher("Curie");
  const id = await site.tournament(organiser);
  const desk = await site.visitor(t, { as: organiser, expectFailedRequests: true });
  await desk.open(`tournament/${id}`);
  await desk.page.getByText("Class list").click();
  await desk.fill("Or paste", "Name\tID\nAda\t1\nBob\t1");
  await desk.click("See what will be made");
  await desk.sees("Row 3: An earlier row has the same number.");
  await desk.fill("Or paste", "");
  const buffer = Buffer.from("Nom;Prénom;N°;Groupe\n<b>Roy</b>;Zoé;007;A\nLi;Na;8;A\n", "latin1");
  await desk.page
    .getByLabel("A file")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await desk.click("See what will be made");
  await desk.click("Zoé · Prénom · N°");
  await desk.sees("Columns left out: Groupe");
  await desk.isAccessible();
  assert.deepEqual((await site.api(`/tournaments/${id}`, organiser)).entrants, []);
  await desk.click("Enter these 2");
  await desk.page.evaluate(() => (window.print = () => undefined));
  await desk.click("Print sign-in slips");
  await desk.page.emulateMedia({ media: "print" });
  await desk.sees("Zoé <b>Roy</b>", ".slips");
  assert.equal(await desk.page.locator("main").isVisible(), false);
  const link = await desk.page.locator(".slips code").first().textContent();
  await desk.page.emulateMedia({ media: "screen" });
  assert.match(await downloaded(desk, "Save them as CSV"), /#\/sign-in\//);
  assert.match(await downloaded(desk, "Standings as CSV"), /Zoé <b>Roy<\/b>,'007/);
  await desk.page.getByText("Entrants, name and dates").click();
  await desk.fill(
    "Starts by itself",
    new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16),
  );
  await desk.click("Schedule");

  const student = await site.visitor(t, { ...PHONE, expectFailedRequests: true });
  await student.open(`tournament/${id}`);
  await student.sees("For members only");
  await student.page.goto(link);
  await student.sees("You are entered.");
  await student.sees("It starts on");
  assert.ok(student.page.url().endsWith(`#/tournament/${id}`));
  assert.equal(await student.page.getByText("007").count(), 0);
  await student.open("board/ultimate?moves=e5");
  await student.isAccessible();
});

/** Sends a file that is not in UTF-8, and gives the page and the buttons of its readings. */
async function askedAbout(t, organiser, bytes, locale, [list, file, send]) {
  const id = await site.tournament(organiser);
  const desk = await site.visitor(t, { as: organiser, locale, expectFailedRequests: true });
  await desk.open(`tournament/${id}`);
  await desk.page.getByText(list, { exact: true }).click();
  const buffer = Buffer.from(bytes, "latin1");
  await desk.page.getByLabel(file).setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await desk.click(send);
  const readings = desk.page.locator("[role=group] button:has(bdi)");
  await readings.first().waitFor();
  return { desk, readings };
}

test("a list in another charset is shown in each likely reading, and one is chosen", async (t) => {
  const organiser = await teacher("Mirzakhani");
  const french = ["Liste de classe", "Un fichier", "Voir ce qui sera créé"];
  const { desk, readings } = await askedAbout(t, organiser, "Nom\rL\x8Ea\r", "fr-FR", french);
  await desk.sees("Quelle est la bonne orthographe");
  const texts = await readings.allTextContents();
  assert.deepEqual(texts.slice(0, 2), ["LŽa", "Léa"]);
  assert.equal(new Set(texts).size, texts.length);
  await desk.isAccessible();
  await desk.page.keyboard.press("Tab");
  await desk.page.keyboard.press("Enter");
  await desk.sees("Léa", "table");
  await desk.page.keyboard.press("Enter");
  await desk.page.getByRole("button", { name: "Imprimer" }).waitFor();

  const english = ["Class list", "A file", "See what will be made"];
  const polish = await askedAbout(t, organiser, "Name\n\xA3ukasz\n", "pl-PL", english);
  assert.equal(await polish.readings.first().textContent(), "Łukasz");
  const bytes = Buffer.from("Name\nZoé\n", "utf16le").toString("latin1");
  const wide = await askedAbout(t, organiser, bytes, "en-GB", english);
  assert.deepEqual(await wide.readings.allTextContents(), ["Zoé"]);
  await wide.readings.click();
  await wide.desk.sees("Zoé", "table");
});

test("the organiser pauses, corrects and disqualifies, and the crosstable follows", async (t) => {
  const organiser = await teacher("Noether");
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
  const organiser = await teacher("Germain");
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
  const organiser = await teacher("Lovelace");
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
  const organiser = await teacher("Franklin");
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

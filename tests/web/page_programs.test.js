// A class hands in programs on the page, and a host plays them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { FOR_MEMBERS, chooseFile, teacher, unfold } from "./page/classes.js";
import { PHONE, useSite } from "./page/site.js";
import { BINARY } from "./support/server.js";
import { until } from "./support/until.js";

const site = useSite(FOR_MEMBERS);

const MARKUP = "<img src=x onerror=alert(1)>";
const BROKEN = "print('e5'\n";
/** It passes its trial, and crashes against Bob. */
const BRITTLE = `import json, sys
for line in sys.stdin:
    match = json.loads(line)
    if "Bob" in str(match["players"]):
        print("thinking\\n" * 100, file=sys.stderr)
        raise ValueError("${MARKUP}")
    print(match["legal_moves"][0], flush=True)
`;

async function enrol(organiser, id, names) {
  const rows = names.map((name, index) => ({ name, id: `s${index + 1}` }));
  const { items } = await site.act(organiser, `/tournaments/${id}/roster`, { rows });
  return items.map(({ player_id, player, token }) => ({ id: player_id, name: player, token }));
}

/** Runs the command that the page gives, as a shell would. */
function startHost(t, command) {
  const [variable, , ...words] = command.split(" ");
  const [name, token] = variable.split("=");
  const host = spawn(BINARY, words, { env: { ...process.env, [name]: token }, stdio: "ignore" });
  const ended = once(host, "close");
  t.after(() => host.kill() && ended);
}

async function handIn(visitor, name, content) {
  await chooseFile(visitor, "Choose a file", content, name);
  await visitor.click("Hand in");
}

async function downloaded(visitor, label) {
  const coming = visitor.page.waitForEvent("download");
  await visitor.click(label);
  const download = await coming;
  return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
}

test("a pupil mends a broken program, loses by a crash, and reads why", async (t) => {
  const organiser = await teacher(site, "Hopper");
  const desk = await site.visitor(t, { as: organiser });
  await desk.open("new-tournament");
  await desk.fill("Tournament’s name", "Bots");
  await desk.page.getByLabel("Round robin").check();
  await desk.page.getByLabel("Rated:").check();
  await desk.page.getByLabel("Entrants hand in programs").check();
  await desk.click("Create");
  await desk.sees("No host is there");
  const id = desk.page.url().split("/").at(-1);
  const { hosted, rated, clock } = await site.api(`/tournaments/${id}`, organiser);
  assert.deepEqual([hosted, rated], [true, false]);
  assert.deepEqual([clock.per_move_ms, clock.first_move_extra_ms], [150, 2000]);
  // On a busy machine, that clock could end a game before the crash does.
  const body = { clock: { per_move_ms: 20_000 } };
  await site.api(`/tournaments/${id}`, { token: organiser.token, method: "PATCH", body });
  const [ada] = await enrol(organiser, id, ["Ada", "Bob", "Cy"]);

  const pupil = await site.visitor(t, { as: ada, ...PHONE });
  await pupil.open(`tournament/${id}`);
  // The browser would log a refused request, so this one is never sent.
  await handIn(pupil, "huge.py", Buffer.alloc(4 * 1024 * 1024 + 1));
  await pupil.sees("larger than 4 MiB");
  await handIn(pupil, "broken.py", BROKEN);
  await pupil.sees("Waiting", ".folds");
  await pupil.sees("No host is there just now");
  const [, starter] = await downloaded(pupil, "Python");

  const command = desk.page.locator(".command");
  assert.match(await command.textContent(), /^MORPION_TOKEN=… morpion host /);
  await desk.confirm("Show the token");
  await desk.sees("Hide the token");
  startHost(t, await command.textContent());
  await desk.press(desk.page.locator("summary", { hasText: "Bob (s2)" }));
  await desk.page.locator(".folds [open]").getByLabel("Choose a file").setInputFiles({
    name: "bob.py",
    mimeType: "text/plain",
    buffer: Buffer.from(starter),
  });
  await desk.click("Hand in");

  await pupil.sees("SyntaxError", ".log");
  await pupil.isAccessible();
  assert.deepEqual(await downloaded(pupil, "Download"), ["broken.py", BROKEN]);
  const dataTransfer = await pupil.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "<b>mine.py"));
    return transfer;
  }, BRITTLE);
  await pupil.page.dispatchEvent(".drop-zone", "drop", { dataTransfer });
  await pupil.click("Hand in");
  await pupil.sees("<b>mine.py plays for you.");

  await desk.sees("Plays", ".folds [open]");
  await desk.click("Start the tournament");
  await desk.sees(/^1 entrant has no ready program.*: Cy \(s3\)\.\s+Start now/, "dialog");
  await desk.agree("Start the tournament");
  await desk.sees("1 host is there");
  await desk.page.getByLabel("No program").check();
  const listed = desk.page.locator(".programs > div > .folds summary");
  assert.deepEqual(await listed.allTextContents(), ["Cy (s3) No program"]);

  await pupil.sees("your program crashed", ".own-games li:first-child");
  await pupil.press(pupil.page.locator(".own-games a").first());
  await pupil.sees(`ValueError: ${MARKUP}`, ".log");
  await pupil.sees("<b>mine.py", ".played");
  assert.doesNotMatch(await pupil.page.locator("main").textContent(), /bob\.py/);
  const hiddenPx = await pupil.page.locator(".log").evaluate((box) => {
    const [inner, outer] = [box.firstChild, box].map((one) => one.getBoundingClientRect());
    return { above: outer.top - inner.top, below: inner.bottom - outer.bottom };
  });
  assert.ok(hiddenPx.above > 100 && hiddenPx.below <= 0, JSON.stringify(hiddenPx));

  await desk.open(`match/${await pupil.matchId()}`);
  await desk.sees("ValueError", ".log");
  await desk.sees("bob.py", ".played");
  await desk.isAccessible();
  await desk.page.locator(".match-programs").getByLabel("Bob").check();
  await desk.sees("It wrote nothing");
});

test("a hosted game asks nothing of its entrants, and waits again when its host leaves", async (t) => {
  const organiser = await teacher(site, "Liskov");
  const id = await site.tournament(organiser, { hosted: true, clock: { initial_ms: 5000 } });
  const pupils = await enrol(organiser, id, ["Dee", "Eve"]);
  const pupil = await site.visitor(t, { as: pupils[0], locale: "fr-FR" });
  await pupil.open(`tournament/${id}`);
  // The test is the host, so that the game stands still.
  const host = await site.act(organiser, "/hosts", { jobs: 2, languages: ["python"] });
  const tasks = async () => (await site.act(organiser, `/hosts/${host.id}/tasks`)).items;
  for (const one of pupils) await site.act(one, `/tournaments/${id}/programs?filename=a.py`);
  const verdict = { status: "ready", language: "python", log: "" };
  for (const trial of await tasks())
    await site.act(organiser, `/hosts/${host.id}/trials/${trial.id}`, verdict);

  await site.act(organiser, `/tournaments/${id}/start`);
  await pupil.sees("Votre partie est la nº 1 dans la file");
  await until(async () => (await tasks()).length);
  await pupil.click("Voir jouer votre programme");
  await pupil.sees("a.py", ".played");
  await pupil.sees(/^Au tour de \w+$/, ".status");
  await tasks();
  await sleep(250);
  assert.deepEqual(await pupil.page.locator(".clock").allTextContents(), ["5.00", "5.00"]);
  const offers = '.actions button, .square[aria-disabled="false"], .first-move, .notice';
  assert.equal(await pupil.page.locator(offers).filter({ visible: true }).count(), 0);
  assert.equal(await pupil.page.evaluate(() => localStorage.getItem("morpion.rung")), null);

  await site.api(`/hosts/${host.id}`, { ...organiser, method: "DELETE" });
  await pupil.sees("sera rejouée", ".status");
  await pupil.open(`tournament/${id}`);
  await pupil.sees("En attente d’un hôte", ".pairing");

  // Every pause is now over at once, so only leaving or hiding the screen stops its asking.
  await pupil.page.evaluate(() => (performance.now = () => Date.now() * 1000));
  const isPoll = (request) => /\/(hosts|programs)\b/.test(request.url());
  async function pollsAfter(action) {
    await pupil.page.waitForRequest(isPoll);
    await action();
    await sleep(100);
    const polls = [];
    pupil.page.on("request", (request) => isPoll(request) && polls.push(request.url()));
    await sleep(600);
    return [...polls];
  }
  assert.deepEqual(await pollsAfter(() => pupil.open("rules/ultimate")), []);
  await pupil.open(`tournament/${id}`);
  assert.deepEqual(await pollsAfter(() => pupil.hide()), []);
});

test("a running event's deadline and games at once are changed, and a copy keeps them", async (t) => {
  const organiser = await teacher(site, "Allen");
  const id = await site.tournament(organiser, { hosted: true });
  await enrol(organiser, id, ["Flo", "Gus"]);
  await site.act(organiser, `/tournaments/${id}/start`);
  const desk = await site.visitor(t, { as: organiser, timezoneId: "UTC" });
  await desk.open(`tournament/${id}`);
  await desk.sees("Handing in has closed");
  await unfold(desk, "Entrants, name and dates");
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString().slice(0, 16);
  await desk.fill("Programs are due by", tomorrow);
  await desk.fill("Games at once", "3");
  await desk.click("Save how it is played");
  await desk.sees("Programs can be handed in until");
  await desk.click("Copy this tournament");
  await desk.click("Create");
  await desk.sees("Open for entries");
  const copy = await site.api(`/tournaments/${desk.page.url().split("/").at(-1)}`, organiser);
  assert.deepEqual(
    [copy.id === id, copy.hosted, copy.games_at_once, copy.submissions_close_at.slice(0, 16)],
    [false, true, 3, tomorrow],
  );
});

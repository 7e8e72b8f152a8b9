// A teacher's class lists on the page: settling how one is read, and its slips and grades.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  FOR_MEMBERS,
  chooseFile,
  classroom,
  download,
  enter,
  previewList,
  printedSlips,
  rowBox,
  unfold,
} from "./page/classes.js";
import { PHONE, useSite } from "./page/site.js";

const site = useSite({ ...FOR_MEMBERS, rateLimit: true });
const latin1 = (text) => Buffer.from(text, "latin1");

test("a list becomes slips, and a slip signs a student in", async (t) => {
  const { organiser, desk, id } = await classroom(site, t, "Curie");
  await desk.open(`tournament/${id}`);
  await unfold(desk, "Class list");
  await desk.click("See what will be made");
  await desk.sees("Choose a file first.");
  await desk.fill("Or paste", "Name\tID\nAda\t1\nBob\t1");
  await desk.click("See what will be made");
  await desk.sees("Row 3: An earlier row has the same number.");
  await chooseFile(
    desk,
    "A file",
    latin1("Nom;Prénom;N°;Groupe\n<b>Roy</b>;Zoé;007;A\nLi;Na;8;A\n"),
  );
  await desk.click("See what will be made");
  await desk.click("Zoé · Prénom · N°");
  await desk.sees("Columns left out: Groupe");
  await desk.sees("2 new");
  await desk.isAccessible();
  assert.deepEqual((await site.api(`/tournaments/${id}`, organiser)).entrants, []);
  await desk.click("Enter these 2");
  const [{ link, text }] = (await printedSlips(desk, "Print 2 sign-in slips", "Letter")).filter(
    (slip) => slip.text.includes("007"),
  );
  assert.match(text, /^Zoé &lt;b&gt;Roy&lt;\/b&gt; 007 Cup/);
  assert.match(String((await download(desk, "Save sign-in links as CSV")).bytes), /#\/sign-in\//);
  assert.match(String((await download(desk, "Standings as CSV")).bytes), /Zoé <b>Roy<\/b>,'007/);
  await desk.page.getByText("Entrants, name and dates").click();
  await desk.fill(
    "Starts by itself",
    new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16),
  );
  await desk.click("Schedule");

  const student = await site.visitor(t, { ...PHONE, expectFailedRequests: true });
  await student.open(`tournament/${id}`);
  await student.sees("For members only");
  await student.fill("Code on your slip", "0000");
  await student.click("Use this code");
  await student.sees("A slip’s code has 13 letters and digits");
  await student.isAccessible();
  await student.page.goto(link);
  await student.sees("You are entered.");
  await student.sees("It starts on");
  assert.ok(student.page.url().endsWith(`#/tournament/${id}`));
  assert.equal(await student.page.getByText("007").count(), 0);
  await student.open("board/ultimate?moves=e5");
  await student.isAccessible();

  // This teacher has no password, and would lose their tournament by trying the slip out.
  await desk.page.goto(link);
  await desk.sees("Curie has matches or tournaments but no password", "dialog");
});

/** Sends a file that is not in UTF-8, and gives the page and the buttons of its readings. */
async function askedAbout(t, name, bytes, locale, [list, file, send]) {
  const { desk, id } = await classroom(site, t, name, { locale });
  await desk.open(`tournament/${id}`);
  await unfold(desk, list);
  await chooseFile(desk, file, bytes);
  await desk.click(send);
  const readings = desk.page.locator("[role=group] button:has(bdi)");
  await readings.first().waitFor();
  return { desk, readings };
}

test("a list in another charset is shown in each likely reading, and one is chosen", async (t) => {
  const french = ["Liste de classe", "Un fichier", "Voir ce qui sera créé"];
  const { desk, readings } = await askedAbout(
    t,
    "Agnesi",
    latin1("Nom\rL\x8Ea\r"),
    "fr-FR",
    french,
  );
  await desk.sees("Quelle est la bonne orthographe");
  const texts = await readings.allTextContents();
  assert.deepEqual(texts.slice(0, 2), ["LŽa", "Léa"]);
  assert.equal(new Set(texts).size, texts.length);
  await desk.isAccessible();
  await desk.page.keyboard.press("Tab");
  await desk.page.keyboard.press("Enter");
  await desk.sees("Léa", "table");
  await desk.sees("1 nouveau");
  await desk.page.keyboard.press("Enter");
  await desk.has("button:focus:has-text('Imprimer')");

  const english = ["Class list", "A file", "See what will be made"];
  const polish = await askedAbout(t, "Rasiowa", latin1("Name\n\xA3ukasz\n"), "pl-PL", english);
  assert.equal(await polish.readings.first().textContent(), "Łukasz");
  const wide = await askedAbout(t, "Ball", Buffer.from("Name\nZoé\n", "utf16le"), "en-GB", english);
  assert.deepEqual(await wide.readings.allTextContents(), ["Zoé"]);
  await wide.readings.click();
  await wide.desk.sees("Zoé", "table");
});

test("a list that is refused is settled in its table, on a phone", async (t) => {
  const { desk, id, newEvent, people } = await classroom(site, t, "Noether", PHONE);
  const choose = (label, option) => desk.page.getByLabel(label).selectOption({ label: option });
  await previewList(desk, id, "Class 4B\nKin,Tag,Locker\nRoy,Zoé,71\nLi,Na,72\n");
  await desk.sees("No row has a heading such as Name or ID.");
  await desk.isInView(".problem:focus");
  await desk.isAccessible();
  await choose("Headings are in", "Row 2: Kin, Tag, Locker");
  await desk.sees("Left out: above the headings");
  await choose("Names are in", "Tag");
  await choose("Part 2 of the name", "Kin");
  await choose("Numbers (ids) are in", "Locker");
  await desk.sees("Zoé Roy 71");
  await enter(desk, "Enter these 2");
  assert.deepEqual(await people(id), [
    ["Zoé Roy", "71"],
    ["Na Li", "72"],
  ]);

  const second = await newEvent("Second");
  await previewList(desk, second, "Name,ID,ID\nAda,11,21\nBob,12,22,late\nCy,11,23\nTotal,,\n");
  await desk.sees("Two columns could mean the same.");
  await desk.sees("They are columns 2 and 3.");
  await choose("Numbers (ids) are in", "ID (column 2)");
  await desk.sees("Row 3: It has more cells than there are headings.");
  await desk.click("It is right as shown");
  await desk.click("Go to row 4");
  await desk.page.keyboard.press("Space");
  await desk.sees("Left out: a total or an average");
  await rowBox(desk, 5).check();
  await desk.sees("3 new");
  await enter(desk, "Enter these 3");
  assert.deepEqual(await people(second), [
    ["Ada", "11"],
    ["Bob", "12"],
    ["Total", null],
  ]);

  const third = await newEvent("Third");
  await previewList(desk, third, "Name,Name\nDi,Fay\nEd,Gus\n");
  await desk.click("It is right as shown");
  await enter(desk, "Enter these 2");
  assert.deepEqual((await people(third)).flat(), ["Di", null, "Ed", null]);
});

test("an id with another name is one person or two, as the teacher says", async (t) => {
  const { desk, id, newEvent, enrol, roster } = await classroom(site, t, "Germain");
  const [{ player_id }] = await enrol(id, [{ name: "Ada Byron", id: "71" }]);
  for (const [choice, verdict, isSame] of [
    ["They are other people", "1 new", false],
    ["It is the same person", "Was “Ada Byron” · Known", true],
  ]) {
    const event = await newEvent(choice);
    await previewList(desk, event, "Name,ID\nGrace King,71\n");
    await desk.sees("Row 2: An earlier list has this number with another name.");
    await desk.sees("There it is “Ada Byron”, and here “Grace King”.");
    await desk.page.getByLabel(choice).check();
    await desk.sees(verdict);
    await enter(desk, "Enter this one");
    const [pupil] = await roster(event);
    assert.deepEqual([pupil.label, pupil.player_id === player_id], ["Grace King", isSame]);
    await desk.confirm("Erase the list’s names and numbers");
    await desk.lacks(desk.page.locator(".class-outcome"));
  }
});

test("last time's class is entered without a file, and can have further slips", async (t) => {
  const { desk, id, newEvent, enrol, roster } = await classroom(site, t, "Lovelace");
  const [ada, bob, cy] = await enrol(id, [{ name: "Ada" }, { name: "Bob" }, { name: "Cy" }]);
  await site.api("/me", { token: cy.token, method: "PATCH", body: { password: "open sesame" } });
  const next = await newEvent("Next");
  await desk.open(`tournament/${next}`);
  await unfold(desk, "Class list");
  await desk.click("Use this class");
  await desk.sees("3 known from before");
  await rowBox(desk, 2).uncheck();
  await enter(desk, "Enter these 2");
  await desk.sees("2 have an account already, and keep last time’s slip");
  const ids = (pupils) => pupils.map(({ player_id }) => player_id);
  assert.deepEqual(ids(await roster(next)), ids([ada, cy]));
  const owners = (slips) =>
    Promise.all(
      slips.map(async ({ code }) => (await site.api("/tokens", { body: { code } })).name),
    );
  const further = await printedSlips(desk, "Print further slips for these 2");
  assert.deepEqual(await owners([...further, ada]), [ada.player, ada.player]);
  await desk.sees("One gets no slip");

  await site.act(bob, `/tournaments/${id}/withdraw`);
  await desk.open(`tournament/${id}`);
  await unfold(desk, "Sign-in slips");
  await desk.has("option:disabled:text('Cy')");
  assert.deepEqual(await owners(await printedSlips(desk, "Print further slips for everybody")), [
    ada.player,
  ]);
  assert.equal((await roster(id))[1].entered, false);
  await desk.page.getByLabel("Who has lost").selectOption("Bob");
  await desk.confirm("Make a new slip");
  await desk.sees("Bob", "main .slip");
  await desk.isAccessible();
});

test("grades come back in the file's own bytes, with who was not matched", async (t) => {
  const { organiser, desk, id, enrol } = await classroom(site, t, "Châtelet", {
    ...PHONE,
    locale: "fr-FR",
  });
  await enrol(id, [
    { name: "Léa Roy", id: "007" },
    { name: "Noé Li", id: "008" },
  ]);
  await site.act(organiser, `/tournaments/${id}/start`);
  const [game] = (await site.api(`/matches?tournament=${id}`, organiser)).items;
  await site.act(organiser, `/tournaments/${id}/pause`);
  await site.act(organiser, `/matches/${game.id}/adjudicate`, { winner: null });
  await desk.open(`tournament/${id}`);
  await unfold(desk, "Notes");
  await chooseFile(
    desk,
    "à compléter",
    latin1("Qui;Casier\r\nLéa Roy;007\r\nZoé Vidal;009\r\n"),
    "4B.csv",
  );
  await desk.click("Le rapprocher des résultats");
  await desk.click("Léa Roy · Zoé Vidal");
  await desk.sees("Aucune ligne n’a d’en-tête");
  await desk.page.getByLabel("Ligne des en-têtes").selectOption("1");
  await desk.sees("Les en-têtes", "td");
  await desk.page.getByLabel("Colonne des noms").selectOption("Qui");
  await desk.page.getByLabel("Colonne des numéros").selectOption("Casier");
  await desk.sees(/sans résultats \(1\)\s: Zoé Vidal \(009\)/);
  await desk.sees(/manquent au fichier \(1\)\s: Noé Li \(008\)/);
  await desk.sees("1 sur 2 retrouvé");
  await desk.isAccessible();
  assert.deepEqual(await download(desk, "Télécharger le fichier avec les notes"), {
    name: "4B-notes.csv",
    bytes: latin1(
      "Qui;Casier;rank;points;played;failures\r\nLéa Roy;007;1;0,5;1;0\r\nZoé Vidal;009;;;;\r\n",
    ),
  });
});

test("a member who may not enrol others is told whom to ask", async (t) => {
  const organiser = await site.player("Member");
  const desk = await site.visitor(t, { as: organiser, expectFailedRequests: true });
  await desk.open(`tournament/${await site.tournament(organiser)}`);
  await unfold(desk, "Class list");
  await desk.sees("only some accounts may enter a class");
});

test("every rule that the server can name has its text", async (t) => {
  const { page } = await site.visitor(t, { unbundled: true, expectFailedRequests: true });
  await page.goto(site.server.url);
  const texts = await page.evaluate(
    async () => (await window.pageModule("core/i18n.js")).LANGUAGES.en,
  );
  const { schemas } = (await (await fetch(`${site.server.url}/openapi.json`)).json()).components;
  const rules = schemas.Problem.properties.rule["x-extensible-enum"];
  const reasons = schemas.SkipReason["x-extensible-enum"];
  assert.ok(rules.includes("changed_person") && reasons.includes("summary"));
  assert.deepEqual(
    rules.filter((rule) => !texts[`list.${rule}`] && !texts[`rule.${rule}`]),
    [],
  );
  assert.deepEqual(
    reasons.filter((why) => !texts[`skipped.${why}`]),
    [],
  );
});

// A term of a class, from the course system's export to the grade book, on a site for members with
// the default limits. The pupils' moves go through the API, and the rest through the page.
//
// The pupil with the lower id always wins, so the test knows each result without asking the server.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { openInSpreadsheet } from "./features/grades/spreadsheet.js";
import {
  FOR_MEMBERS,
  chooseFile,
  download,
  previewList,
  printedSlips,
  teacher,
  unfold,
} from "./page/classes.js";
import { PHONE, useSite } from "./page/site.js";
import { until } from "./support/until.js";

const site = useSite({ ...FOR_MEMBERS, rateLimit: true });
const exported = (name) => readFile(new URL(`../class_lists/${name}.csv`, import.meta.url));
const FIRST_EXPORT = await exported("canvas-gradebook");
const LATER_EXPORT = await exported("canvas-gradebook-later");

/** By id. Each gains a `token`, a `player_id` and a slip's `link` and `code`. */
const pupils = new Map(
  [...String(LATER_EXPORT).matchAll(/^"(.+)",(501\d\d),.*,AI 101 (.),/gm)].map(
    ([, label, id, group]) => [id, { label, id, group }],
  ),
);
const [RENAMED, SWAPPER, OTHER_SWAPPER, LEAVER, LOSER_OF_SLIP, CRASHER, LATECOMER] = [
  50102, 50103, 50104, 50111, 50107, 50130, 50188,
].map((id) => pupils.get(String(id)));
const inGroup = (group) => [...pupils.values()].filter((pupil) => pupil.group === group);
const byStrength = (a, b) => a.id - b.id;

/** Each slip must sign in as the pupil whose name and id are printed on it. */
async function handOut(slips, event, organiser, title) {
  const { items: roster } = await site.api(`/tournaments/${event}/roster`, organiser);
  for (const { link, code, text } of slips) {
    const [, token] = link.match(`^${site.server.url}/#/sign-in/(.+)/${event}$`);
    const me = await site.api("/me", { token });
    const pupil = pupils.get(roster.find(({ player_id }) => player_id === me.id).external_id);
    for (const part of [`${pupil.label} ${pupil.id}`, title, new URL(site.server.url).host])
      assert.ok(text.replaceAll("&apos;", "'").includes(part), `${part} is not in ${text}`);
    assert.equal((await site.api("/tokens", { body: { code } })).name, me.name);
    Object.assign(pupil, { token, player_id: me.id, link, code });
  }
}

/** Plays the games that are under way, and adds them to `games`. */
async function playRound(event, organiser, games) {
  const { items } = await site.api(`/matches?tournament=${event}&status=active`, organiser);
  const seated = ([id]) => [...pupils.values()].find(({ player_id }) => player_id === id);
  async function play({ id, player_ids }) {
    const [x, o] = [seated(player_ids.x), seated(player_ids.o)];
    const [winner, loser] = [x, o].sort(byStrength);
    await site.move(x, id, "e5");
    await site.move(o, id, "d4");
    await site.act(loser, `/matches/${id}/resign`, loser === CRASHER ? { cause: "crash" } : {});
    games.push({ id, players: [x, o], winner });
  }
  await Promise.all(items.map(play));
}

async function playOut(event, organiser, games = []) {
  await until(async () => {
    await playRound(event, organiser, games);
    return (await site.api(`/tournaments/${event}`, organiser)).status === "finished";
  });
  return games;
}

/** Points, games played and failures. */
function figuresOf(pupil, games) {
  const own = games.filter(({ players }) => players.includes(pupil));
  const points = own.reduce(
    (sum, { winner }) => sum + (winner ? Number(winner === pupil) : 0.5),
    0,
  );
  return [points, own.length, pupil === CRASHER ? own.length - points : 0];
}

/** In a Swiss of two rounds, of which LATECOMER missed the first and LEAVER the second. */
function practiceRankOf(pupil, games) {
  const pointsOf = (one) => figuresOf(one, games)[0];
  /** Points, then Buchholz, then Sonneborn-Berger, as one number. */
  function meritOf(one) {
    const own = games.filter(({ players }) => players.includes(one));
    // A missed round counts as an opponent with one's own points.
    let [buchholz, sonnebornBerger] = [own.length < 2 ? pointsOf(one) : 0, 0];
    for (const { players, winner } of own) {
      const opponent = players.find((player) => player !== one);
      const score = pointsOf(opponent) + (opponent === LEAVER ? 0.5 : 0);
      buchholz += score;
      if (winner === one) sonnebornBerger += score;
    }
    return 10_000 * pointsOf(one) + 100 * buchholz + sonnebornBerger;
  }
  return 1 + [...pupils.values()].filter((other) => meritOf(other) > meritOf(pupil)).length;
}

/** Fills in the form that is on the screen, and gives the new event's id. */
async function create(desk, name, fill) {
  await desk.fill("Tournament’s name", name);
  await fill?.();
  await desk.click("Create");
  await desk.sees(name, "h1");
  return desk.page.url().split("/").at(-1);
}

async function organise(desk, name, format, rounds) {
  await desk.open("new-tournament");
  return create(desk, name, async () => {
    await desk.page.getByRole("radio", { name: "Ultimate" }).check();
    await desk.page.getByRole("radio", { name: format }).check();
    if (rounds) await desk.page.getByLabel("Rounds", { exact: true }).fill(rounds);
    await unfold(desk, "More settings");
    await desk.fill("Seconds between rounds", "0");
    await desk.fill("Co-organisers", "Noether");
  });
}

async function start(desk) {
  await desk.confirm("Start the tournament");
  await desk.sees("Round 1 of", ".status");
}

async function signInWith(visitor, code) {
  await visitor.fill("Code on your slip", code);
  await visitor.click("Use this code");
}

async function rename(visitor, name) {
  await visitor.open("account");
  await visitor.fill("Name", name);
  await visitor.click("Save");
  await visitor.sees(name, "header");
  await visitor.has(`input[value="${name}"]`);
}

test("a class goes from the school's export to its grade book", async (t) => {
  const [curie, noether] = [await teacher(site, "Curie"), await teacher(site, "Noether")];
  const desk = await site.visitor(t, { as: curie });
  // A site for members refuses whatever a visitor asks for before signing in.
  const pupilsOptions = { expectFailedRequests: true };
  const phone = await site.visitor(t, { ...PHONE, ...pupilsOptions });
  const classroom = await site.visitor(t, pupilsOptions);
  const practiceGames = [];
  const groups = { A: {}, B: {} };
  let practice, final, finalGames;

  /** On the classroom's one computer. */
  async function atTheComputer(pupil, work) {
    await classroom.open("account");
    await signInWith(classroom, pupil.code.toLowerCase());
    await classroom.sees("Practice", "h1");
    await work();
  }

  /** Nothing that follows can work once a step has failed. */
  async function step(name, work) {
    let isDone = false;
    await t.test(name, () => work().then(() => (isDone = true)));
    assert.ok(isDone, name);
  }

  await step(
    "the export's 30 pupils, and none of its other rows, get slips that work",
    async () => {
      practice = await organise(desk, "Practice", "Swiss", "2");
      await previewList(desk, practice, FIRST_EXPORT);
      await desk.sees("30 new");
      await desk.sees("Left out: about the columns", "tr:has-text('Points Possible')");
      await desk.sees("Left out: a test student", "tr:has-text('Student, Test')");
      await desk.click("Enter these 30");
      const slips = await printedSlips(desk, "Print 30 sign-in slips");
      await handOut(slips, practice, curie, "Practice");
      const withoutSlip = [...pupils.values()].filter(({ token }) => !token);
      assert.deepEqual([slips.length, withoutSlip], [30, [LATECOMER]]);
    },
  );

  await step(
    "in practice, pupils rename themselves, one leaves, and one loses a slip",
    async () => {
      await start(desk);
      await desk.click("Pause after these games");
      await desk.sees("Paused", ".status");
      await until(() =>
        playRound(practice, curie, practiceGames).then(() => practiceGames.length === 15),
      );

      await phone.page.goto(RENAMED.link);
      await phone.sees("Practice", "h1");
      await rename(phone, "Queen of Boards");
      const [first, second] = await Promise.all(
        [SWAPPER, OTHER_SWAPPER].map(async (pupil) => (await site.api("/me", pupil)).name),
      );
      await phone.page.goto(SWAPPER.link);
      await phone.sees("Practice", "h1");
      await rename(phone, "Nobody");
      await atTheComputer(OTHER_SWAPPER, () => rename(classroom, first));
      await rename(phone, second);
      await classroom.click("Sign out");

      await atTheComputer(LEAVER, () => classroom.open("account"));
      await classroom.confirm("Delete account");
      await classroom.sees("Your account has been deleted.");

      const lost = { ...LOSER_OF_SLIP };
      await unfold(desk, "Sign-in slips");
      await desk.page.getByLabel("Who has lost").selectOption("Chen, Wei (50107)");
      await desk.click("Make a new slip");
      await desk.sees("Their old slips stop working", "dialog");
      await desk.agree("Make a new slip");
      await handOut(
        await printedSlips(desk, "Print the sign-in slip"),
        practice,
        curie,
        "Practice",
      );
      assert.equal(LOSER_OF_SLIP.player_id, lost.player_id);
      await classroom.page.goto(lost.link);
      await classroom.sees("its slip is no longer good");
      await signInWith(classroom, lost.code);
      await classroom.sees("No slip has that code");
      await signInWith(classroom, LOSER_OF_SLIP.code);
      await classroom.sees("Practice", "h1");
      await Promise.all([phone.page.close(), classroom.page.close()]);
    },
  );

  await step(
    "a second teacher sends the export again, and only the late pupil is new",
    async () => {
      const other = await site.visitor(t, { as: noether });
      await previewList(other, practice, LATER_EXPORT);
      await other.sees("29 already entered · 1 new · 1 deleted account");
      await other.click("Enter these 31");
      await other.sees("29 have an account already, and keep last time’s slip");
      const slips = await printedSlips(other, "Print the sign-in slip");
      await handOut(slips, practice, noether, "Practice");
      assert.deepEqual([slips.length, slips[0].link], [1, LATECOMER.link]);
      await other.click("Resume");
      await other.lacks(other.control("Resume"));
      await other.page.close();
      await playOut(practice, curie, practiceGames);
      assert.equal(practiceGames.length, 30);
    },
  );

  await step("the class is split in two groups, whose best meet in a knockout", async () => {
    for (const [name, group] of Object.entries(groups)) {
      group.id = await organise(desk, `Group ${name}`, "Round robin");
      await previewList(desk, group.id, LATER_EXPORT);
      await desk.page.getByLabel("Tick by group").selectOption("Section");
      await desk.page.getByRole("checkbox", { name: name === "A" ? "101 B" : "101 A" }).uncheck();
      await desk.sees("15 known from before");
      await desk.click(`Enter these ${inGroup(name).length}`);
      await desk.sees("15 have an account already");
      await start(desk);
    }
    await desk.open("account");
    for (const group of Object.values(groups)) {
      group.games = await playOut(group.id, curie);
      assert.equal(group.games.length, (15 * 14) / 2);
    }
    await desk.open(`tournament/${groups.A.id}`);
    await desk.click("Next stage");
    final = await create(desk, "Final", () => desk.fill("How many from Group B", "2"));
    await start(desk);
    finalGames = await playOut(final, curie);
  });

  await step("a group's game is corrected to a draw", async () => {
    const game = groups.A.games.find(({ players, winner }) => {
      return players.includes(LATECOMER) && winner.id === "50101";
    });
    await desk.open(`match/${game.id}`);
    await unfold(desk, "Correct the result");
    await desk.page.getByRole("radio", { name: "Draw" }).check();
    await desk.click("Save");
    await desk.sees("Draw after a correction", ".state");
    game.winner = null;
  });

  await step("the teacher's own file comes back with everybody's figures", async () => {
    let file = { name: "class.csv", bytes: LATER_EXPORT };
    for (const [event, prefix, matched, stranger] of [
      [practice, "Practice", 31],
      [groups.A.id, "Group", 16, RENAMED],
      [groups.B.id, "Group", 15, SWAPPER],
      [final, "Final", 4, LATECOMER],
    ]) {
      await desk.open(`tournament/${event}`);
      await unfold(desk, "Grades");
      await chooseFile(desk, "Your school’s file", file.bytes);
      await desk.click("Match it with the results");
      await desk.fill("A word before", prefix);
      await desk.sees(`${prefix} rank, ${prefix} points`);
      await desk.sees(`${matched} of 31 matched`);
      if (stranger) await desk.sees(`${stranger.label} (${stranger.id})`, "[role=status]");
      file = await download(desk, "Download the file with its grades");
    }
    assert.equal(file.name, "class-grades.csv");
    const lines = String(file.bytes).split(/\r?\n/);
    for (const [index, line] of String(LATER_EXPORT).split(/\r?\n/).entries())
      assert.ok(lines[index].startsWith(line), lines[index]);

    const [before, after] = openInSpreadsheet(
      [LATER_EXPORT, file.bytes].map((bytes) => ({
        bytes,
        delimiter: ",",
        charset: "utf-8",
        language: "en",
      })),
    );
    const width = before[0].length;
    assert.equal(before.length, 35);
    assert.deepEqual(
      after.map((row) => row.slice(0, width)),
      before,
    );
    const headings = ["Practice", "Group", "Final"].flatMap((prefix) =>
      ["rank", "points", "played", "failures"].map((figure) => `${prefix} ${figure}`),
    );
    assert.deepEqual(after[0].slice(width), headings);
    const figures = (row) => row.slice(width);
    const blank = (count) => Array(count).fill(null);
    for (const row of after.slice(1).filter((cells) => !pupils.has(String(cells[1]))))
      assert.deepEqual(figures(row), blank(12));

    const ranked = (group) =>
      inGroup(group)
        .filter((pupil) => pupil !== LEAVER)
        .sort(byStrength);
    // Each winner of a group meets the other's second. Those who lose that game share third place.
    const finalists = [...ranked("A").slice(0, 2), ...ranked("B").slice(0, 2)].sort(byStrength);
    assert.equal(pupils.size, 31);
    for (const pupil of pupils.values()) {
      const row = after.find((cells) => cells[1] === Number(pupil.id));
      const place = finalists.indexOf(pupil);
      const expected = [
        practiceRankOf(pupil, practiceGames),
        ...figuresOf(pupil, practiceGames),
        ranked(pupil.group).indexOf(pupil) + 1 || null,
        ...figuresOf(pupil, groups[pupil.group].games),
        ...(place < 0 ? blank(4) : [[1, 2, 3, 3][place], ...figuresOf(pupil, finalGames)]),
      ];
      assert.deepEqual(figures(row), expected, pupil.label);
    }
  });
});

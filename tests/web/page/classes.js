// What a teacher does on the page, and what comes out of their printer and their spreadsheet.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
/** A poor printer's, or a poor camera's. */
const DOTS_AN_INCH = 100;
const POINTS_AN_INCH = 72;
const SLIP_CODE = /^\w{4}-\w{5}-\w{4}$/;

export const adminToken = "an-admin-token-for-tests";
export const FOR_MEMBERS = { adminToken, flags: ["--members-only", "--admin-token", adminToken] };

/** One who may enrol others. */
export async function teacher(site, name) {
  const player = await site.player(name);
  const body = { may_enrol: true };
  await site.api(`/players/${name}`, { token: adminToken, method: "PATCH", body });
  return player;
}

/** Opens a fold, and gives it. */
export async function unfold(visitor, title) {
  const summary = visitor.page.locator("summary").getByText(title, { exact: true });
  await visitor.press(summary);
  return summary.locator("..");
}

export const chooseFile = (visitor, label, content, name = "class.csv") =>
  visitor.page
    .getByLabel(label)
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });

/** Opens the event, and shows it the file. */
export async function previewList(visitor, id, content) {
  await visitor.open(`tournament/${id}`);
  await unfold(visitor, "Class list");
  await chooseFile(visitor, "A file from", content);
  await visitor.click("See what will be made");
}

/** A new teacher with a new Swiss, at a browser of their own. */
export async function classroom(site, t, name, options) {
  const organiser = await teacher(site, name);
  const newEvent = (title) =>
    site.tournament(organiser, { name: title, format: "swiss", rounds: 2 });
  const desk = await site.visitor(t, { as: organiser, expectFailedRequests: true, ...options });
  const roster = async (id) => (await site.api(`/tournaments/${id}/roster`, organiser)).items;
  return {
    organiser,
    desk,
    newEvent,
    roster,
    id: await newEvent("Cup"),
    enrol: async (id, rows) =>
      (await site.act(organiser, `/tournaments/${id}/roster`, { rows })).items,
    people: async (id) => (await roster(id)).map(({ label, external_id }) => [label, external_id]),
  };
}

export const rowBox = (desk, row) => desk.page.getByRole("checkbox", { name: `Row ${row}:` });

/** Presses the button that enters a list, and waits for the outcome. */
export async function enter(desk, label) {
  await desk.click(label);
  await desk.has(".class-outcome");
}

/** Gives the file's name and bytes. */
export async function download(visitor, control) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.click(control)]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/** Each page's words, with where they begin. */
async function wordsOf(pdf) {
  const { stdout } = await run("pdftotext", ["-bbox", pdf, "-"]);
  return stdout
    .split("<page ")
    .slice(1)
    .map((page) =>
      [...page.matchAll(/<word xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>([^<]*)</g)].map(
        ([, x, y, text]) => ({ x: Number(x), y: Number(y), text }),
      ),
    );
}

/** The link in the one QR code that a part of a page holds. */
async function scan(pdf, pageNumber, { left, top, width, height }) {
  const dots = (points) => String(Math.round((points * DOTS_AN_INCH) / POINTS_AN_INCH));
  const picture = `${pdf}-${pageNumber}-${left}-${top}`;
  await run("pdftoppm", [
    ...["-gray", "-singlefile", "-r", String(DOTS_AN_INCH), "-f", String(pageNumber)],
    ...["-x", dots(left), "-y", dots(top), "-W", dots(width), "-H", dots(height), pdf, picture],
  ]);
  const onlyQr = ["-Sdisable", "-Sqrcode.enable"];
  const { stdout } = await run("zbarimg", ["-q", "--raw", "--nodbus", ...onlyQr, `${picture}.pgm`]);
  assert.match(stdout, /^\S+\n$/);
  return stdout.trim();
}

/** Cuts each slip out around its short code, and fails if any of the page is left over. */
async function cutOut(pdf, pageNumber, words) {
  const slips = [];
  for (const { x, y, text: code } of words.filter(({ text }) => SLIP_CODE.test(text))) {
    const area = { left: x - 120, top: y - 100, width: 265, height: 145 };
    const isOn = (word) =>
      word.x > area.left &&
      word.x < area.left + area.width &&
      word.y > area.top &&
      word.y < area.top + area.height;
    const text = words
      .filter(isOn)
      .map((word) => word.text)
      .join(" ");
    slips.push({ code, text, link: await scan(pdf, pageNumber, area) });
    words = words.filter((word) => !isOn(word));
  }
  assert.deepEqual(words, [], `page ${pageNumber} has only whole slips`);
  return slips;
}

/** Presses a button that prints, and reads the paper: each slip's `link`, `code` and `text`. */
export async function printedSlips(visitor, control, format = "A4") {
  const { page } = visitor;
  await page.evaluate(() => (window.print = () => undefined));
  await visitor.click(control);
  await visitor.has(".slip-sheet");
  const folder = await mkdtemp(join(tmpdir(), "morpion-"));
  try {
    const pdf = join(folder, "slips.pdf");
    await page.pdf({ path: pdf, format, margin: { top: 38, right: 38, bottom: 38, left: 38 } });
    const pages = (await wordsOf(pdf)).map((words, index) => cutOut(pdf, index + 1, words));
    return (await Promise.all(pages)).flat();
  } finally {
    await rm(folder, { recursive: true });
  }
}

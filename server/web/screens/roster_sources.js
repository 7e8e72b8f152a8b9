// Where a class comes from: a file, pasted cells, or the roster of an earlier event.
import { ApiError, get } from "../core/api.js";
import { h, update } from "../core/dom.js";
import { form, input, select, textArea } from "../core/forms.js";
import { dateOf, t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { complain } from "../core/messages.js";
import { charsetQuestion } from "./roster_charsets.js";

/** @import { Schemas } from '../core/types.js' */
/** @typedef {Record<string, string>} Query */
/** @typedef {Schemas['ClassListPreview']} Preview */
/** @typedef {Preview['table']['rows'][number]} Row */
/** @typedef {Schemas['RosterMembers']['items'][number]} Pupil */

/**
 * @typedef {object} Source
 * @property {Query} query What each request about it must say.
 * @property {Row[]} rows
 * @property {File} [file]
 * @property {Preview} [preview] Of the file, as the server reads it unaided.
 */

/** @param {File} file @param {Query} query @returns {Promise<Preview>} */
export const readFile = (file, query) =>
  requestAsPlayer("POST", `/class-lists/preview?${new URLSearchParams(query)}`, { body: file });

/** @param {string} id @returns {Promise<Pupil[]>} */
export const readRoster = async (id) => (await get(`/tournaments/${id}/roster`)).items;

/** @param {File} file @param {Query} query @returns {Promise<Source>} */
async function sourceOf(file, query) {
  const preview = await readFile(file, query);
  const { problem, table } = preview;
  // Without a table, there is nothing for the teacher to settle.
  if (problem && table.rows.length === 0) throw new ApiError(422, problem);
  return { file, query, preview, rows: table.rows };
}

/**
 * The form for a file. It asks about the charset in `place`, if it must.
 * @param {'roster' | 'grades'} purpose The beginning of its texts' keys.
 * @param {HTMLElement} place
 * @param {(source: Source) => Promise<unknown>} show
 */
export function fileForm(purpose, place, show) {
  const attributes = { name: "file", type: "file" };
  const upload = input(t(`${purpose}.file`), attributes, t(`${purpose}.file.help`));
  const paste = purpose === "roster" && textArea(t("roster.paste"), { name: "pasted", rows: 2 });
  const picker = upload.querySelector("input");
  const cells = paste ? paste.querySelector("textarea") : null;
  const replaced = h("small", { role: "status" });
  let changes = 0;

  /** What is shown must never seem to be of something that has not been read. */
  function withdrawShown() {
    changes++;
    place.replaceChildren();
  }

  /** @param {Record<string, string>} values */
  async function open({ pasted = "" }) {
    withdrawShown();
    const opened = changes;
    const chosen = picker?.files?.[0];
    if (!chosen && !pasted.trim()) throw new ApiError(422, { code: "no_file" });
    // A copy, so that what is sent later is what was shown.
    const content = chosen ? await chosen.arrayBuffer() : pasted;
    const file = new File([content], chosen?.name ?? "");
    /** @param {Query} query */
    async function read(query) {
      const source = await sourceOf(file, query);
      if (changes === opened) await show(source);
    }
    try {
      await read({});
    } catch (error) {
      const question =
        error instanceof ApiError &&
        error.problem.rule === "unknown_charset" &&
        charsetQuestion(await file.arrayBuffer(), (charset) => read({ charset }));
      if (!question) throw error;
      place.replaceChildren(question);
      question.querySelector("button")?.focus();
    }
  }

  // The form holds a file or cells, never both, so there is no doubt which will be read.
  upload.addEventListener("change", () => {
    withdrawShown();
    const file = picker?.files?.[0];
    update(replaced, file && cells?.value.trim() && t("roster.file_instead", { name: file.name }));
    if (file && cells) cells.value = "";
  });
  cells?.addEventListener("input", () => {
    const file = picker?.files?.[0];
    if (file && !cells.value.trim()) return;
    withdrawShown();
    if (!file) return;
    update(replaced, t("roster.cells_instead", { name: file.name }));
    picker.value = "";
  });
  const element = form(t(`${purpose}.preview`), open, upload, paste, paste && replaced);
  element.addEventListener("reset", () => {
    withdrawShown();
    update(replaced);
  });
  return element;
}

/** @param {string} from An event's id. @returns {Promise<Source>} */
async function classOf(from) {
  const rows = (await readRoster(from)).map(({ label, external_id }, index) => ({
    row: index + 1,
    use: "person",
    why: null,
    rule: null,
    label,
    external_id,
    cells: [],
  }));
  return { query: { from }, rows };
}

/**
 * Offers the classes of the organiser's other events, once `offer` has found any.
 * @param {string} id This event's.
 * @param {HTMLElement} place Where a class is shown.
 * @param {(source: Source) => Promise<unknown>} show
 */
export function earlierClasses(id, place, show) {
  const element = h("div", { hidden: true, onchange: () => place.replaceChildren() });

  async function offer() {
    /** @type {Schemas['RosterList']['items']} */
    const rosters = (await get("/me/rosters", { limit: 200 })).items;
    const others = rosters.filter(({ tournament }) => tournament !== id);
    /** @type {[string, string][]} */
    const options = others.map(({ tournament, name, people, created_at }) => [
      tournament,
      t("roster.earlier.option", { name, count: people, date: dateOf(created_at) }),
    ]);
    const choice = select(t("roster.earlier"), "from", options);
    update(
      element,
      form(t("roster.earlier.use"), ({ from }) => classOf(from).then(show), choice),
    );
    element.hidden = others.length === 0;
  }

  return { element, offer: () => offer().catch(complain) };
}

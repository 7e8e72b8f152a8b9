// Entering a class from its list, and handing out its accounts.
import { ApiError } from "../core/api.js";
import { button, nameTag, table, tableRow } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { csvQuery, download } from "../core/downloads.js";
import { checkbox, form, input, textArea } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { confirm, tell } from "../core/messages.js";
import { charsetQuestion } from "./roster_charsets.js";

/** @import { Schemas } from '../core/types.js' */
/** @typedef {Schemas['RosterRow']} Row */
/** @typedef {Schemas['Roster']} Roster */

/** @param {Roster} roster */
function overview({ items, ignored_columns }) {
  const rows = items.map(({ row, label, external_id, player, status }) =>
    tableRow([
      row,
      h("bdi", "", label),
      external_id,
      player ? nameTag(player) : "–",
      t(`roster.${status}`),
    ]),
  );
  return [
    h(
      "div",
      "ranked",
      table(t("roster.title"), ["row", "name", "id", "player", "outcome"], h("tbody", "", rows)),
    ),
    ignored_columns.length > 0 &&
      h("small", "", t("roster.ignored", { names: ignored_columns.join(", ") })),
  ];
}

/** They are in the document only while it is printed. @param {string} title @param {Row[]} rows */
function printSlips(title, rows) {
  const slips = rows.map(({ label, external_id, player, link }) =>
    h(
      "li",
      "",
      h("small", "", title),
      h("h2", "", h("bdi", "", label), " ", h("small", "", external_id)),
      h("p", "", t("roster.slip.name"), " ", nameTag(player ?? "")),
      h("p", "", t("roster.slip.help")),
      h("code", "", link),
    ),
  );
  const sheet = h("ul", "slips", slips);
  document.querySelector(".slips")?.remove();
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

/** @param {import('../core/types.js').Tournament} tournament @param {() => Promise<unknown>} refresh */
export function rosterPanel({ id, name }, refresh) {
  const path = `/tournaments/${id}/roster`;
  const outcome = h("div", "stack");
  const upload = input(t("roster.file"), { name: "file", type: "file" }, t("roster.file.help"));
  /** @param {Blob} body @param {Record<string, string>} query @returns {Promise<Roster>} */
  const send = (body, query) =>
    requestAsPlayer("POST", `${path}?${new URLSearchParams(query)}`, { body });

  /** @param {Blob} list @param {Record<string, string>} query */
  async function enter(list, query) {
    const roster = await send(list, query);
    const handed = roster.items.filter((row) => row.link);
    const save = () => download("roster.csv", "POST", `${path}?${csvQuery(query)}`, list);
    const print = button(t("roster.print"), () => printSlips(name, handed), "primary");
    const ways = handed.length > 0 && [
      h("p", "", t("roster.hand_out")),
      h("div", "row", print, button(t("roster.save"), save)),
    ];
    outcome.replaceChildren();
    update(outcome, ways, overview(roster));
    tell(t("roster.done"));
    await refresh();
  }

  /** @param {Blob} list @param {Record<string, string>} query */
  async function show(list, query) {
    const roster = await send(list, { ...query, dry_run: "true" });
    const go = button(
      t("roster.enter", { count: roster.items.length }),
      () => enter(list, query),
      "primary",
    );
    outcome.replaceChildren();
    update(outcome, overview(roster), h("div", "row", go));
    return go;
  }

  /** @param {Record<string, string>} values */
  async function preview(values) {
    outcome.replaceChildren();
    const file = upload.querySelector("input")?.files?.[0];
    // A copy, so that what is entered is what was shown.
    const list = new Blob([
      values.pasted.trim() ? values.pasted : ((await file?.arrayBuffer()) ?? ""),
    ]);
    const query = { public_names: String("public_names" in values) };
    try {
      await show(list, query);
    } catch (error) {
      // The chosen button goes away, so the focus is handed on.
      const question =
        error instanceof ApiError &&
        error.problem.rule === "unknown_charset" &&
        charsetQuestion(await list.arrayBuffer(), async (charset) =>
          (await show(list, { ...query, charset })).focus(),
        );
      if (!question) throw error;
      outcome.replaceChildren(question);
      question.querySelector("button")?.focus();
    }
  }

  async function erase() {
    await confirm(t("roster.erase"), t("roster.erase.ask"));
    await requestAsPlayer("DELETE", path);
    await refresh();
  }

  const sending = form(
    t("roster.preview"),
    preview,
    upload,
    textArea(t("roster.paste"), { name: "pasted" }),
    checkbox(t("roster.public_names"), "public_names"),
  );
  const erasure = h("div", "row", button(t("roster.erase"), erase, "quiet"));
  const element = h(
    "details",
    "",
    h("summary", "", t("roster.title")),
    h("div", "stack", sending, outcome, erasure),
  );
  return { element, sending };
}

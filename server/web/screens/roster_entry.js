// Entering a class from its list, and handing out its accounts.
import { get } from "../core/api.js";
import { button, carefulButton, nameTag, table, tableRow } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { csvQuery, fetchFile, saveFile } from "../core/downloads.js";
import { checkbox } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { requestAsPlayer, reword } from "../core/identity.js";
import { complain, tell } from "../core/messages.js";
import { isUnderWay } from "../core/tournaments.js";
import { recognitionChoice } from "./roster_people.js";
import { showReview } from "./roster_review.js";
import { addressWarning, printSlips } from "./roster_sheet.js";
import { earlierClasses, fileForm } from "./roster_sources.js";
import { ranges } from "./roster_ticks.js";

/** @import { Schemas, Tournament } from '../core/types.js' */
/** @import { Query, Source } from './roster_sources.js' */
/** @typedef {Schemas['RosterRow']} Entry */
/** @typedef {Schemas['Roster']} Roster */

const PATIENCE_MS = 60000;

/** @param {Entry} entry */
function outcomeOf({ status, note, former_label: name }) {
  const outcome = t(status === "created" && note ? "roster.created.namesake" : `roster.${status}`);
  return name ? `${t("roster.relabelled", { name })} · ${outcome}` : outcome;
}

/** How many have each outcome. @param {Roster} roster */
function tally({ items }) {
  const statuses = [...new Set(items.map(({ status }) => status))];
  const counts = statuses.map((status) =>
    t(`roster.count.${status}`, { count: items.filter((item) => item.status === status).length }),
  );
  return h("p", "lead", counts.join(" · "));
}

/** Of a dry run. @param {Roster} roster */
function summary(roster) {
  const relabelled = roster.items.filter((item) => item.former_label).map(({ row }) => row);
  const rows = ranges(relabelled).replaceAll(",", ", ");
  return [
    tally(roster),
    rows && h("p", "", t("roster.relabellings", { count: relabelled.length, rows })),
    roster.items.some(({ status }) => status === "removed") &&
      h("small", "", t("roster.removed.help")),
  ];
}

/** @param {Roster} roster */
function overview({ items }) {
  const rows = items.map((item) =>
    tableRow([
      item.row,
      h("bdi", "", item.label),
      item.external_id,
      item.player ? nameTag(item.player) : "–",
      outcomeOf(item),
    ]),
  );
  const columns = ["row", "name", "id", "player", "outcome"];
  return h("div", "class-outcome", table(t("roster.title"), columns, h("tbody", "", rows)));
}

/**
 * If an answer was lost, the next finds everybody entered. Those who were to be new have no slip all the same.
 * @param {Roster} roster @param {Roster} forecast
 */
function markNewcomers(roster, forecast) {
  const rows = new Set(
    forecast.items.flatMap(({ row, status }) => (status === "created" ? row : [])),
  );
  for (const item of roster.items) if (item.code && rows.has(item.row)) item.status = "created";
}

/**
 * The slips of those who are new, and further ones for those who have had one.
 * @param {string} title
 * @param {Entry[]} items
 * @param {(rows: number[]) => Promise<Roster>} sendAgain
 */
function slipOffers(title, items, sendAgain) {
  const fresh = items.filter(({ status }) => status === "created");
  let known = items.filter(({ status, entered }) => entered && status !== "created");

  async function printFurther() {
    // A list gives no slip to those whom it has only just entered, but does when it is sent again.
    if (known.some(({ status }) => status === "entered"))
      known = (await sendAgain(known.map(({ row }) => row))).items;
    printSlips(title, known);
  }

  const print = () => printSlips(title, fresh);
  return [
    fresh.length > 0 && h("p", "", t("roster.hand_out")),
    fresh.length > 0 &&
      h("div", "row", button(t("roster.print", { count: fresh.length }), print, "primary")),
    known.length > 0 && h("p", "", t("roster.keep_slips", { count: known.length })),
    known.length > 0 &&
      h("div", "row", button(t("roster.print.further", { count: known.length }), printFurther)),
  ];
}

/** @param {Tournament} tournament @param {() => Promise<unknown>} refresh */
export function entryFold({ id, name }, refresh) {
  const path = `/tournaments/${id}/roster`;
  const review = h("div", "stack");
  // Apart from the review, so that looking at another list does not lose slips that are not yet printed.
  const outcome = h("div", "stack");

  /** @param {Source} source @param {Query} query @returns {Promise<Roster>} */
  const send = ({ file }, query) =>
    requestAsPlayer("POST", `${path}?${new URLSearchParams(query)}`, {
      body: file,
      timeoutMs: PATIENCE_MS,
    }).catch(reword("forbidden", "may_not_enrol"));

  /** @param {Source} source @param {(rows?: number[]) => Query} queryFor @param {Roster} forecast */
  async function enter(source, queryFor, forecast) {
    const query = queryFor();
    const roster = await send(source, { ...query, qr: "true" }).catch((error) => {
      if (error.code === "rate_limited") tell(t("roster.too_many_new"));
      throw error;
    });
    markNewcomers(roster, forecast);
    /** @param {number[]} rows */
    const sendAgain = (rows) => send(source, { ...queryFor(rows), qr: "true" });
    /** Fetched once, since each time makes further tokens. @type {Blob | undefined} */
    let links;
    async function save() {
      links ??= await fetchFile("POST", `${path}?${csvQuery(query)}`, source.file);
      saveFile("roster.csv", links);
    }
    review.replaceChildren();
    outcome.replaceChildren();
    update(
      outcome,
      tally(roster),
      slipOffers(name, roster.items, sendAgain),
      addressWarning(),
      overview(roster),
      h("div", "row", button(t("roster.save"), save)),
    );
    outcome.querySelector("button")?.focus();
    tell(t("roster.done"));
    erasure.hidden = false;
    await refresh();
  }

  /** @param {Source} source */
  function show(source) {
    const people = recognitionChoice(["relabel", "new_accounts"]);
    const realNames = checkbox(t("roster.public_names"), "public_names");
    return showReview(review, source, {
      options: h("div", "stack", realNames, people.element),
      query: () => ({
        public_names: String(realNames.querySelector("input")?.checked),
        ...people.query(),
      }),
      check: (query) => send(source, { ...query, dry_run: "true" }),
      rowsStandAlone: true,
      remark: outcomeOf,
      summary,
      action: (count) => t("roster.enter", { count }),
      act: (queryFor, forecast) => enter(source, queryFor, forecast),
      refused: people.refused,
    });
  }

  async function erase() {
    await requestAsPlayer("DELETE", path);
    review.replaceChildren();
    outcome.replaceChildren();
    erasure.hidden = true;
    tell(t("roster.erased"));
    await refresh();
  }

  /** Before the teacher goes looking for a file. */
  async function offerWhatIsPossible() {
    /** @type {[Schemas['RosterMembers'], unknown]} */
    const [{ items, may_send }] = await Promise.all([get(path), earlier.offer()]);
    sources.hidden = !may_send;
    notAllowed.hidden = may_send;
    erasure.hidden = items.length === 0;
  }

  const upload = fileForm("roster", review, show);
  const earlier = earlierClasses(id, review, (source) => {
    upload.reset();
    return show(source);
  });
  const sources = h("div", "pair", earlier.element, upload);
  const notAllowed = h("p", { hidden: true }, t("error.may_not_enrol"));
  const sending = h("div", "stack", notAllowed, sources, review);
  const tooLate = h("p", "", t("roster.too_late"));
  const erasure = carefulButton(t("roster.erase"), t("roster.erase.ask"), erase, "quiet");
  erasure.hidden = true;
  const element = h(
    "details",
    { ontoggle: () => element.open && offerWhatIsPossible().catch(complain) },
    h("summary", "", t("roster.title")),
    h("div", "stack", tooLate, sending, outcome, h("div", "row", erasure)),
  );
  return {
    element,
    /** @param {Tournament} latest */
    draw(latest) {
      tooLate.hidden = isUnderWay(latest);
      sending.hidden = !tooLate.hidden;
    },
  };
}

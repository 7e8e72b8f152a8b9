// The school's own file, given back with each pupil's figures.
import { h } from "../core/dom.js";
import { fetchFile, saveFile } from "../core/downloads.js";
import { input } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { recognitionChoice } from "./roster_people.js";
import { showReview } from "./roster_review.js";
import { isPlayedOn, pupilName } from "./roster_slips.js";
import { fileForm } from "./roster_sources.js";

/** @import { Schemas, Tournament } from '../core/types.js' */
/** @import { Query, Source } from './roster_sources.js' */

const NAMES_SHOWN = 40;

/** @param {Schemas['Grade']} grade */
const figuresOf = ({ status, rank, points, played }) =>
  t(`grades.${status}`, { rank: rank ?? "", points: points ?? "", played: played ?? "" });

/** @param {string} key @param {Parameters<typeof pupilName>[0][]} people */
function namesUnder(key, people) {
  const names = people.slice(0, NAMES_SHOWN).map(pupilName);
  if (people.length > NAMES_SHOWN) names.push("…");
  return (
    people.length > 0 && h("p", "", t(key, { count: people.length, names: names.join(" · ") }))
  );
}

/** @param {Schemas['Grades']} report */
function summary({ matched, items, missing, headings, refilled }) {
  const strangers = items.filter(({ status }) => status === "unmatched");
  return [
    h("p", "lead", t("grades.matched", { count: matched, total: items.length })),
    namesUnder("grades.strangers", strangers),
    namesUnder("grades.missing", missing),
    h("p", "", t(refilled ? "grades.refilled" : "grades.added", { names: headings.join(", ") })),
  ];
}

/** Not its own name, so that the school's file is never overwritten. @param {string} name */
const gradedName = (name) =>
  name.replace(/(\.[^.]*)?$/, (ending) => `-${t("grades.file_name")}${ending || ".csv"}`);

/** @param {Tournament} tournament */
export function gradesFold({ id }) {
  const review = h("div", "stack");
  /** @param {Query} query */
  const path = (query) => `/tournaments/${id}/grades?${new URLSearchParams(query)}`;

  /** @param {Source} source */
  function show(source) {
    const body = source.file;
    const people = recognitionChoice(["relabel"]);
    const attributes = { name: "prefix", maxlength: 40 };
    const prefix = input(t("grades.prefix"), attributes, t("grades.prefix.help"));
    function query() {
      const text = prefix.querySelector("input")?.value.trim();
      return { ...(text && { prefix: text }), ...people.query() };
    }
    /** @param {Query} chosen @returns {Promise<Schemas['Grades']>} */
    const check = (chosen) =>
      requestAsPlayer("POST", path({ ...chosen, format: "json" }), { body });
    return showReview(review, source, {
      options: h("div", "stack", prefix, people.element),
      query,
      check,
      // Whoever is unticked is then missing from the file.
      rowsStandAlone: false,
      remark: figuresOf,
      summary: (report) => [
        ...summary(report),
        isPlayedOn(id) && h("p", "", t("grades.not_final")),
      ],
      action: () => t("grades.download"),
      act: async (queryFor) =>
        saveFile(gradedName(body?.name ?? ""), await fetchFile("POST", path(queryFor()), body)),
      refused: people.refused,
    });
  }

  const content = h("div", "stack", fileForm("grades", review, show), review);
  return h("details", "", h("summary", "", t("grades.title")), content);
}

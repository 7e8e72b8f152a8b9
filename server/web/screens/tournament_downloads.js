// A tournament's results as files, to keep or to publish.
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { csvLink, csvQuery, download, fetchFile, saveFile } from "../core/downloads.js";
import { language, t } from "../core/i18n.js";

const LINE_FEED = 10;

/** A long ladder's rounds come in several files, the latest first. They are joined into one.
 * @param {string} path The tournament's. */
async function saveRounds(path) {
  const parts = [];
  for (let query = csvQuery(); ; ) {
    const file = await fetchFile("GET", `${path}/rounds?${query}`);
    const headingSize = new Uint8Array(await file.arrayBuffer()).indexOf(LINE_FEED) + 1;
    const rows = file.slice(headingSize);
    parts.unshift(rows);
    // A row begins with its round.
    const firstRound = parseInt(await rows.text());
    if (!(firstRound > 1))
      return saveFile("rounds.csv", new Blob([file.slice(0, headingSize), ...parts]));
    query = csvQuery({ before: String(firstRound) });
  }
}

/** @param {string} id */
export function downloadsOf(id) {
  const path = `/tournaments/${id}`;
  const results = `${path}/standings?format=html&language=${language}`;
  return h(
    "div",
    "row downloads",
    csvLink(t("csv.standings"), "standings", `${path}/standings`),
    button(t("csv.rounds"), () => saveRounds(path)),
    csvLink(t("csv.games"), "matches", "/export", { tournament: id }),
    csvLink(t("csv.moves"), "moves", "/export", { tournament: id, rows: "moves" }),
    button(t("tournament.publish"), () => download("results.html", "GET", results)),
  );
}

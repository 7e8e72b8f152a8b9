// One subject: its open reports, the players, matches and tournament in question, and what to do.
// A report brings its own evidence. A subject that was found without one gathers the like.
import { link, orEmpty, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { seatedIds } from "../core/matches.js";
import { isAdmin, readAsModerator } from "../core/moderating.js";
import { presentName, readPlayer, readPlayers } from "../core/people.js";
import { closeAction } from "./moderation_actions.js";
import { matchRow, playerCard, tournamentCard, tournamentEntry } from "./moderation_cards.js";
import { caseAddress, personLink } from "./moderation_links.js";
import { logList, sentence } from "./moderation_log.js";
import { MOST_REPORTS, queueEntries, subjectOf, titleOf } from "./moderation_queue.js";

/** @import { Match, Player, Report, Tournament } from '../core/types.js' */
/** @import { Part } from './moderation.js' */
/** @typedef {{players: Player[], matches: Match[], tournament: Tournament | null}} Evidence */
/** @typedef {{about: Record<string, unknown>, evidence: Evidence, report?: Report}} Case */

/** Those on whom the viewer may not act. @returns {Promise<Player[]>} */
const readShielded = async () =>
  isAdmin() ? [] : (await readAsModerator("/players", { moderator: true, limit: 200 })).items;

/**
 * @param {Report} report
 * @param {boolean} isShown Its evidence is on the screen.
 * @param {Report[]} open All that are open about its subject.
 */
function reportItem(report, isShown, open) {
  const { id, reason, text, closed, reported_name } = report;
  const isRenamed = reported_name && reported_name !== (report.player ?? report.tournament_name);
  const by = personLink(report.reporter, report.reporter_id);
  const closer = closed?.by ? personLink(closed.by, closed.by_id) : t("log.admin");
  return h(
    "li",
    { class: "stack", "data-report": id },
    h("strong", "", t(`report.why.${reason}`)),
    isRenamed && h("p", "", t("mod.named_then", { name: nameOf(reported_name) })),
    text && h("q", "note", text),
    h("small", "", sentence("mod.reported", { by, date: dateOf(report.created_at) })),
    closed &&
      h(
        "p",
        "",
        sentence("mod.closed", { by: closer, date: dateOf(closed.at) }),
        closed.reason && h("q", "note", closed.reason),
      ),
    h(
      "div",
      "row",
      // Each report about a player has the matches with its own sender.
      !isShown && report.player && link(t("mod.see_evidence"), caseAddress("report", id)),
      !closed && closeAction([report], open.length === 1),
    ),
  );
}

/** @param {Report[]} open @param {Report} [shown] */
function reportsCard(open, shown) {
  const reports = [...(shown ? [shown] : []), ...open.filter(({ id }) => id !== shown?.id)];
  const items = reports.map((report) => reportItem(report, report === shown, open));
  const closeAll = open.length > 1 && h("div", "row", closeAction(open, true));
  return items.length > 0 && section(titleOf(reports[0]), h("ul", "entries", items), closeAll);
}

/** @param {() => Promise<Case>} readCase */
async function caseView(readCase) {
  const [reports, cards, others, games] = Array.from({ length: 4 }, () => h("div", "stack"));
  let readings = 0;
  async function refresh() {
    const reading = ++readings;
    const [{ about, evidence, report }, shielded] = await Promise.all([readCase(), readShielded()]);
    const query = { ...about, status: "open", limit: MOST_REPORTS };
    /** @type {{items: Report[]}} */
    const { items } = await readAsModerator("/reports", query);
    if (reading !== readings) return;
    const { players, matches, tournament } = evidence;
    const rows = matches.map((match) => matchRow(match, shielded));
    // A player's list also has the reports about their matches and tournaments.
    const own = items.filter((one) => subjectOf(one).kind in about);
    const related = queueEntries(items.filter((one) => !own.includes(one)));
    update(reports, reportsCard(own, report));
    update(others, related.length > 0 && section(t("mod.related"), h("ul", "entries", related)));
    update(games, rows.length > 0 && section(t("mod.evidence"), h("ul", "entries", rows)));
    const people = players.map((player) => playerCard(player, player.id === report?.reporter_id));
    update(cards, tournament && tournamentCard(tournament, shielded), people);
  }
  await refresh();
  return { content: [reports, cards, others, games], refresh };
}

/** @type {Part} */
export const reportPart = (id) =>
  caseView(async () => {
    const { evidence, ...report } = await readAsModerator(`/reports/${encodeURIComponent(id)}`);
    const { kind, id: subject } = subjectOf(report);
    return { about: { [kind]: kind === "player" ? report.player : subject }, evidence, report };
  });

/** @type {Part} */
export const matchPart = (id) =>
  caseView(async () => {
    const match = await readAsModerator(`/matches/${encodeURIComponent(id)}`);
    const ids = seatedIds(match);
    const players = ids.length ? await readPlayers(ids, readAsModerator) : [];
    return { about: { match: id }, evidence: { players, matches: [match], tournament: null } };
  });

/** @type {Part} */
export const tournamentPart = (id) =>
  caseView(async () => {
    const tournament = await readAsModerator(`/tournaments/${encodeURIComponent(id)}`);
    const ids = [tournament.organiser_id, ...tournament.organiser_ids];
    const players = await readPlayers(ids, readAsModerator);
    return { about: { tournament: id }, evidence: { players, matches: [], tournament } };
  });

/** With their matches, the tournaments that they run, and their part of the log. @type {Part} */
export async function playerPart(id) {
  /** Lists ask by name. @param {string} filter @returns {import('../core/api.js').Reader} */
  const theirs = (filter) => async (path, query) =>
    readAsModerator(path, { ...query, [filter]: await presentName(id, readAsModerator) });
  const shielded = await readShielded();
  const [matches, tournaments] = [h("ul", "entries"), h("ul", "entries")];
  /** @param {Match[]} items */
  function drawMatches(items) {
    const rows = items.map((match) => matchRow(match, shielded));
    update(matches, orEmpty(rows, "player.none"));
  }
  /** @param {Tournament[]} items */
  const drawTournaments = (items) =>
    update(tournaments, orEmpty(items.map(tournamentEntry), "mod.none"));
  const parts = await Promise.all([
    caseView(async () => {
      const player = await readPlayer(id, readAsModerator);
      const evidence = { players: [player], matches: [], tournament: null };
      return { about: { player: player.name }, evidence };
    }),
    logList(theirs("player"), 10),
    paged("/matches", { limit: 10 }, drawMatches, theirs("player")),
    paged("/tournaments", { limit: 10 }, drawTournaments, theirs("organiser")),
  ]);
  const [view, log, played, organised] = parts;
  return {
    content: [
      ...view.content,
      log.element,
      section(t("player.history"), matches, played.footer),
      section(t("mod.organised"), tournaments, organised.footer),
    ],
    refresh: () => Promise.all(parts.map(({ refresh }) => refresh())),
  };
}

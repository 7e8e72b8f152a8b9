import { get, post } from "../core/api.js";
import {
  button,
  carefulButton,
  csvLink,
  link,
  section,
  shareBox,
  table,
  tags,
} from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { listOf, t } from "../core/i18n.js";
import { matchChanges, myMatches } from "../core/matches.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { poll } from "../core/time.js";
import { createOrganiserPanel, presentIn, takesEntrants } from "./tournament_organiser.js";
import { roundBlocks, standingColumns, standingRow } from "./tournament_tables.js";
import { factsOf, progressOf } from "./tournaments.js";

/** @import { Round, Standing, Tournament } from '../core/types.js' */

/** A large field has larger tables, and more people reading them. @param {Tournament} tournament */
const refreshMs = ({ entrants }) => 2000 + 20 * entrants.length;

/** @param {Tournament} tournament */
const isUnderWay = ({ status }) => status === "open" || status === "running";

/** @param {Tournament} tournament @param {(action: string) => Promise<void>} act */
function entrantActions(tournament, act) {
  if (!isUnderWay(tournament)) return [];
  if (!presentIn(tournament).includes(session()?.name ?? ""))
    return [
      takesEntrants(tournament) && button(t("tournament.join"), () => act("join"), "primary"),
    ];
  const game = [...myMatches.values()].find((match) => match.tournament === tournament.id);
  return [
    game
      ? link(t("tournament.play"), address("match", game.id), "button primary")
      : h("p", "", t("tournament.wait")),
    carefulButton(t("tournament.withdraw"), t("tournament.withdraw.ask"), () => act("withdraw")),
  ];
}

/** @param {Tournament} tournament @param {Standing[]} standings */
function news({ status, next_round_at: next }, standings) {
  const names = standings.filter((row) => row.rank === 1).map((row) => row.name);
  if (status === "finished") return t("tournament.winner", { names: listOf(names) });
  return next && t("tournament.pause");
}

/** @param {string} id @param {AbortSignal} signal */
export async function tournamentScreen(id, signal) {
  const path = `/tournaments/${encodeURIComponent(id)}`;
  /** @type {Tournament} */
  let tournament = await get(path);
  const name = h("bdi");
  const facts = h("div");
  const status = h("p", { class: "status", role: "status" });
  const actions = h("div", "row");
  const share = shareBox();
  const rows = h("tbody");
  const rounds = h("div", "stack");
  const roundsCard = section(t("tournament.rounds"), rounds);
  const organiser = createOrganiserPanel(tournament, refresh);
  let refreshes = 0;

  /** @param {string} action */
  const act = (action) => post(`${path}/${action}`).then(refresh);
  const drawActions = () => update(actions, entrantActions(tournament, act));

  async function refresh() {
    const turn = ++refreshes;
    // Read first, so that the tables of a finished tournament are its final ones.
    const latest = await get(path);
    /** @type {[{items: Standing[]}, {items: Round[]}]} */
    const [standings, played] = await Promise.all([
      get(`${path}/standings`),
      get(`${path}/rounds`),
    ]);
    if (turn !== refreshes) return;
    tournament = latest;
    update(name, tournament.name);
    const by = t("tournament.by", { name: tournament.organiser });
    update(facts, tags([...factsOf(tournament), tournament.rated && t("match.rated"), by]));
    update(status, h("strong", "", progressOf(tournament)), " ", news(tournament, standings.items));
    update(
      rows,
      standings.items.map((row) => standingRow(row, tournament.format)),
    );
    update(rounds, roundBlocks(played.items));
    roundsCard.hidden = played.items.length === 0;
    share.hidden = !takesEntrants(tournament);
    organiser.element.hidden = tournament.organiser !== session()?.name || !isUnderWay(tournament);
    organiser.draw(tournament);
    drawActions();
  }

  await refresh();
  matchChanges.listen(drawActions, signal);
  void poll(
    () => refreshMs(tournament),
    signal,
    async () => isUnderWay(tournament) && refresh(),
  );
  const standings = section(
    t("match.standings"),
    table(t("match.standings"), standingColumns(tournament.format), rows),
    h(
      "div",
      "row",
      csvLink(t("csv.standings"), `${path}/standings`),
      csvLink(t("csv.games"), "/export", { tournament: tournament.id }),
    ),
  );
  standings.classList.add("ranked");
  const summary = h("div", "card stack", status, actions, share);
  return h(
    "div",
    "stack",
    h("div", "heading", h("h1", "", name), facts),
    summary,
    organiser.element,
    standings,
    roundsCard,
  );
}

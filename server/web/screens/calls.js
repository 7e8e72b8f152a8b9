// The one way to call a player to a game, and to tell them what others did to one.
import { chime, notify } from "../core/alerts.js";
import { nameOf, t } from "../core/i18n.js";
import {
  hasComputer,
  haveBothMoved,
  isHosted,
  isInvited,
  isMyTurn,
  matches,
  matchLosses,
  myInvitation,
  myMatches,
  myNameIn,
  otherSide,
} from "../core/matches.js";
import { tell } from "../core/messages.js";
import { address } from "../core/router.js";
import { recall, remember } from "../core/storage.js";
import { headline, reasonOf, sideName } from "../match/wording.js";

/** @import { Match } from '../core/types.js' */
/** @typedef {{match: Match, kind: string, key: string, text: string, canWait: boolean}} Call */

/** The most pressing first. @type {[string, (match: Match) => unknown][]} */
const KINDS = [
  ["clock", (match) => isMyTurn(match) && match.clock],
  ["tournament", (match) => match.tournament],
  ["begun", (match) => match.status === "active" && !haveBothMoved(match) && !hasComputer(match)],
  ["invited", isInvited],
  ["draw", (match) => match.draw_offer && match.draw_offer !== match.you],
  ["turn", (match) => isMyTurn(match) && !hasComputer(match)],
];
const MOST_REMEMBERED = 100;
/** Lets a tab that is in view answer a call before a hidden one does. */
const HIDDEN_DELAY_MS = 300;

/** @param {Match} match @returns {Call[]} */
function callTo(match) {
  const [kind] = KINDS.find(([, applies]) => applies(match)) ?? [];
  if (!kind || isHosted(match)) return [];
  const text = t(`call.${kind}`, { name: nameOf(match.creator) });
  const key = `${match.id} ${kind} ${kind === "tournament" ? "" : match.ply}`;
  return [{ match, kind, key, text, canWait: kind !== "clock" && kind !== "tournament" }];
}

/** @param {string} id */
const isOnScreen = (id) => location.hash === address("match", id);

/** Of the match on the screen, at whichever of its positions. */
const shownId = () => location.hash.split("/")[2] ?? "";

/** The calls to matches that the screen does not show, the most pressing first. */
export function pendingCalls() {
  const rank = (/** @type {Call} */ call) => KINDS.findIndex(([kind]) => kind === call.kind);
  const shown = matches.get(shownId());
  const rematch = shown?.rematch;
  // A banner may cover part of a board, which is worth it only for another clock.
  const isBusy = shown?.you && shown.turn && shown.clock && !isHosted(shown);
  return [...myMatches.values()]
    .filter((match) => !isOnScreen(match.id) && !(match.id === rematch && isInvited(match)))
    .flatMap(callTo)
    .filter((call) => !isBusy || !call.canWait)
    .sort((a, b) => rank(a) - rank(b));
}

/** Once, among all tabs. @param {Pick<Call, 'match' | 'key' | 'text'>} call */
function ring({ match, key, text }) {
  /** @type {string[]} */
  const rung = recall("rung") ?? [];
  if (rung.includes(key)) return;
  remember("rung", [key, ...rung].slice(0, MOST_REMEMBERED));
  chime();
  if (document.hidden) notify(text, address("match", match.id)).catch(() => undefined);
}

/** @param {Match} match @param {Match} before */
function tellNews(match, before) {
  const wasMine = before.you || isInvited(before);
  const me = myNameIn(match) ?? myInvitation(match)?.name;
  if (
    wasMine &&
    match.aborted &&
    !before.aborted &&
    match.aborted.by !== me &&
    !isOnScreen(match.id)
  )
    tell(`${t("status.aborted")} ${reasonOf(match)}`);
  if (
    match.status === "active" &&
    match.you &&
    before.draw_offer === match.you &&
    !match.draw_offer
  )
    tell(t("match.draw_declined"));
  if (match.status !== "waiting" || !match.you) return;
  const seated = [
    ...match.player_ids.x,
    ...match.player_ids.o,
    ...match.invitations.map(({ id }) => id),
  ];
  for (const { id, name } of before.invitations)
    if (!seated.includes(id)) tell(t("match.declined", { name: nameOf(name) }));
}

/** The player's stream brings it, however long ago the game ended.
 * @param {Match} match @param {Match} [before] */
function tellOfCorrection(match, before) {
  if (!match.you || !match.correction || match.correction.at === before?.correction?.at) return;
  // Its own screen tells of it, unless it has come while nobody was looking.
  if (shownId() === match.id && !(before && document.hidden)) return;
  const name = sideName(match, otherSide(match.you));
  const text = t("call.corrected", { name, outcome: headline(match) });
  const key = `${match.id} corrected ${match.correction.at}`;
  tell(text);
  if (document.hidden) setTimeout(() => ring({ match, key, text }), HIDDEN_DELAY_MS);
}

export function startCalls() {
  matchLosses.listen(() => tell(t("match.gone")));
  matches.changes.listen(({ item: match, before }) => {
    tellOfCorrection(match, before);
    if (before && !isHosted(match)) tellNews(match, before);
    const [call] = myMatches.has(match.id) ? callTo(match) : [];
    if (!call || before?.version === match.version) return;
    if (document.hidden) setTimeout(() => ring(call), HIDDEN_DELAY_MS);
    else ring(call);
  });
}

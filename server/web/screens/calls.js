// The one way to call a player to a game, and to tell them what others did to one.
import { nameOf, t } from "../core/i18n.js";
import { holdsStream } from "../core/live.js";
import {
  hasComputer,
  haveBothMoved,
  isHosted,
  isInvited,
  isMyTurn,
  leftMs,
  matches,
  matchLosses,
  myInvitation,
  myMatches,
  myNameIn,
  otherSide,
} from "../core/matches.js";
import { tell } from "../core/messages.js";
import { notificationReach, notify } from "../core/notifications.js";
import { address } from "../core/router.js";
import { chime } from "../core/sound.js";
import { recall, remember } from "../core/storage.js";
import { awaitsMyStart } from "../match/invitations.js";
import { headline, reasonOf, sideName } from "../match/wording.js";

/** @import { Match } from '../core/types.js' */
/**
 * @typedef {{match: Match, kind: string, type: string, key: string, text: string,
 *   canWait: boolean}} Call
 */

const HOUR_MS = 3600000;
const DAY_MS = 24 * HOUR_MS;

/** Whether its clock is one that the player may leave running. @param {Match} match */
export const takesDays = ({ clock }) => (clock?.per_move_ms ?? 0) >= DAY_MS;

/** @param {Match} match */
const isTimeShort = (match) => match.you && leftMs(match, match.you) < HOUR_MS;

/** The most pressing first, each with the type of the push that tells the same.
 * @type {[string, string, (match: Match) => unknown][]} */
const KINDS = [
  ["clock", "turn", (match) => isMyTurn(match) && isTimeShort(match)],
  ["tournament", "begun", (match) => match.tournament && !takesDays(match)],
  ["accepted", "accepted", awaitsMyStart],
  [
    "begun",
    "begun",
    (match) => match.status === "active" && !haveBothMoved(match) && !hasComputer(match),
  ],
  ["invited", "invitation", isInvited],
  ["draw", "draw_offer", (match) => match.draw_offer && match.draw_offer !== match.you],
  ["turn", "turn", (match) => isMyTurn(match) && (match.clock || !hasComputer(match))],
];
const ANNULMENTS_APART_MS = 60000;
const MOST_REMEMBERED = 100;
/** Lets a tab that is in view answer a call before a hidden one does. */
const HIDDEN_DELAY_MS = 300;

/** @param {Match} match @returns {Call[]} */
function callTo(match) {
  const [kind, type] = KINDS.find(([, , applies]) => applies(match)) ?? [];
  if (!kind || !type || isHosted(match)) return [];
  const text = t(`call.${kind}`, { name: nameOf(match.creator) });
  const key = `${match.id} ${kind} ${kind === "tournament" ? "" : match.ply}`;
  return [{ match, kind, type, key, text, canWait: kind !== "clock" && kind !== "tournament" }];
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
  const isPlaying = shown?.you && shown.turn && !isHosted(shown);
  const isBusy = isPlaying && isTimeShort(shown);
  // That screen has a link of its own to the next game.
  const isLinked = (/** @type {Call} */ call) => isPlaying && call.kind === "turn";
  return [...myMatches.values()]
    .filter((match) => !isOnScreen(match.id) && !(match.id === rematch && isInvited(match)))
    .flatMap(callTo)
    .filter((call) => !(isBusy && call.canWait) && !isLinked(call))
    .sort((a, b) => rank(a) - rank(b));
}

/** Once, among all tabs. @param {Pick<Call, 'match' | 'type' | 'key' | 'text'>} call */
function ring({ match, type, key, text }) {
  // Hidden tabs all hear at the same instant, too soon to see each other's record.
  if (document.hidden && !holdsStream()) return;
  /** @type {string[]} */
  const rung = recall("rung") ?? [];
  if (rung.includes(key)) return;
  remember("rung", [key, ...rung].slice(0, MOST_REMEMBERED));
  chime();
  const isCorrection = type === "corrected";
  // One ply may have several corrections, so the worker could not tell a push of this one by it.
  if (!document.hidden || (isCorrection && notificationReach() === "push")) return;
  const ply = isCorrection ? null : match.ply;
  notify({ type, body: text, url: address("match", match.id), ply }).catch(() => undefined);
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
  if (match.annulled) return;
  // Its own screen tells of it, unless it has come while nobody was looking.
  if (shownId() === match.id && !(before && document.hidden)) return;
  const name = sideName(match, otherSide(match.you));
  const text = t("call.corrected", { name, outcome: headline(match) });
  const key = `${match.id} corrected ${match.correction.at}`;
  tell(text);
  const call = { match, type: "corrected", key, text };
  if (document.hidden) setTimeout(() => ring(call), HIDDEN_DELAY_MS);
}

let toldOfAnnulmentAt = -Infinity;

/** A moderator may annul thousands at once, so only the first of a run is told.
 * @param {Match} match @param {Match} [before] */
function tellOfAnnulment(match, before) {
  if (!match.you || !match.annulled || before?.annulled || shownId() === match.id) return;
  if (performance.now() - toldOfAnnulmentAt < ANNULMENTS_APART_MS) return;
  toldOfAnnulmentAt = performance.now();
  tell(t("call.annulled", { name: sideName(match, otherSide(match.you)) }));
}

export function startCalls() {
  matchLosses.listen(() => tell(t("match.gone")));
  matches.changes.listen(({ item: match, before }) => {
    tellOfCorrection(match, before);
    tellOfAnnulment(match, before);
    if (before && !isHosted(match)) tellNews(match, before);
    const [call] = myMatches.has(match.id) ? callTo(match) : [];
    if (!call || before?.version === match.version) return;
    if (document.hidden) setTimeout(() => ring(call), HIDDEN_DELAY_MS);
    else ring(call);
  });
}

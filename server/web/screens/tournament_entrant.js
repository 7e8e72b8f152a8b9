// A visitor's own place in a tournament.
import { button, link } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { changeAccount, post, signUp } from "../core/identity.js";
import { haveBothMoved, myMatches } from "../core/matches.js";
import { ask, confirm } from "../core/messages.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import {
  allPairings,
  formatOf,
  isEntered,
  myStanding,
  pairingOf,
  readTournament,
} from "../core/tournaments.js";
import { nameField } from "./account_fields.js";
import { isClosing } from "./tournament_status.js";

/** @import { Event } from '../core/tournaments.js' */

/** Standings of guests would tell nobody who is who. */
function askForName() {
  /** @param {Record<string, string>} values */
  function choose(values) {
    const guest = session();
    return guest ? changeAccount(guest, values) : signUp(values, true);
  }
  return ask(t("tournament.name.ask"), (accept, back) => {
    const naming = form(t("tournament.join"), (values) => choose(values).then(accept), nameField());
    naming.lastElementChild?.prepend(
      back,
      link(t("account.sign_in"), address("account"), "button"),
    );
    return naming;
  });
}

/** It also ends a rest. @param {string} id */
async function enter(id) {
  await post(`/tournaments/${id}/join`);
  await readTournament(id);
}

/** @param {Event} event */
async function join({ id, invited }) {
  const isNameless = !session() || session()?.name.startsWith("guest-");
  if (isNameless && !invited.length && !(await askForName())) return;
  await enter(id);
}

/** @param {Event} event */
function isKnockedOut(event) {
  const row = myStanding(event);
  const last = pairingOf(event, row, row?.round_reached);
  return formatOf(event.format).eliminates && Boolean(last?.finished);
}

/** @param {Event} event */
function outsiderActions(event) {
  const { refusal } = event;
  if (refusal === "disqualified") return [h("p", "", t("error.disqualified"))];
  const withdrawn = myStanding(event)?.withdrawn && h("p", "", t("tournament.you_are_out"));
  // That it has closed is said just above.
  if (refusal === "tournament_over" || isClosing(event)) return [withdrawn];
  if (refusal === "already_started") return [withdrawn || h("p", "", t("tournament.too_late"))];
  if (refusal) {
    const signIn = refusal === "not_invited" && link(t("match.sign_in"), address("account"));
    return [withdrawn, h("p", "", t(`error.${refusal}`), " ", signIn)];
  }
  const joining = button(t("tournament.join"), () => join(event), "primary");
  // Makes a change of the guest list replace the button, and so what it knows.
  joining.dataset.invited = String(event.invited.length);
  return [withdrawn, joining];
}

/** @param {string} id */
const myGameIn = (id) => [...myMatches.values()].find((match) => match.tournament === id);

/** @param {string} id */
async function withdraw(id) {
  const game = myGameIn(id);
  const rating = game?.rated && (haveBothMoved(game) ? "rated" : "soon_rated");
  await confirm(t("tournament.withdraw"), t(`tournament.withdraw.${rating || "ask"}`));
  await post(`/tournaments/${id}/withdraw`);
  await readTournament(id);
}

/** Null unless the player sits the present round out. @param {Event} event */
function byeOf(event) {
  const share = myStanding(event)?.rounds?.[event.round - 1];
  if (share?.kind === "half_bye") return t("bye.yours");
  if (share?.kind !== "bye") return null;
  if (formatOf(event.format).eliminates) return t("bye.through");
  return t(share.points ? "bye.scores" : "bye.rests", { count: share.points });
}

/** @param {Event} event */
function whileWaiting(event) {
  if (event.resting.includes(myStanding(event)?.name ?? ""))
    return [
      h("p", "", t("tournament.you_rest")),
      button(t("tournament.end_rest"), () => enter(event.id), "primary"),
    ];
  const bye = byeOf(event);
  if (bye) return [h("p", "", bye)];
  const position = allPairings(event).find(
    ({ queue_position, player_ids }) =>
      queue_position && Object.values(player_ids).includes(session()?.id ?? ""),
  )?.queue_position;
  if (position) return [h("p", "", t("tournament.your_game_waits", { position }))];
  const usual = event.hosted ? "tournament.wait_hosted" : "tournament.wait";
  const isLast = event.round === event.rounds;
  return [h("p", "", t(isLast ? "tournament.wait_for_end" : usual))];
}

/** @param {Event} event */
export function entrantActions(event) {
  if (!isEntered(event)) return outsiderActions(event);
  if (isKnockedOut(event)) return [h("p", "", t("tournament.knocked_out"))];
  const game = myGameIn(event.id);
  if (!game && isClosing(event)) return [h("p", "", t("tournament.no_more_games"))];
  const label = t(event.hosted ? "tournament.watch_own" : "tournament.play");
  const next = game
    ? [link(label, address("match", game.id), "button primary")]
    : whileWaiting(event);
  return [...next, button(t("tournament.withdraw"), () => withdraw(event.id))];
}

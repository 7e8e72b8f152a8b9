// The Report button, on a player, a match or a tournament.
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { askWithForm, labelsOf, radios, Refusal, textArea } from "../core/forms.js";
import { nameOf, t } from "../core/i18n.js";
import { create, requestAsPlayer, reword } from "../core/identity.js";
import { isComputer, isInvited, matches, seatedIds, SIDES } from "../core/matches.js";
import { ask, tell } from "../core/messages.js";
import { presentName } from "../core/people.js";
import { redraw } from "../core/router.js";
import { isSuspended, session, sessionChanges } from "../core/session.js";
import { isOrganiser } from "../core/tournaments.js";
import { isRemoved } from "./moderation_links.js";

/** @import { Match, Tournament } from '../core/types.js' */
/** @typedef {{id: string, name: string}} Person */

const REASONS = ["name", "abuse", "cheating", "other"];
const LONGEST_TEXT = 1000;

/** The words not sent yet, by their subject's id, in case their dialog is closed.
 * @type {Map<string, string>} */
const drafts = new Map();
sessionChanges.listen(({ isAnother, inPassing }) => isAnother && !inPassing && drafts.clear());

/** @param {Person} person */
const isSomebodyElse = ({ id, name }) =>
  id !== session()?.id && !isComputer(name) && !isRemoved(name);

/** @param {Person[]} people Those whom the reporter may want to block. */
function thank(people) {
  return ask(t("report.thanks"), (close, back) => {
    /** @param {Person} person */
    async function block({ id }) {
      const name = await presentName(id);
      await requestAsPlayer("PUT", `/me/blocks/${encodeURIComponent(name)}`);
      tell(t("player.block.done", { name: nameOf(name) }));
      close();
      redraw();
    }
    const offers = people.map((person) =>
      button(t("report.block", { name: nameOf(person.name) }), () => block(person)),
    );
    back.textContent = t("report.done");
    return [offers.length > 0 && h("p", "", t("report.block.help")), h("div", "row", back, offers)];
  });
}

/**
 * @param {'player' | 'match' | 'tournament'} kind
 * @param {string} id
 * @param {string} name
 * @param {() => Person[]} blockable
 */
function reportButton(kind, id, name, blockable) {
  /** @param {Record<string, string>} values */
  async function send({ reason, text }) {
    if (!reason) throw new Refusal(t("report.no_reason"));
    const subject = kind === "player" ? await presentName(id) : id;
    const body = { [kind]: subject, reason, text: text.trim() || undefined };
    await create("/reports", body).catch(reword("rate_limited", "too_many_reports"));
    drafts.delete(id);
  }
  async function open() {
    const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
      drafts.set(id, target.value);
    const attributes = { name: "text", maxlength: LONGEST_TEXT, rows: 3, oninput };
    const words = textArea(t("report.text"), attributes, t("report.text.help"));
    words.querySelector("textarea")?.append(drafts.get(id) ?? "");
    const reasons = radios(t("report.reason"), "reason", labelsOf("report.why", REASONS), "");
    if (await askWithForm(t(`report.${kind}`, { name }), t("report.send"), send, reasons, words))
      await thank(blockable());
  }
  return !isSuspended() && button(t("report.title"), open, "quiet");
}

/** @param {Person} player @param {boolean} isBlocked */
export const reportPlayer = (player, isBlocked) =>
  isSomebodyElse(player) &&
  reportButton("player", player.id, nameOf(player.name), () => (isBlocked ? [] : [player]));

/** @param {Match} match */
function othersIn({ players, player_ids }) {
  const seated = SIDES.flatMap((side) =>
    players[side].map((name, seat) => ({ name, id: player_ids[side][seat] })),
  );
  return seated.filter(isSomebodyElse);
}

/** @param {Match} match */
export function reportMatch(match) {
  // The button outlives the version for which it was drawn.
  const latest = () => matches.get(match.id) ?? match;
  const blockable = () => (latest().you || isInvited(match) ? othersIn(latest()) : []);
  const hasOthers = seatedIds(match).some((id) => id !== session()?.id);
  return (hasOthers || isInvited(match)) && reportButton("match", match.id, "", blockable);
}

/** @param {Tournament} tournament */
export const reportTournament = (tournament) =>
  !isOrganiser(tournament) && reportButton("tournament", tournament.id, tournament.name, () => []);

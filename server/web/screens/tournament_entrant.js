// A visitor's own place in a tournament.
import { button, carefulButton, link } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { changeAccount, post, signUp } from "../core/identity.js";
import { myMatches } from "../core/matches.js";
import { ask } from "../core/messages.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { formatOf, readTournament } from "../core/tournaments.js";
import { nameField } from "./account.js";
import { presentIn, takesEntrants } from "./tournament_organiser.js";

/** @import { Event } from '../core/tournaments.js' */

/** @param {Event} event */
export const isEntered = (event) => presentIn(event).includes(session()?.name ?? "");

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

/** @param {Event} event */
async function join({ id, invited }) {
  const isNameless = !session() || session()?.name.startsWith("guest-");
  if (isNameless && !invited.length && !(await askForName())) return;
  await post(`/tournaments/${id}/join`);
  await readTournament(id);
}

/** @param {Event} event */
function isKnockedOut({ format, played, standings }) {
  const name = session()?.name;
  const reached = standings.find((row) => row.name === name)?.round_reached;
  const last = played.find(({ round }) => round === reached);
  const isMine = (/** @type {{x: string, o: string}} */ { x, o }) => x === name || o === name;
  return formatOf(format).eliminates && Boolean(last?.pairings.find(isMine)?.finished);
}

/** @param {Event} event */
function outsiderActions(event) {
  const name = session()?.name ?? "";
  const withdrawn = event.withdrawn.includes(name) && h("p", "", t("tournament.you_are_out"));
  if (!takesEntrants(event)) return [withdrawn];
  if (event.invited.length && !event.invited.includes(name))
    return [
      withdrawn,
      h("p", "", t("error.not_invited"), " ", link(t("match.sign_in"), address("account"))),
    ];
  const joining = button(t("tournament.join"), () => join(event), "primary");
  // Makes a change of the guest list replace the button, and so what it knows.
  joining.dataset.invited = String(event.invited.length);
  return [withdrawn, joining];
}

/** @param {Event} event */
export function entrantActions(event) {
  if (!isEntered(event)) return outsiderActions(event);
  if (isKnockedOut(event)) return [h("p", "", t("tournament.knocked_out"))];
  const game = [...myMatches.values()].find((match) => match.tournament === event.id);
  const withdraw = () =>
    post(`/tournaments/${event.id}/withdraw`).then(() => readTournament(event.id));
  const isLast = event.round === event.rounds;
  return [
    game
      ? link(t("tournament.play"), address("match", game.id), "button primary")
      : h("p", "", t(isLast ? "tournament.wait_for_end" : "tournament.wait")),
    carefulButton(t("tournament.withdraw"), t("tournament.withdraw.ask"), withdraw),
  ];
}

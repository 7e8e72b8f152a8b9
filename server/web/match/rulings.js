// An organiser's word on a game: deciding an unfinished one, or correcting a finished one.
import { get } from "../core/api.js";
import { carefulButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input, radios } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { isOver, SIDES } from "../core/matches.js";
import { tell } from "../core/messages.js";
import { session } from "../core/session.js";
import { poll } from "../core/time.js";
import { formatOf, isOrganiser } from "../core/tournaments.js";
import { act } from "./acts.js";
import { sideName } from "./wording.js";

/** @import { Match, Tournament } from '../core/types.js' */

const ORGANISERS_POLL_MS = 2000;

/** @param {Match} match */
function adjudication(match) {
  const verdicts = [...SIDES, null].map((winner) => {
    const label = winner
      ? t("match.award", { name: sideName(match, winner) })
      : t("match.award_draw");
    return carefulButton(label, t("match.award.ask"), () => act(match, "adjudicate", { winner }));
  });
  return h("details", "wide", h("summary", "", t("match.adjudicate")), h("div", "row", verdicts));
}

/** @param {Match} match */
function correction(match) {
  /** @type {[string, string][]} */
  const wins = SIDES.map((side) => [side, t("match.award", { name: sideName(match, side) })]);
  /** @type {[string, string][]} */
  const choices = [...wins, ["", t("status.draw")]];
  /** @param {Record<string, string>} values */
  async function correct({ winner, note }) {
    await act(match, "correct", { winner: winner || null, note: note || undefined });
    tell(t("account.saved"));
  }
  const fields = [
    radios(t("match.counts_as"), "winner", choices, match.final_winner ?? ""),
    input(t("match.correct.note"), { name: "note", maxlength: 200 }, t("match.correct.help")),
  ];
  return h(
    "details",
    "wide",
    h("summary", "", t("match.correct")),
    form(t("tournament.save"), correct, fields),
  );
}

/** @param {Tournament | null} tournament @param {AbortSignal} signal @param {() => void} redraw */
export function createRulings(tournament, signal, redraw) {
  const element = h("div", { class: "actions", hidden: true });
  let drawn = "";

  /** A co-organiser may be taken off the list, and a match's stream does not tell of that. */
  async function checkOrganisers() {
    if (!tournament?.organiser_ids.includes(session()?.id ?? "")) return;
    tournament = await get(`/tournaments/${tournament.id}`);
    redraw();
  }
  void poll(() => ORGANISERS_POLL_MS, signal, checkOrganisers);

  const mayRule = () => tournament !== null && isOrganiser(tournament);

  /** @param {Match} match */
  function controlFor(match) {
    if (!tournament || !mayRule()) return null;
    if (!isOver(match)) return adjudication;
    return match.result && formatOf(tournament.format).allowsCorrections ? correction : null;
  }

  return {
    element,
    mayRule,
    /** Spares what is being typed, unless the names beside the choices have changed.
     * @param {Match} match */
    draw(match) {
      const control = controlFor(match);
      element.hidden = !control;
      const key = JSON.stringify([isOver(match), match.players]);
      if (!control || key === drawn) return;
      drawn = key;
      element.replaceChildren(control(match));
    },
  };
}

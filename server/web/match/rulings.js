// A tournament's part of a match's screen: an organiser's word on the game, and what comes next.
import { ApiError, get } from "../core/api.js";
import { carefulButton } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { form, input, radios } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { reword } from "../core/identity.js";
import { haveBothMoved, isOver, ruledOutcome, SIDES } from "../core/matches.js";
import { tell } from "../core/messages.js";
import { session } from "../core/session.js";
import { pollWhenDue } from "../core/time.js";
import { formatOf, isOrganiser, isUnderWay } from "../core/tournaments.js";
import { act } from "./acts.js";
import { createNextRound } from "./next_round.js";
import { outcomeName, sideName } from "./wording.js";

/** @import { Match, Tournament } from '../core/types.js' */

const POLL_MS = 2000;
/** A large field's tournament is longer, and has more people reading it. */
const POLL_MS_PER_ENTRANT = 10;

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

/**
 * Nothing is chosen beforehand. Not even the present result would be safe: another organiser may
 * change it meanwhile, and "both lost" cannot be chosen.
 * @param {Match} match @param {HTMLElement} present The line that says how it counts now.
 */
function correction(match, present) {
  /** @type {[string, string][]} */
  const wins = SIDES.map((side) => [side, t("match.award", { name: sideName(match, side) })]);
  /** @param {Record<string, string>} values */
  async function correct({ result, note }) {
    if (!result) throw new ApiError(422, { code: "no_result" });
    const body = { winner: result === "draw" ? null : result, note: note || undefined };
    await act(match, "correct", body).catch(reword("already_started", "result_stands"));
    correcting.reset();
    tell(t("account.saved"));
  }
  const correcting = form(
    t("tournament.save"),
    correct,
    present,
    radios(t("match.counts_as"), "result", [...wins, ["draw", t("status.draw")]], ""),
    input(t("match.correct.note"), { name: "note", maxlength: 200 }, t("match.correct.help")),
  );
  return h("details", "wide", h("summary", "", t("match.correct")), correcting);
}

/**
 * The key of the reason for which the server would refuse a ruling, or null.
 * @param {Match} match @param {Tournament} tournament
 */
function obstacleTo(match, { format, round }) {
  if (!isOver(match))
    return match.you && match.rated && haveBothMoved(match) ? "rule.own_rated_game" : null;
  const { allowsCorrections, eliminates } = formatOf(format);
  if (!allowsCorrections) return "ruling.ladder";
  return eliminates && match.round !== round ? "error.result_stands" : null;
}

/** @param {Tournament | null} tournament @param {AbortSignal} signal @param {() => void} redraw */
export function createRulings(tournament, signal, redraw) {
  const element = h("div", { class: "actions", hidden: true });
  /** @type {Match | null} */
  let shown = null;
  let drawn = "";
  const mayRule = () => tournament !== null && isOrganiser(tournament);
  if (!tournament) return { element, mayRule, draw: () => undefined };

  const { id } = tournament;
  const next = createNextRound(signal);
  const control = h("div", "wide");
  const present = h("p");
  element.append(next.element, control);

  /** A match's stream tells neither of the next round, nor that a co-organiser was taken off. */
  function pauseMs() {
    if (!tournament || !shown) return Infinity;
    if (tournament.organiser_ids.includes(session()?.id ?? "")) return POLL_MS;
    if (!isOver(shown) || !isUnderWay(tournament)) return Infinity;
    return Math.max(POLL_MS, POLL_MS_PER_ENTRANT * tournament.entrants.length);
  }
  pollWhenDue(pauseMs, signal, async () => {
    /** @type {Tournament} */
    const latest = await get(`/tournaments/${id}`);
    tournament = latest;
    redraw();
    if (shown) await next.lookForBye(shown, latest);
  });

  /** Spares what is being typed, unless the names beside the choices have changed.
   * @param {Match} match @param {Tournament} tournament */
  function drawControl(match, tournament) {
    control.hidden = !mayRule() || match.status === "aborted";
    const obstacle = obstacleTo(match, tournament);
    const key = JSON.stringify([isOver(match), match.players, obstacle]);
    const outcome = match.result && outcomeName(match, ruledOutcome(match), null);
    if (outcome) update(present, t("ruling.present", { outcome }));
    if (control.hidden || key === drawn) return;
    drawn = key;
    if (obstacle) control.replaceChildren(h("small", "", t(obstacle)));
    else control.replaceChildren(isOver(match) ? correction(match, present) : adjudication(match));
  }

  return {
    element,
    mayRule,
    /** @param {Match} match */
    draw(match) {
      if (!tournament) return;
      shown = match;
      next.draw(match, tournament);
      drawControl(match, tournament);
      element.hidden = control.hidden && next.element.hidden;
    },
  };
}

// What comes next in a tournament, for whoever stays on one of its finished games.
import { get } from "../core/api.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isOver, myNameIn } from "../core/matches.js";
import { every } from "../core/time.js";
import { formatOf } from "../core/tournaments.js";
import { outlookOf, progressOf } from "../screens/tournament_status.js";

/** @import { Match, Round, Tournament } from '../core/types.js' */

/** @param {AbortSignal} signal */
export function createNextRound(signal) {
  const element = h("p", { class: "wide next-round", role: "timer", hidden: true });
  /** @type {{match: Match, tournament: Tournament} | null} */
  let shown = null;
  /** The latest round, if it came after this game's. @type {Round | undefined} */
  let laterRound;

  /** @param {Match} match @param {Tournament} tournament */
  function sentences(match, tournament) {
    const { status, format, round, rounds, paused } = tournament;
    if (status !== "running") return [t(`next.${status}`)];
    const outlook = outlookOf(tournament);
    if (paused) return [`${progressOf(tournament)}.`, outlook];
    if (!formatOf(format).hasRounds) return [outlook];
    const byes = laterRound?.round === round ? [...laterRound.byes, ...laterRound.half_byes] : [];
    const hasBye = byes.includes(myNameIn(match) ?? "");
    const meanwhile = round === rounds ? "tournament.wait_for_end" : "next.after_round";
    return [hasBye && t("next.bye", { round }), outlook || t(meanwhile, { round })];
  }

  function tick() {
    const words = shown && isOver(shown.match) ? sentences(shown.match, shown.tournament) : [];
    update(element, words.filter(Boolean).join(" "));
    element.hidden = !element.textContent;
  }
  every(250, signal, tick);

  return {
    element,
    /** @param {Match} match @param {Tournament} tournament */
    draw(match, tournament) {
      shown = { match, tournament };
      tick();
    },
    /** One who has a bye is called to no game, and would wait here for it.
     * @param {Match} match @param {Tournament} tournament */
    async lookForBye(match, { id, format, round }) {
      const isNew = round !== match.round && round !== laterRound?.round;
      if (match.you && isNew && formatOf(format).hasRounds)
        [laterRound] = (await get(`/tournaments/${id}/rounds`, { round })).items;
    },
  };
}

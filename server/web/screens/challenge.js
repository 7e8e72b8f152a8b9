// A link to a timed match with its maker. Whoever opens it invites them, so no clock runs until the
// maker, who may still be busy sending it, is back and accepts.
import { button, heading, shareBox, tags } from "../core/controls.js";
import { h } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { isInvited, myMatchChanges, myMatches } from "../core/matches.js";
import { playerIn, presentName } from "../core/people.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { gameIn } from "../games/index.js";
import { settingsOf } from "../match/wording.js";
import { alertChoices } from "./alert_choices.js";
import { createMatchList } from "./match_list.js";
import { settingsIn, startMatch } from "./starting.js";

/** @param {Record<string, string>} values Of the form for a new match. */
export async function offerChallenge({ against, opponent, ...values }) {
  const { id, name } = await requestAsPlayer("GET", "/me");
  const given = Object.entries({ ...values, id }).filter(([, value]) => value);
  location.hash = `${address("challenge", name)}?${new URLSearchParams(given)}`;
}

/** @param {AbortSignal} signal */
function forTheMaker(signal) {
  const answers = createMatchList();
  const draw = () => answers.draw([...myMatches.values()].filter(isInvited));
  myMatchChanges.listen(draw, signal);
  draw();
  return [h("p", "", t("challenge.share")), shareBox(), alertChoices(), answers.element];
}

/** @type {import('../core/types.js').Screen} */
export async function challengeScreen(argument, signal, { query }) {
  const { id, name } = await playerIn(argument, query);
  const game = gameIn(query.get("game") ?? "");
  const settings = settingsIn({ ...Object.fromEntries(query), game });
  const side = { x: "o", o: "x" }[query.get("side") ?? ""];
  const play = async () => startMatch({ ...settings, side, opponent: await presentName(id) });
  const forTheFriend = () => [
    h("p", "", t("challenge.waits", { name: nameOf(name) })),
    h("div", "row", button(t("challenge.play", { name: nameOf(name) }), play, "primary")),
  ];
  return h(
    "div",
    "narrow stack",
    heading(t(`game.${game}`), tags(settingsOf({ ...settings, team_size: 1, team_order: "any" }))),
    h("div", "card stack", id === session()?.id ? forTheMaker(signal) : forTheFriend()),
  );
}

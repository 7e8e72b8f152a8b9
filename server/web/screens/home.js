import { button, link, section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { hasText, t } from "../core/i18n.js";
import { isInvited, isMyTurn, myMatchChanges, myMatches } from "../core/matches.js";
import { address } from "../core/router.js";
import { icon } from "../games/icons.js";
import { drawingOf, GAMES, picture } from "../games/index.js";
import { awaitsMyStart } from "../match/invitations.js";
import { onlineFollowed } from "./following.js";
import { createMatchList } from "./match_list.js";
import { invite, seekMatch, startMatch, usualLevel } from "./starting.js";

/** @param {string} game */
function gameCard(game) {
  const label = (/** @type {string} */ way) => [icon(way), t(`home.${way}`)];
  // The newcomer moves first, and so sees at once that it is up to them.
  const computer = () => startMatch({ game, computer: usualLevel(), side: "x" });
  const { cover, lessons } = drawingOf(game);
  return h(
    "section",
    { class: "card game-card", "aria-label": t(`game.${game}`) },
    cover && picture(game, cover),
    h(
      "div",
      "pitch",
      h("h2", "", t(`game.${game}`)),
      hasText(`${game}.pitch`) && h("p", "", t(`${game}.pitch`)),
      h(
        "div",
        "row",
        lessons().length > 0 && link(t("home.rules"), address("rules", game)),
        link(t("board.title"), address("board", game)),
        link(t("puzzle.daily"), address("puzzles", game)),
      ),
    ),
    h(
      "div",
      "ways",
      button(label("computer"), computer, "primary"),
      button(label("friend"), () => invite({ game })),
      button(label("anyone"), () => seekMatch({ game })),
      link(label("team"), address("new", game), "button"),
    ),
  );
}

/** @param {AbortSignal} signal */
function unfinished(signal) {
  const list = createMatchList();
  const element = section(t("home.mine"), list.element);
  /** @param {import('../core/types.js').Match} match */
  const urgency = (match) =>
    2 * Number(isInvited(match) || awaitsMyStart(match)) + Number(isMyTurn(match));
  function draw() {
    element.hidden = myMatches.size === 0;
    list.draw([...myMatches.values()].sort((a, b) => urgency(b) - urgency(a)));
  }
  myMatchChanges.listen(draw, signal);
  draw();
  return element;
}

/** @type {import('../core/types.js').Screen} */
export function homeScreen(_, signal) {
  const hero = h("div", "hero", h("h1", "", t("home.title")), h("p", "lead", t("home.lead")));
  return h(
    "div",
    "stack roomy",
    hero,
    unfinished(signal),
    onlineFollowed(signal),
    h("div", "pair", GAMES.map(gameCard)),
    h("p", "hero", link(t("players.invite"), address("players"))),
  );
}

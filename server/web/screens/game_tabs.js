import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { GAMES } from "../games/index.js";

/** Links to the same screen for each game. @param {string} screen @param {string} current */
export function gameTabs(screen, current) {
  const tabs = GAMES.map((game) => {
    const attributes = { href: address(screen, game), "aria-current": game === current && "page" };
    return h("a", { ...attributes, class: "pill" }, t(`game.${game}`));
  });
  return h("div", "pills", tabs);
}

// Menus of a tournament's entrants and rounds, whose choices change while they are on the screen.
import { h, update } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { bySeed } from "./tournament_tables.js";

/** @import { Standing } from '../core/types.js' */

/**
 * @template Item
 * @param {string} label
 * @param {string} name
 * @param {(items: Item[]) => HTMLOptionElement[]} optionsFor
 */
function liveMenu(label, name, optionsFor) {
  const menu = h("select", { name, required: true });
  return {
    element: h("label", "field", h("span", "", label), menu),
    /** Gives whether there is anything to choose. @param {Item[]} items */
    offer(items) {
      const options = optionsFor(items);
      update(menu, h("option", { value: "" }, t("tournament.choose")), options);
      // A choice that has gone leaves the menu blank.
      if (menu.selectedIndex < 0) menu.selectedIndex = 0;
      return options.length > 0;
    },
  };
}

/** By seed, so that a result moves nobody in the list. @param {Standing[]} rows */
const entrantOptions = (rows) =>
  bySeed(rows)
    .filter(({ name }) => !name.startsWith("deleted-"))
    .map(({ player_id, name }) => h("option", { value: player_id }, nameOf(name)));

/** @param {number[]} rounds */
const roundOptions = (rounds) =>
  rounds.map((round) => h("option", { value: round }, t("tournament.round", { round })));

/** A field `player`, whose value is an id. @param {string} label */
export const entrantMenu = (label) => liveMenu(label, "player", entrantOptions);

/** A field `round`. @param {string} label */
export const roundMenu = (label) => liveMenu(label, "round", roundOptions);

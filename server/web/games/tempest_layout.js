import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { labelsOf, onEdit } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { SQUARES, TILES } from "./tempest_moves.js";

function shuffled() {
  /** @type {string[]} */
  const tiles = [];
  for (const tile of TILES) tiles.splice(Math.floor(Math.random() * (tiles.length + 1)), 0, tile);
  return tiles;
}

/**
 * A tile that is chosen for a square changes places with the one that is there.
 * @param {{tiles?: string[]}} options
 * @param {(options: object) => void} change Hears of the first layout too, and always before the form.
 */
export function layoutPicker({ tiles = shuffled() }, change) {
  const names = labelsOf("tile", TILES).sort(([, a], [, b]) => a.localeCompare(b));
  const menus = SQUARES.map((square, index) => {
    const items = names.map(([value, text]) => h("option", { value }, text));
    const menu = h("select", { "aria-label": t("tempest.layout.square", { square }) }, items);
    onEdit(menu, () => {
      const swaps = { [tiles[index]]: menu.value, [menu.value]: tiles[index] };
      lay(tiles.map((tile) => swaps[tile] ?? tile));
    });
    return menu;
  });

  /** @param {string[]} next */
  function lay(next) {
    tiles = next;
    menus.forEach((menu, index) => (menu.value = tiles[index]));
    change({ tiles });
  }

  const shuffle = button(t("tempest.layout.shuffle"), () => {
    lay(shuffled());
    shuffle.dispatchEvent(new Event("change", { bubbles: true }));
  });
  lay(tiles);
  return h("div", "stack", h("div", "layout", menus), h("div", "row", shuffle));
}

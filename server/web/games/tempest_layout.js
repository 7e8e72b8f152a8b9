import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { SQUARES } from "./tempest_moves.js";

/**
 * A tile that is chosen for a square changes places with the one that is there.
 * @param {{tiles: string[]}} options
 * @param {(options: object) => void} change
 */
export function layoutPicker({ tiles }, change) {
  const names = [...tiles].sort((a, b) => t(`tile.${a}`).localeCompare(t(`tile.${b}`)));
  const squares = tiles.map((present, index) => {
    const items = names.map((name) =>
      h("option", { value: name, selected: name === present }, t(`tile.${name}`)),
    );
    const label = t("tempest.layout.square", { square: SQUARES[index] });
    const menu = h("select", { "aria-label": label }, items);
    menu.addEventListener("change", () => {
      const swaps = { [present]: menu.value, [menu.value]: present };
      change({ tiles: tiles.map((tile) => swaps[tile] ?? tile) });
    });
    return menu;
  });
  const shuffle = button(t("tempest.layout.shuffle"), () => change({ tiles: null }));
  return h("div", "stack", h("div", "layout", squares), h("div", "row", shuffle));
}

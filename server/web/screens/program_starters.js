// A program that already plays, in each language, to begin from.
import { get } from "../core/api.js";
import { button } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { download } from "../core/downloads.js";
import { t } from "../core/i18n.js";
import { complain } from "../core/messages.js";

/** @param {{language: string, filename: string}} starter */
const starterButton = ({ language, filename }) =>
  button(t(`language.${language}`), () => download(filename, "GET", `/starters/${filename}`));

export function startersFold() {
  const buttons = h("div", "row downloads");
  async function offer() {
    if (!buttons.firstChild) update(buttons, (await get("/starters")).items.map(starterButton));
  }
  return h(
    "details",
    { ontoggle: () => offer().catch(complain) },
    h("summary", "", t("starters.title")),
    h("div", "stack", h("p", "", t("starters.help")), buttons),
  );
}

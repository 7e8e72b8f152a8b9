// What an organiser does for a class: entering it, handing out its slips, and taking its grades back.
import { h } from "../core/dom.js";
import { entryFold } from "./roster_entry.js";
import { gradesFold } from "./roster_grades.js";
import { slipsFold } from "./roster_slips.js";

/**
 * @param {import('../core/types.js').Tournament} tournament @param {() => Promise<unknown>} refresh
 */
export function rosterPanel(tournament, refresh) {
  const slips = slipsFold(tournament);
  const entry = entryFold(tournament, () => Promise.all([refresh(), slips.refresh()]));
  const element = h(
    "div",
    "stack class-panel",
    entry.element,
    slips.element,
    gradesFold(tournament),
  );
  return { element, draw: entry.draw };
}

// An organiser's word on an entrant: withdrawing, disqualifying, and lifting that.
import { form, input } from "../core/forms.js";
import { nameOf, t, typedName } from "../core/i18n.js";
import { confirm, tell } from "../core/messages.js";
import { presentName } from "../core/people.js";
import { isUnderWay } from "../core/tournaments.js";
import { entrantMenu } from "./tournament_menus.js";
import { takesEntrants } from "./tournament_status.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Standing } from '../core/types.js' */

/** @param {Event} first @param {(action: string, body: object) => Promise<unknown>} act */
export function createEntrantRulings(first, act) {
  let latest = first;

  /**
   * A form that acts on one entrant. Its texts are `key`, `key.ask` and `key.done`.
   * @param {string} key @param {string} label @param {string} action @param {object} [more]
   */
  function ruling(key, label, action, more) {
    /** @param {Record<string, string>} values */
    async function submit({ player: id }) {
      const name = nameOf(await presentName(id));
      const endsRatedGame = action === "withdraw" && latest.rated && latest.status === "running";
      const warning = endsRatedGame ? ` ${t("tournament.remove.rated")}` : "";
      await confirm(t(key), t(`${key}.ask`, { name }) + warning);
      // Again, since the question may have been open for long.
      await act(action, { player: await presentName(id), ...more });
      tell(t(`${key}.done`, { name }));
    }
    const menu = entrantMenu(label);
    const element = form(t(key), submit, menu.element);
    /** @param {Standing[]} rows */
    function offer(rows) {
      element.hidden = !menu.offer(rows);
    }
    return { element, offer };
  }
  const removal = ruling("tournament.remove", t("column.player"), "withdraw");
  const ban = ruling("tournament.disqualify", t("tournament.disqualify.who"), "withdraw", {
    disqualify: true,
  });
  const pardon = ruling("tournament.reinstate", t("tournament.reinstate.who"), "reinstate");

  /** Whoever was disqualified before the start is not among the entrants.
   * @param {Record<string, string>} values */
  async function readmit(values) {
    const player = typedName(values.player);
    await act("reinstate", { player });
    tell(t("tournament.reinstate.done", { name: nameOf(player) }));
  }
  const readmission = form(
    t("tournament.readmit"),
    readmit,
    input(t("tournament.readmit.who"), { name: "player", required: true }),
  );

  return {
    elements: [removal.element, ban.element, pardon.element, readmission],
    /** @param {Event} event */
    draw(event) {
      latest = event;
      const rows = event.status === "cancelled" ? [] : event.standings;
      readmission.hidden = !takesEntrants(event);
      removal.offer(rows.filter((row) => isUnderWay(event) && !row.withdrawn));
      ban.offer(rows.filter((row) => !row.disqualified));
      pardon.offer(rows.filter((row) => row.disqualified));
    },
  };
}

// Where the player is signed in.
import { isNotFound, request } from "../core/api.js";
import { carefulButton, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { dateOf, t } from "../core/i18n.js";
import { tell } from "../core/messages.js";
import { redraw } from "../core/router.js";

/** @import { Schemas, Session } from '../core/types.js' */

/** @param {Session} player */
export async function devicesCard({ token }) {
  /** It may end a recovery code too, so the whole screen is drawn again. @param {string} path */
  async function end(path) {
    await request("DELETE", path, { token }).catch((error) => {
      if (!isNotFound(error)) throw error;
    });
    tell(t("devices.ended"));
    redraw();
  }

  /** @param {Schemas['ListedToken']} device */
  function entry({ id, origin, created_at, last_used_at, current }) {
    // A use is known only to the hour, so one in its first hour would seem to come before it.
    const usedLater = !current && (last_used_at ?? "") > created_at && last_used_at;
    const question = t(origin === "slip" ? "devices.end_slip.ask" : "devices.end.ask");
    return h(
      "li",
      "device",
      h(
        "div",
        "",
        h("strong", "", t(`devices.origin.${origin}`)),
        h("small", "", dateOf(created_at)),
        usedLater && h("small", "", t("devices.used", { date: dateOf(usedLater) })),
      ),
      current
        ? h("em", "", t("devices.current"))
        : carefulButton(t("devices.end"), question, () => end(`/tokens/${id}`)),
    );
  }

  const list = h("ul", "entries");
  const others = carefulButton(t("devices.end_all"), t("devices.end_all.ask"), () =>
    end("/tokens"),
  );
  const actions = h("div", "row");
  /** @param {Schemas['ListedToken'][]} devices */
  function draw(devices) {
    update(list, devices.map(entry));
    update(actions, devices.length > 1 && others);
  }
  const { footer } = await paged("/tokens", { scope: "full", limit: 5 }, draw);
  return section(t("devices.title"), h("div", "", list, footer), actions);
}

// The moderators' screen, at #/moderation/PART/ID. This file decides who sees it, and which part.
import { ApiError } from "../core/api.js";
import { button, heading, link } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { refreshName } from "../core/identity.js";
import { tell } from "../core/messages.js";
import {
  actsDone,
  countWaiting,
  isAdmin,
  role,
  roleChanges,
  signInAsAdmin,
  signOutAdmin,
} from "../core/moderating.js";
import { address, notFound, redraw } from "../core/router.js";
import { session, sessionChanges } from "../core/session.js";
import { refreshSite, siteTexts } from "../core/site.js";
import { poll } from "../core/time.js";
import { matchPart, playerPart, reportPart, tournamentPart } from "./moderation_case.js";
import { findPart, peoplePart } from "./moderation_find.js";
import { logPart } from "./moderation_log.js";
import { queuePart } from "./moderation_queue.js";
import { sitePart } from "./moderation_site.js";

/**
 * One part of the screen. `refresh` is called every few seconds, and after each act.
 * @typedef {{content: import('../core/dom.js').Leaf[], refresh?: () => Promise<unknown>}} View
 * @typedef {(id: string, signal: AbortSignal, query: URLSearchParams) => Promise<View>} Part
 */

const REFRESH_MS = 10000;

/** @type {Record<string, Part>} */
const PARTS = {
  "": queuePart,
  find: findPart,
  people: peoplePart,
  log: logPart,
  site: sitePart,
  report: reportPart,
  player: playerPart,
  match: matchPart,
  tournament: tournamentPart,
};

/** The key of the words for one who has lost the right. */
let farewell = "";
roleChanges.listen(({ lost }) => {
  const isDoorNext = !role() && location.hash.startsWith(address("moderation"));
  farewell = lost && isDoorNext ? `mod.lost.${lost}` : "";
  if (lost && !isDoorNext) tell(t(`mod.lost.${lost}`));
});
sessionChanges.listen(({ isAnother }) => isAnother && (farewell = ""));

/** @param {string} part */
function tabs(part) {
  const names = ["", "find", "people", "log", ...(isAdmin() ? ["site"] : [])];
  const links = names.map((name) => {
    const tab = link(t(`mod.tab.${name || "queue"}`), address("moderation", name), "pill");
    tab.ariaCurrent = name === part ? "page" : null;
    return tab;
  });
  return h("div", { class: "pills", role: "navigation", "aria-label": t("mod.title") }, links);
}

function adminSignIn() {
  if (!siteTexts()?.has_admin) return h("p", "", t("admin.none"));
  const attributes = { name: "token", type: "password", required: true, autocomplete: "off" };
  const field = input(t("admin.token"), attributes, t("admin.token.help"));
  return form(t("admin.sign_in"), ({ token }) => signInAsAdmin(token), field);
}

/** For anybody who does not moderate. */
function door() {
  const lost = farewell && h("p", { class: "card warning", role: "alert" }, t(farewell));
  const asPlayer = !session() && link(t("account.sign_in"), address("account"));
  return h(
    "div",
    "narrow stack",
    heading(t("mod.title")),
    lost,
    h("p", "", t("mod.door"), " ", asPlayer),
    h("div", "card stack", adminSignIn()),
  );
}

/** @type {import('../core/types.js').Screen} */
export async function moderationScreen(part, signal, { detail, query }) {
  if (!role() || !siteTexts()) await refreshSite();
  // The right may have come or gone since the account was last read.
  if (!isAdmin())
    await refreshName().catch((error) => {
      if (!(error instanceof ApiError) || error.passing) throw error;
    });
  roleChanges.listen(redraw, signal);
  if (!role() || (part === "site" && !isAdmin())) return door();
  if (!Object.hasOwn(PARTS, part)) throw notFound();

  const { content, refresh } = await PARTS[part](detail, signal, query);
  const refreshAll = () => Promise.all([countWaiting(), refresh?.()]).catch(() => undefined);
  void poll(() => REFRESH_MS, signal, refreshAll);
  actsDone.listen(refreshAll, signal);
  countWaiting().catch(() => undefined);
  return h(
    "div",
    "stack moderation",
    heading(t("mod.title"), isAdmin() && button(t("admin.sign_out"), signOutAdmin, "quiet")),
    tabs(part),
    content,
    !isAdmin() && h("p", "row reporting", link(t("admin.sign_in"), address("moderation", "site"))),
  );
}

// The admin's texts: the screens that show them, their links, and the notice.
import { button, link } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { refreshSite, siteTexts } from "../core/site.js";
import { recall, remember } from "../core/storage.js";

/** @import { Screen } from '../core/types.js' */

export const siteName = () => siteTexts()?.name ?? "Morpion";

/** @param {string} title @param {"about" | "privacy"} which @returns {Screen} */
const textScreen = (title, which) => async () => {
  await refreshSite();
  const { [which]: text, contact } = siteTexts() ?? {};
  const paragraphs = (text ?? (contact ? "" : t("site.nothing"))).split(/\n\s*\n/).filter(Boolean);
  return h(
    "div",
    "card stack site-text",
    h("h1", "", t(title)),
    paragraphs.map((paragraph) => h("p", { dir: "auto" }, paragraph)),
    contact && [h("h2", "", t("site.contact")), h("p", { dir: "auto" }, contact)],
  );
};

export const aboutScreen = textScreen("site.about", "about");
export const privacyScreen = textScreen("site.privacy", "privacy");

export function siteLinks() {
  const { about, contact, privacy } = siteTexts() ?? {};
  return [
    (about || contact) && link(t(about ? "site.about" : "site.contact"), address("about")),
    privacy && link(t("site.privacy"), address("privacy")),
    link(t("site.moderation"), address("moderation")),
  ];
}

/**
 * A banner that stays away, once it has been read, until it has something new to say.
 * @param {string} key Under which `version` is remembered.
 * @param {string} version @param {string} text @param {() => void} onRead
 */
export function bannerToRead(key, version, text, onRead) {
  if (recall(key) === version) return null;
  function dismiss() {
    remember(key, version);
    onRead();
  }
  return h("p", "notice", h("bdi", "", text), button(t("site.read"), dismiss, "quiet"));
}

// What surrounds every screen.
import { button, link } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { language, LANGUAGES, nameOf, t } from "../core/i18n.js";
import { accountReadings, refreshName } from "../core/identity.js";
import { connectionChanges } from "../core/live.js";
import { isInvited, isMyTurn, myMatchChanges, myMatches } from "../core/matches.js";
import { toasts } from "../core/messages.js";
import { startNotifications } from "../core/notifications.js";
import { address, redraw, screenChanges } from "../core/router.js";
import {
  isSuspended,
  session,
  sessionChanges,
  setSession,
  signedOutName,
  suspension,
} from "../core/session.js";
import { refreshSite, siteChanges, siteTexts } from "../core/site.js";
import { recall, remember } from "../core/storage.js";
import { poll } from "../core/time.js";
import { mark } from "../games/icons.js";
import { pendingCalls, startCalls } from "./calls.js";
import { moderationFlag } from "./moderation_links.js";
import { bannerToRead, siteLinks, siteName } from "./site.js";
import { currentTip, dropTip, startTips, tipChanges } from "./tips.js";

/** @import { Player } from '../core/types.js' */

const SECTIONS = ["", "puzzles", "watch", "tournaments", "leaderboard", "rules"];
const SUSPENSION_POLL_MS = 5000;
const SITE_POLL_MS = 60000;
const LONGEST_LARGE_NAME = 9;
/** After this, a new device says nothing of a moderator's rename. */
const RENAME_IS_NEWS_MS = 30 * 86400000;

function header() {
  const links = SECTIONS.map((name) => link(t(`nav.${name || "play"}`), address(name)));
  const account = link("", address("account"), "account");
  const drawAccount = () => update(account, nameOf(session()?.name ?? "") || t("account.sign_in"));
  drawAccount();
  sessionChanges.listen(drawAccount);
  screenChanges.listen((name) =>
    links.forEach((item, index) => (item.ariaCurrent = SECTIONS[index] === name ? "page" : null)),
  );
  const title = h("bdi", "", siteName());
  siteChanges.listen(() => {
    update(title, siteName());
    title.classList.toggle("long", siteName().length > LONGEST_LARGE_NAME);
  });
  const logo = link([mark("x"), mark("o"), title], address(""), "logo");
  return h("header", "", logo, h("nav", "", links), moderationFlag(), account);
}

function footer() {
  const root = document.documentElement;
  root.dataset.theme = recall("theme") ?? "";
  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = next === system ? "" : next;
    remember("theme", root.dataset.theme);
  }
  const others = Object.entries(LANGUAGES).filter(([code]) => code !== language);
  const switches = others.map(([code, texts]) => {
    const choose = () => {
      remember("language", code);
      location.reload();
    };
    return button(h("span", { lang: code }, texts.language), choose, "quiet");
  });
  const theme = button(t("page.theme"), switchTheme, "quiet");
  const links = h("span", "site-links", siteLinks());
  siteChanges.listen(() => update(links, siteLinks()));
  return h("footer", "", links, link(t("page.api"), "/docs"), switches, theme);
}

/** The account's screen adds whom to ask. */
function suspensionText() {
  const reason = suspension()?.reason;
  return `${t("account.suspended")}${reason ? ` ${t("account.suspended.why", { reason })}` : ""}`;
}

/**
 * Banners, which lie over the screen's foot so that their coming moves nothing.
 * @param {HTMLElement} main
 */
function notices(main) {
  const banners = h("div", { class: "banners", "aria-live": "polite" });
  const element = h(
    "aside",
    { class: "notices", "aria-label": t("notice.title") },
    toasts,
    banners,
  );
  /** @type {Set<string>} */
  const putOff = new Set();
  let online = navigator.onLine;
  /** @type {Player | null} */
  let me = null;

  function renaming() {
    const renamed = me && me.id === session()?.id && me.renamed;
    if (!renamed || Date.now() - Date.parse(renamed.at) > RENAME_IS_NEWS_MS) return null;
    const text = t(renamed.reason ? "site.renamed.why" : "site.renamed", {
      reason: renamed.reason ?? "",
    });
    return bannerToRead("renamed", renamed.at, text, draw);
  }

  /** @param {() => void} action */
  function later(action) {
    const dismiss = () => {
      action();
      draw();
    };
    return button(t("notice.later"), dismiss, "quiet");
  }

  function draw() {
    const calls = () => pendingCalls().filter(({ key }) => !putOff.has(key));
    const [call] = calls();
    const former = signedOutName();
    const tip = online && !calls().length && currentTip();
    const putAllOff = () => calls().forEach(({ key, canWait }) => canWait && putOff.add(key));
    const notice = siteTexts()?.notice;
    update(
      banners,
      notice && bannerToRead("notice", notice, notice, draw),
      renaming(),
      // Its streams are refused, which says nothing of the connection.
      isSuspended()
        ? h("p", "notice", suspensionText(), link(t("account.title"), address("account")))
        : !online && h("p", "notice offline", t("notice.offline")),
      former &&
        h(
          "p",
          "notice",
          t("account.signed_out", { name: nameOf(former) }),
          link(t("account.sign_in"), address("account")),
          later(() => setSession(null)),
        ),
      call &&
        !isSuspended() &&
        h(
          "p",
          "notice",
          call.text,
          link(t("notice.go"), address("match", call.match.id)),
          call.canWait && later(putAllOff),
        ),
      tip && h("p", "tip", tip.text, tip.action, later(dropTip)),
    );
    const all = [...myMatches.values()];
    const heading = main.querySelector("h1")?.textContent;
    const alert = all.some(isMyTurn)
      ? t("status.your_turn")
      : all.some(isInvited) && t("status.invited");
    document.title = [alert, heading, siteName()].filter(Boolean).join(" · ");
  }

  new ResizeObserver(() =>
    document.body.style.setProperty("--banners", `${banners.offsetHeight}px`),
  ).observe(banners);
  myMatchChanges.listen(draw);
  screenChanges.listen(draw);
  tipChanges.listen(draw);
  siteChanges.listen(draw);
  accountReadings.listen((account) => {
    me = account;
    draw();
  });
  connectionChanges.listen((connected) => {
    online = connected;
    draw();
  });
  return element;
}

/** A screen offers nothing that a suspended player could use, and all of it again afterwards. */
function followSuspension() {
  /** @type {AbortController | null} */
  let polling = null;
  sessionChanges.listen(({ isAnother }) => {
    if (isSuspended() === Boolean(polling)) return;
    polling?.abort();
    polling = isSuspended() ? new AbortController() : null;
    // No stream is open meanwhile, so nothing else would tell of its end.
    if (polling) void poll(() => SUSPENSION_POLL_MS, polling.signal, refreshName);
    if (!isAnother) redraw();
  });
}

/** @returns {HTMLElement} Where the screens go. */
export function buildFrame() {
  document.documentElement.lang = language;
  const main = h("main", { tabindex: -1 });
  const top = header();
  top.prepend(button(t("page.skip"), () => main.focus(), "skip"));
  document.body.append(top, notices(main), main, footer());
  startNotifications();
  startCalls();
  startTips();
  followSuspension();
  refreshSite().catch(() => undefined);
  void poll(() => SITE_POLL_MS, new AbortController().signal, refreshSite);
  return main;
}

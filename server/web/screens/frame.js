// What surrounds every screen.
import { button, link, toasts } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { language, LANGUAGES, t } from "../core/i18n.js";
import { connectionChanges } from "../core/live.js";
import { isInvited, isMyTurn, matchChanges, myMatches } from "../core/matches.js";
import { address, screenChanges } from "../core/router.js";
import { session, sessionChanges } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { mark } from "../games/icons.js";

const SECTIONS = ["", "watch", "tournaments", "leaderboard", "rules"];

function header() {
  const links = SECTIONS.map((name) => link(t(`nav.${name || "play"}`), address(name)));
  const account = link("", address("account"), "account");
  const drawAccount = () => update(account, session()?.name ?? t("account.sign_in"));
  drawAccount();
  sessionChanges.listen(drawAccount);
  screenChanges.listen((name) =>
    links.forEach((item, index) => (item.ariaCurrent = SECTIONS[index] === name ? "page" : null)),
  );
  const logo = link([mark("x"), mark("o"), "Morpion"], address(""), "logo");
  return h("header", "", logo, h("nav", "", links), account);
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
  return h("footer", "", link(t("page.api"), "/docs"), switches, theme);
}

/**
 * Calls the player to a match that cannot wait, from any other screen.
 * @param {HTMLElement} main
 */
function notices(main) {
  const element = h("aside", {
    class: "notices",
    "aria-live": "polite",
    "aria-label": t("notice.title"),
  });
  let online = true;

  function draw() {
    const all = [...myMatches.values()];
    const shown = (/** @type {string} */ id) => location.hash === address("match", id);
    const elsewhere = all.filter((match) => !shown(match.id));
    const urgent =
      elsewhere.find((match) => match.tournament && match.status === "active") ??
      elsewhere.find((match) => isMyTurn(match) && match.clock);
    const text = urgent && t(urgent.tournament ? "notice.tournament" : "notice.clock");
    const invitations = elsewhere.filter(isInvited).length;
    update(
      element,
      !online && h("p", "notice offline", t("notice.offline")),
      urgent && h("p", "notice", text, " ", link(t("notice.go"), address("match", urgent.id))),
    );
    const heading = main.querySelector("h1")?.textContent;
    const alert = all.some(isMyTurn) ? t("status.your_turn") : invitations && t("status.invited");
    document.title = [alert, heading, "Morpion"].filter(Boolean).join(" · ");
  }

  matchChanges.listen(draw);
  screenChanges.listen(draw);
  sessionChanges.listen(draw);
  connectionChanges.listen((connected) => {
    online = connected;
    draw();
  });
  return element;
}

/** @returns {HTMLElement} Where the screens go. */
export function buildFrame() {
  document.documentElement.lang = language;
  const main = h("main", { tabindex: -1 });
  const top = header();
  top.prepend(button(t("page.skip"), () => main.focus(), "skip"));
  document.body.append(top, notices(main), main, footer(), toasts);
  return main;
}

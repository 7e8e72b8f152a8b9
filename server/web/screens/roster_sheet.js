// Sign-in slips as they are printed.
import { isOnlyHere, nameTag } from "../core/controls.js";
import { h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { tell } from "../core/messages.js";

/**
 * @typedef {Pick<import('../core/types.js').Schemas['RosterRow'],
 *   'label' | 'external_id' | 'player' | 'link' | 'code' | 'qr'>} Slip
 */

/** The page may load no picture from a text, so it draws the file's one path itself. @param {string} file */
function qrPicture(file) {
  const attribute = (/** @type {string} */ name) => file.match(` ${name}='([^']*)'`)?.[1];
  return svg(
    "svg",
    { class: "qr", viewBox: attribute("viewBox"), role: "img", "aria-label": t("slip.qr") },
    svg("path", { d: attribute("d") }),
  );
}

/** As little as can be typed. A browser finds the scheme, unless it is HTTPS on a port of its own. */
const siteAddress = () =>
  location.protocol === "https:" && location.port ? location.origin : location.host;

/** Slips that are printed at such an address lead nowhere on a pupil's phone. */
export const addressWarning = () => isOnlyHere() && h("small", "", t("share.local"));

/** @param {string} title The event's. @param {Slip} slip */
export function slipCard(title, { label, external_id, player, code, qr }) {
  return h(
    "div",
    "slip",
    h(
      "div",
      "slip-owner",
      h("p", "", h("strong", "", h("bdi", "", label)), " ", h("small", "", external_id)),
      h("small", "", h("bdi", "", title), " · ", t("slip.name"), " ", nameTag(player ?? "")),
    ),
    qr && qrPicture(qr),
    h(
      "div",
      "slip-ways",
      h("p", "", t("slip.scan"), " ", h("b", "", siteAddress())),
      h("p", "", t("slip.type", { link: t("account.sign_in") })),
      h("code", "", code),
      h("small", "", t("slip.keep")),
    ),
  );
}

/** They are in the document only while it is printed. @param {string} title @param {Slip[]} people */
export function printSlips(title, people) {
  const slips = people.filter(({ code }) => code);
  if (slips.length < people.length)
    tell(t("slips.left_out", { count: people.length - slips.length }));
  if (slips.length === 0) return;
  const sheet = h(
    "div",
    "printout slip-sheet",
    slips.map((slip) => slipCard(title, slip)),
  );
  document.querySelector(".slip-sheet")?.remove();
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  // A phone may never say that it has printed.
  addEventListener("hashchange", () => sheet.remove(), { once: true });
  print();
}

// What to do about somebody whose id an earlier list has with another name.
import { h } from "../core/dom.js";
import { radios } from "../core/forms.js";
import { t } from "../core/i18n.js";

/** The refusals that one of the choices can settle. */
const RULES = ["changed_person", "namesakes"];

/** @param {('relabel' | 'new_accounts')[]} ways Parameters of the route that takes the list. */
export function recognitionChoice(ways) {
  /** @type {[string, string][]} */
  const options = ["ask", ...ways].map((way) => [way, t(`people.${way}`)]);
  // In a form of their own, since radio buttons of one name are otherwise one group in all the page.
  const choice = h("form", "class-choice", radios(t("people.question"), "people", options));
  const element = h("details", "", h("summary", "", t("people.title")), choice);
  return {
    element,
    /** @returns {import('./roster_sources.js').Query} */
    query() {
      const way = String(new FormData(choice).get("people"));
      return way === "ask" ? {} : { [way]: "true" };
    },
    /** @param {string} rule */
    refused(rule) {
      if (RULES.includes(rule)) element.open = true;
    },
  };
}

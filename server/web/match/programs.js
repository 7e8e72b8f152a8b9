// The programs of a hosted match: which version played each side, and what each wrote to its
// standard error. A version's name and its log are for its owner and the organisers alone.
import { isNotFound, persist, request } from "../core/api.js";
import { h, update } from "../core/dom.js";
import { radios } from "../core/forms.js";
import { clockName, explain, hasText, t } from "../core/i18n.js";
import { isOver, otherSide, SIDES } from "../core/matches.js";
import { digestTag, logBox, readPrograms, versionName } from "../core/programs.js";
import { mark } from "../games/icons.js";
import { sideName } from "./wording.js";

/** @import { Match, Program, Side } from '../core/types.js' */

/** Why the side's program lost, if it was not outplayed. @param {Match} match @param {Side} side */
function failureOf({ result, clock }, side) {
  const key = `failure.${result?.cause ?? result?.reason}`;
  if (result?.winner !== otherSide(side) || !hasText(key)) return null;
  return h("p", "problem", t(key, { clock: clockName(clock) }));
}

/** @param {Match} match @param {Side} side @param {AbortSignal} signal */
async function logOf({ id }, side, signal) {
  const read = () => request("GET", `/matches/${id}/log?side=${side}`, { asFile: true });
  try {
    const text = await (await persist(read, signal)).text();
    return text ? logBox(t("log.title"), text) : h("p", "empty", t("log.empty"));
  } catch (error) {
    return h("p", "empty", isNotFound(error) ? t("log.none") : explain(error));
  }
}

/** @param {Match} first @param {AbortSignal} signal */
export function createPrograms(first, signal) {
  let match = first;
  /** The sides whose program the player may look into. @type {Side[]} */
  let open = [];
  let drawn = "";
  /** @type {Map<Side, Program | undefined>} */
  const versions = new Map();
  const played = h("ul", "played");
  const logs = h("div", "stack snug");
  const element = h(
    "section",
    { class: "card stack match-programs", hidden: !first.programs },
    h("h2", "", t("overview.title")),
    played,
    logs,
  );

  /** @param {Side} side */
  function versionItem(side) {
    const sha256 = match.programs?.[side];
    const version = open.includes(side) && versions.get(side);
    const name = version ? versionName(version) : t("log.version");
    return sha256 && h("li", "", mark(side), h("span", "", name, " ", digestTag(sha256)));
  }

  /** @param {Side} side */
  async function findVersion(side) {
    if (versions.has(side)) return;
    versions.set(side, undefined);
    const [player] = match.player_ids[side];
    const read = () => readPrograms(match.tournament ?? "", { player });
    // The same file may have been handed in again since.
    const isIt = (/** @type {Program} */ { sha256, status, created_at }) =>
      sha256 === match.programs?.[side] && status === "ready" && created_at <= match.created_at;
    // Without its name, its digest still says which it was.
    versions.set(side, (await persist(read, signal).catch(() => [])).find(isIt));
    update(played, SIDES.map(versionItem));
  }

  function drawLogs() {
    const place = h("div", "stack snug");
    const loser = open.find((side) => match.result?.winner === otherSide(side));
    let chosen = open.find((side) => side === match.you) ?? loser ?? open[0];
    async function show() {
      const side = chosen;
      const log = await logOf(match, side, signal);
      if (side === chosen) place.replaceChildren(failureOf(match, side) ?? "", log);
    }
    /** @type {[string, import('../core/dom.js').Child][]} */
    const sides = open.map((side) => [side, [mark(side), h("bdi", "", sideName(match, side))]]);
    const choice = radios(t("log.title"), "log", sides, chosen);
    choice.addEventListener("change", ({ target }) => {
      chosen = /** @type {Side} */ (/** @type {HTMLInputElement} */ (target).value);
      void show();
    });
    const title = h("h3", "", t(chosen === match.you ? "log.yours" : "log.title"));
    logs.replaceChildren(open.length > 1 ? choice : title, place);
    void show();
  }

  return {
    element,
    /** @param {Match} latest @param {boolean} isOrganiser */
    draw(latest, isOrganiser) {
      match = latest;
      const sides = SIDES.filter((side) => match.programs?.[side]);
      open = sides.filter((side) => isOrganiser || side === match.you);
      element.hidden = sides.length === 0;
      const key = JSON.stringify([open, isOver(match), match.players]);
      if (key === drawn) return;
      drawn = key;
      update(played, SIDES.map(versionItem));
      open.forEach(findVersion);
      logs.hidden = !isOver(match) || open.length === 0;
      if (logs.hidden) logs.replaceChildren();
      else drawLogs();
    },
  };
}

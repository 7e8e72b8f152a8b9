import { heading } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input, namesIn, radios, rememberedCheckbox, select, when } from "../core/forms.js";
import { t, typedName } from "../core/i18n.js";
import { remember } from "../core/storage.js";
import { GAMES } from "../games/index.js";
import { offerChallenge } from "./challenge.js";
import * as starting from "./starting.js";

const OPPONENTS = ["computer", "friend", "anyone", "team"];
/** For whoever has looked away while the seats filled. */
const RETURN_MS = 30000;

/** @param {string} prefix @param {string[]} values @returns {[string, string][]} */
const labels = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

/** @param {Record<string, string>} values */
function submit(values) {
  const settings = starting.settingsIn(values);
  // An unrated seek has no such field, and meets bots anyway.
  if (values.against === "anyone")
    return starting.seekMatch({ ...settings, ...("bots" in values && { bots: true }) });
  if (values.computer) remember("level", values.computer);
  const { side, computer, team_size, team_order } = values;
  const team = values.against === "team" && {
    team_size,
    team_order,
    teammates: namesIn(values.teammates),
    opponents: namesIn(values.opponents),
  };
  const opponent = typedName(values.opponent ?? "") || null;
  if (values.against === "friend" && !opponent && settings.clock) return offerChallenge(values);
  const clock =
    settings.clock && !computer
      ? { ...settings.clock, first_move_extra_ms: RETURN_MS }
      : settings.clock;
  return starting.startMatch({ ...settings, ...team, clock, side, computer, opponent });
}

/** @type {import('../core/types.js').Screen} */
export function newMatchScreen(game) {
  /** @type {[string, string][]} */
  const levels = starting.LEVELS.map((level) => [level, level]);
  const size = { name: "team_size", type: "number", min: 2, max: 8, value: 2, required: true };
  const fields = [
    ...starting.gameFields(GAMES.includes(game) ? game : undefined),
    radios(t("form.against"), "against", labels("against", OPPONENTS)),
    when(
      "against",
      ["computer"],
      radios(t("form.level"), "computer", levels, starting.usualLevel()),
    ),
    when(
      "against",
      ["friend"],
      input(t("form.opponent"), { name: "opponent" }, t("form.opponent.help")),
    ),
    when(
      "against",
      ["team"],
      input(t("form.team_size"), size),
      select(t("form.team_order"), "team_order", labels("order", ["any", "rotate"])),
      input(t("form.teammates"), { name: "teammates" }, t("form.names.help")),
      input(t("form.opponents"), { name: "opponents" }, t("form.names.help")),
    ),
    when(
      "against",
      ["computer", "friend", "team"],
      radios(t("form.side"), "side", labels("side", ["random", "x", "o"])),
    ),
    starting.clockField(false),
    when("against", ["friend", "anyone"], starting.ratedField()),
    when("against", ["anyone"], when("rated", ["on"], rememberedCheckbox(t("form.bots"), "bots"))),
  ];
  return h(
    "div",
    "narrow stack",
    heading(t("new.title")),
    h("div", "card", form(t("new.start"), submit, fields)),
  );
}

// The form for a new match. Its address has the free board's query, and the form's own fields too.
// It follows what is chosen, so a reload or Back loses nothing.
import { heading, link } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import * as forms from "../core/forms.js";
import { nameOf, t } from "../core/i18n.js";
import { isComputer } from "../core/matches.js";
import { presentName } from "../core/people.js";
import { keepAddress } from "../core/router.js";
import { drawingOf, gameIn, GAMES } from "../games/index.js";
import { createOptionFields } from "../games/option_fields.js";
import { lineIn } from "../games/option_texts.js";
import {
  addressWith,
  boardAddress,
  checkOptions,
  shortOptions,
  variantIn,
} from "../games/options.js";
import { illegalMoveIn } from "../match/paste_box.js";
import { OPPONENT_FIELDS, opponentFields, startAgainst } from "./opponents.js";
import { gameField } from "./starting.js";

const { checkbox, when } = forms;

const KINDS = ["computer", "friend", "anyone", "team"];
/** In the address, beside the game's options. `id` is that of the opponent. */
const OWN_FIELDS = [...OPPONENT_FIELDS, "rated", "id"];

/** @param {Record<string, string>} texts @param {boolean} isOwn */
const partOf = (texts, isOwn) =>
  Object.fromEntries(
    Object.entries(texts).filter(([name, text]) => text && OWN_FIELDS.includes(name) === isOwn),
  );

/** @param {string} game @param {URLSearchParams} query */
async function readAddress(game, query) {
  const { texts, moves, ply } = lineIn(query);
  const chosen = partOf(texts, true);
  const optionTexts = partOf(texts, false);
  const [checked, name] = await Promise.all([
    Object.keys(optionTexts).length ? checkOptions(game, optionTexts) : null,
    chosen.id ? presentName(chosen.id) : chosen.opponent,
  ]);
  if (name && isComputer(name))
    Object.assign(chosen, { against: "computer", computer: name.split("-")[1], opponent: "" });
  else if (name) Object.assign(chosen, { against: "friend", opponent: nameOf(name) });
  // What the server has filled in, such as a layout, was not asked for.
  const options = Object.fromEntries(
    checked?.given.map((one) => [one, checked.options[one]]) ?? [],
  );
  const faults = checked?.faults ?? [];
  const lacksLayout = ply > 0 && drawingOf(game).layoutPicker && !options.tiles;
  if (lacksLayout) faults.push(t("address.moves_left_out"));
  return { chosen, options, opening: lacksLayout ? [] : moves.slice(0, ply), faults };
}

/** @param {string} game @param {Record<string, unknown>} options */
function gameOptions(game, options) {
  const { menus, others, read } = createOptionFields(game, options, { mayShuffle: true });
  const summary = h("summary", "", t("form.variant"));
  const open = Object.keys(options).length > 0;
  const fold = others.length > 0 && h("details", { open }, summary, h("div", "stack", others));
  return { element: (menus.length > 0 || fold) && when("game", [game], menus, fold), read };
}

/** Moves mean nothing on a layout that is yet to be shuffled, and matchmaking takes none.
 * @param {string} game @param {number} count */
function openingField(game, count) {
  const box = checkbox(t("match.opening", { count }), "opening", { checked: true });
  const field = drawingOf(game).layoutPicker ? when("layout", ["on"], box) : box;
  return when("game", [game], when("against", ["computer", "friend", "team"], field));
}

/** "Rated", which cannot be ticked while something rules it out, and comes back as it was left.
 * @param {boolean} checked */
function createRatedField(checked) {
  const box = h("input", { type: "checkbox", name: "rated", checked });
  box.addEventListener("input", () => (checked = box.checked));
  const why = h("small", { role: "status" });
  return {
    element: h("div", "field", h("label", "check", box, t("form.rated")), why),
    /** @param {string | false} obstacle */
    draw(obstacle) {
      box.disabled = Boolean(obstacle);
      box.checked = checked && !obstacle;
      update(why, obstacle && t(`form.unrated.${obstacle}`));
    },
  };
}

/** @type {import('../core/types.js').Screen} */
export async function newMatchScreen(argument, signal, { query }) {
  const first = gameIn(argument);
  const { chosen, options, opening, faults } = await readAddress(first, query);
  const byGame = Object.fromEntries(
    GAMES.map((game) => [game, gameOptions(game, game === first ? options : {})]),
  );
  const rated = createRatedField(Boolean(chosen.rated));
  const board = link(t("form.see_board"), "");
  const fields = [
    gameField(first),
    ...GAMES.map((game) => byGame[game].element),
    board,
    ...opponentFields(
      { kinds: KINDS, sides: forms.labelsOf("side", ["random", "x", "o"]) },
      chosen,
    ),
    opening.length > 0 && openingField(first, opening.length),
    when("against", ["friend", "anyone"], rated.element),
    when(
      "against",
      ["anyone"],
      when("rated", ["on"], forms.rememberedCheckbox(t("form.bots"), "bots")),
    ),
  ];

  /** @param {Record<string, string>} values */
  const lineOf = (values) => ({
    game: values.game,
    options: byGame[values.game].read(values),
    moves: values.opening ? opening : [],
  });

  /** The id that came with a name holds for as long as the name is left alone.
   * @param {Record<string, string>} values */
  const idIn = ({ opponent }) => (opponent && opponent === chosen.opponent && chosen.id) || "";

  /** @param {Record<string, string>} values */
  async function submit(values) {
    const { game, options, moves } = lineOf(values);
    const opponent = idIn(values) ? await presentName(idIn(values)) : values.opponent;
    return startAgainst(
      { ...values, opponent },
      {
        game,
        options,
        rated: "rated" in values,
        ...(moves.length && { opening: moves }),
        // An unrated seek has no such field, and meets bots anyway.
        ...("bots" in values && { bots: true }),
      },
    ).catch((error) => {
      throw error.code === "illegal_move" ? new forms.Refusal(illegalMoveIn(error, moves)) : error;
    });
  }

  function draw() {
    const values = forms.valuesOf(element);
    const { game, options, moves } = lineOf(values);
    const isVariant = Object.keys(variantIn(game, options)).length > 0;
    rated.draw(isVariant ? "variant" : values.layout ? "layout" : moves.length > 0 && "opening");
    board.href = boardAddress(game, options, moves, moves.length);
    board.hidden = !moves.length && !values.layout;
  }

  function keep() {
    const values = forms.valuesOf(element);
    const { game, options, moves } = lineOf(values);
    const own = partOf({ ...values, id: idIn(values) }, true);
    const line = { ...shortOptions(game, options), ...(moves.length && { moves }) };
    if (!signal.aborted) keepAddress(addressWith("new", game, { ...line, ...own }));
  }

  const element = forms.form(t("new.start"), submit, fields);
  forms.onEdit(element, () => {
    // Which fields apply decides whether it can be rated, and that in turn whether "bots" applies.
    forms.reveal(element);
    draw();
    forms.reveal(element);
    keep();
  });
  draw();
  forms.reveal(element);
  return h(
    "div",
    "narrow stack",
    heading(t("new.title")),
    faults.map((fault) => h("p", "problem", fault)),
    h("div", "card", element),
  );
}

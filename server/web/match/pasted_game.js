// Reads a game from text that was pasted. It needs no browser, and knows no rules: whether the moves
// are legal is for the server to say.
//
// The first of these that fits is taken: JSON, a match drawn as text, a table, a link, and a list of
// moves. Nothing is guessed. What is not a move, and not known to stand beside one, is refused.
import { lineIn, optionsIn } from "../games/option_texts.js";

/**
 * Either `moves`, or the id of the `match` of this site that has them. Moves that come with a `match`
 * but no `options` need that match's.
 * @typedef {{game?: string, options?: Record<string, unknown>, moves?: string[], ply?: number,
 *   match?: string}} PastedGame
 */

/** Ten times the record of the longest game. */
export const MOST_CHARACTERS = 200000;
const LONGEST_QUOTE = 24;

/** The columns of an export, as far as they are read, for a row that has come without its headings. */
const MATCH_COLUMNS = [
  "",
  "id",
  "game",
  ...Array(4).fill(""),
  "moves",
  ...Array(6).fill(""),
  "options",
];
const MOVE_COLUMNS = ["", "id", "ply", "", "", "move"];

const ANY_MOVE = /^[a-z]\d(-[a-z]\d)?(:\w{2,5})?$/;
const ULTIMATE_MOVE = /^[a-i][1-9]$/;
const TEMPEST_MOVE = /^[a-c][1-3](-[a-c][1-3])?(:\w+)?$/;

/** `key` names a text under `paste.`, and `values` fill its blanks. */
export class PasteError extends Error {
  /** @param {string} key @param {Record<string, string | number>} [values] */
  constructor(key, values = {}) {
    super(key);
    this.key = key;
    this.values = values;
  }
}

/** The blanks that name a move in a message. @param {string} move @param {number} ply From 0. */
export const aboutMove = (move, ply) => ({
  move: move.length > LONGEST_QUOTE ? `${move.slice(0, LONGEST_QUOTE)}…` : move,
  number: ply + 1,
  side: ply % 2 ? "O" : "X",
});

/** @param {number} count */
function requireOne(count) {
  if (count !== 1) throw new PasteError(count ? "several" : "nothing", { count });
}

/** @param {string} text */
const linesOf = (text) => text.split("\n").filter((line) => line.trim());

// Lists of moves

/** CodinGame counts from 0 at the top left, and breaks a tie by the boards won.
 * @param {string} text @returns {PastedGame} */
function readRowsAndColumns(text) {
  /** @type {string[]} */
  const moves = [];
  for (const line of linesOf(text)) {
    // A program may say something after its move.
    const [, said = line] = line.match(/^(\W*\d+\W+\d+)\s+\p{L}/u) ?? [];
    const numbers = said.split(/[\s,;()[\]"']+/).filter(Boolean);
    for (let index = 0; index < numbers.length; index += 2) {
      const pair = numbers.slice(index, index + 2).join(" ");
      if (pair === "-1 -1" && !moves.length) continue;
      if (!/^[0-8] [0-8]$/.test(pair))
        throw new PasteError("no_pair", aboutMove(pair, moves.length));
      moves.push(`${"abcdefghi"[Number(pair[2])]}${Number(pair[0]) + 1}`);
    }
  }
  requireOne(Math.min(1, moves.length));
  return { game: "ultimate", options: { tiebreak: "most_boards" }, moves };
}

/** @param {string} text @returns {string[]} */
function readSquares(text) {
  const words = text
    .replace(/ ?← ?/g, ":left ")
    .replace(/ ?→ ?/g, ":right ")
    .replace(/ ?([-:]) ?(?=[a-z])/g, "$1")
    .replace(/(1-0|0-1|1\/2-1\/2|1⁄2-1⁄2)\s*$/, "")
    .split(/[\s,;|.?!"'“”‘’«»`*•()[\]]+/);
  /** @type {string[]} */
  const moves = [];
  for (const word of words) {
    const move = word.replace(/^[xo](:|$)/, "");
    // A bare number counts the moves, or the pairs of them. Any other may be a move that is mistyped.
    const counts = [moves.length, moves.length + 1, Math.floor(moves.length / 2) + 1].map(String);
    if (!move || move === "-" || counts.includes(move)) continue;
    if (!ANY_MOVE.test(move)) throw new PasteError("no_move", aboutMove(word, moves.length));
    moves.push(move);
  }
  return moves;
}

/** Moves within `a1` to `c3` could be either game's, and then none is named. @param {string[]} moves */
function gameOf(moves) {
  const [ultimate, tempest] = [ULTIMATE_MOVE, TEMPEST_MOVE].map((shape) =>
    moves.every((move) => shape.test(move)),
  );
  return ultimate === tempest ? undefined : ultimate ? "ultimate" : "tempest";
}

/** @param {string} pasted @returns {PastedGame} */
function readList(pasted) {
  const text = pasted
    .toLowerCase()
    .replace(/[‐-―−]/g, "-")
    .replace(/[ \t]+/g, " ")
    // The heading of the page's own list, what begins the items of a list, and numbering.
    .replace(/^(moves|coups)\b ?:?/, "")
    .replace(/^ ?(\d+\)|- )/gm, "")
    .replace(/(?<![\w:,-])\d{1,4}(\.+(?!\d)|:)/g, " ");
  if (/^[\s(["']*-?\d+[\s,;]+-?\d/.test(text) && !/\b[a-i][1-9]\b/.test(text))
    return readRowsAndColumns(text);
  const moves = readSquares(text);
  requireOne(Math.min(1, moves.length));
  return { game: gameOf(moves), moves };
}

// Records, from JSON or from a table

/** A record for each move, as `rows=moves` and a match's `/moves` have.
 * @param {Record<string, any>[]} records @returns {PastedGame} */
function readMoveRecords(records) {
  requireOne(new Set(records.map(({ id }) => id)).size);
  const sorted = [...records].sort((a, b) => a.ply - b.ply);
  const gap = sorted.findIndex(({ ply }, index) => ply !== undefined && Number(ply) !== index);
  if (gap >= 0) throw new PasteError("gap", { number: gap + 1 });
  const { id, game, options } = sorted[0];
  const list = readList(sorted.map(({ move }) => move).join(" "));
  return {
    ...list,
    ...(game && { game }),
    ...(options ? { options } : id && { match: String(id) }),
  };
}

/** @param {any[]} records @returns {PastedGame} */
function readRecords(records) {
  if (records.length && records.every((one) => typeof one?.move === "string"))
    return readMoveRecords(records);
  requireOne(records.length);
  const { id, game, options, moves, ply } = records[0] ?? {};
  if (moves === undefined || moves === null) {
    // A match shows its position, but not how it came about.
    if (id && game) return { match: String(id).trim(), ply: Number(ply) || undefined };
    throw new PasteError("nothing");
  }
  const text = [moves].flat(2).join(" ");
  const list = text.trim() ? readList(text) : { moves: [] };
  const named = game ?? (options?.tiles ? "tempest" : list.game);
  return { ...list, game: named && String(named).toLowerCase(), ...(options && { options }) };
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** One document, or one to a line. @param {string} text */
function readJson(text) {
  const whole = parsed(text.replace(/,$/, ""));
  const documents = whole === undefined ? linesOf(text).map(parsed) : [whole];
  if (documents.includes(undefined)) throw new PasteError("bad_json");
  return readRecords(documents.flatMap((one) => one?.items ?? one));
}

/** @param {string} text @param {string} delimiter */
function rowsOf(text, delimiter) {
  const cell = new RegExp(
    `(?: *"((?:[^"]|"")*)" *|([^${delimiter}\\n]*))(${delimiter}|\\n|$)`,
    "g",
  );
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, bare, end] of text.matchAll(cell)) {
    rows[rows.length - 1].push((quoted ?? bare).trim());
    if (end !== delimiter) rows.push([]);
  }
  return rows.filter((row) => row.some(Boolean));
}

/**
 * A table's `tiles=a,b effects=mirror:veil`. With many changes, `effects` lists each tile's instead.
 * @param {string} text @param {string[]} tiles In the order of that list.
 */
function readOptionsCell(text, tiles) {
  const pairs = text
    .toLowerCase()
    .split(/\s+/)
    .flatMap((option) => {
      const [name, value = ""] = option.split("=");
      if (name !== "effects") return [[name, value]];
      return value.split(",").map((change, index) => {
        const [effect, tile = tiles[index]] = change.split(":").reverse();
        return [`effects.${tile}`, effect];
      });
    });
  return optionsIn(Object.fromEntries(pairs));
}

/** The names of the columns, and the rows under them. @param {string[][]} rows */
function findColumns(rows) {
  const names = rows.map((row) => row.map((cell) => cell.toLowerCase()));
  const top = names.findIndex(
    (row) =>
      row.some((name) => /^moves?$/.test(name)) && row.some((name) => /^(id|game)$/.test(name)),
  );
  if (top >= 0) {
    // Two files that were joined repeat their headings.
    const body = rows.filter(
      (_, index) => index > top && names[index].join() !== names[top].join(),
    );
    return { columns: names[top], body };
  }
  const [seq = "", id = "", third = ""] = rows[0] ?? [];
  if (!/^\d+$/.test(seq) || !/^[\w-]{8,}$/.test(id) || ANY_MOVE.test(id)) return null;
  return { columns: /^\d+$/.test(third) ? MOVE_COLUMNS : MATCH_COLUMNS, body: rows };
}

/** An export as CSV, or its cells from a spreadsheet. @param {string} text @param {string[]} tiles */
function readTable(text, tiles) {
  for (const delimiter of [",", ";", "\t"]) {
    const table = findColumns(rowsOf(text, delimiter));
    if (!table) continue;
    // A line of one cell is a note under the table.
    const rows = table.body.filter((row) => row.filter(Boolean).length > 1);
    const records = rows.map((row) => {
      const record = Object.fromEntries(table.columns.map((name, index) => [name, row[index]]));
      return { ...record, options: record.options && readOptionsCell(record.options, tiles) };
    });
    return readRecords(records);
  }
  return null;
}

// What points to a game

/** `?format=text` draws only the position, but its first line names the match. @param {string} text */
function readDrawing(text) {
  const titles = [...text.matchAll(/, match ([\w-]+), ply (\d+)/g)];
  if (!titles.length) return null;
  // A terminal may show one match at several plies.
  requireOne(new Set(titles.map(([, id]) => id)).size);
  const [, match, ply] = titles[titles.length - 1];
  return { match, ply: Number(ply) };
}

/** Only what follows the host is read, so no other site is ever asked.
 * @param {string} text @returns {PastedGame | null} */
function readLink(text) {
  const links = new Set(text.match(/(#\/(board|match)|\/v1\/matches)\/[^\s"'<>)\]]+/g));
  if (!links.size) {
    if (/https?:\/\//.test(text)) throw new PasteError("other_link");
    return null;
  }
  requireOne(links.size);
  const [path, search] = [...links][0].replace(/[.,;]$/, "").split("?");
  const query = new URLSearchParams(search);
  const [, match, shown = query.get("ply")] =
    path.match(/match(?:es)?\/([\w-]+)(?:\/(\d+))?/) ?? [];
  if (match) return { match, ...(shown && /^\d+$/.test(shown) && { ply: Number(shown) }) };
  const { texts, moves, ply } = lineIn(query);
  return { game: path.split("/")[2], options: optionsIn(texts), moves, ply };
}

/**
 * @param {string} pasted
 * @param {string[]} tiles Tempest's, in the order of its rules.
 * @returns {PastedGame}
 */
export function readPastedGame(pasted, tiles) {
  const plain = pasted.slice(0, MOST_CHARACTERS).normalize("NFKC");
  if (Math.max(pasted.length, plain.length) > MOST_CHARACTERS) throw new PasteError("too_long");
  const text = plain
    .replace(/\p{Cf}/gu, "")
    .replace(/\r\n?/g, "\n")
    // What marks code in a chat.
    .replace(/^```\w*$/gm, "")
    .trim();
  if (/^\[?\s*\{/.test(text)) return readJson(text);
  return readDrawing(text) ?? readTable(text, tiles) ?? readLink(text) ?? readList(text);
}

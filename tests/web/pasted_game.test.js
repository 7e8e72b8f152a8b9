// Reading a pasted game, without a browser. page_inviting.test.js pastes what the server really writes.
import assert from "node:assert/strict";
import { test } from "node:test";

import { MOST_CHARACTERS, readPastedGame } from "../../server/web/match/pasted_game.js";
import { TILES } from "./page/games.js";

const read = (text) => readPastedGame(text, TILES);
const refuses = (text, key, values = {}) =>
  assert.throws(() => read(text), { key, values }, JSON.stringify(text.slice(0, 80)));

const ID = "k3v9x2m4q7ab";
const MOVES = ["e5", "d4", "b2", "f6"];
const LANDINGS = ["c1", "a3", "b1:b3", "b3-a1:left", "a2-c3"];

test("moves are read however they are numbered, spaced or capitalised", () => {
  for (const text of [
    "e5 d4 b2 f6",
    "E5,D4,B2,F6",
    "\ufeff e5;\u00a0d4 ;\tb2\r\n\r\nf6.\u200b",
    "1. e5 d4 2. b2 f6 1-0",
    "1.e5 1...d4 2.b2 2...f6",
    "1) e5 2) d4 3) b2 4) f6",
    "1: e5 d4\n2: b2 f6",
    "1\te5\td4\n2\tb2\tf6",
    "0 x e5\n1 o d4\n2 x b2\n3 o f6",
    "X: e5, O: d4, X: b2, O: f6",
    "- e5\n- d4\n- b2\n- f6",
    "Moves\ne5\nd4\n?!\nb2\n??\nf6?",
    "Coups : e5 d4 b2 f6",
    '["e5", "d4", "b2", "f6"]',
    "['e5', 'd4', 'b2', 'f6']",
    '"e5 d4 b2 f6"',
    "ｅ５　ｄ４　ｂ２　ｆ６",
  ])
    assert.deepEqual(read(text), { game: "ultimate", moves: MOVES }, text);
  for (const text of [
    LANDINGS.join(),
    "c1\na3\nb1:b3\nb3-a1 ←\na2-c3",
    "1. C1 A3 2. B1 : B3 B3 – A1 : Left 3. A2‑C3",
  ])
    assert.deepEqual(read(text), { game: "tempest", moves: LANDINGS }, text);
  assert.deepEqual(read("a1 b2 c3"), { game: undefined, moves: ["a1", "b2", "c3"] });
});

test("what is not a move is named, and never passed over", () => {
  refuses("1. e5 d4 2. oops f6", "no_move", { move: "oops", number: 3, side: "X" });
  refuses("e5 44 b2", "no_move", { move: "44", number: 2, side: "O" });
  refuses("e5 d 4", "no_move", { move: "d", number: 2, side: "O" });
  refuses("e5d4", "no_move", { move: "e5d4", number: 1, side: "X" });
  refuses("z".repeat(99), "no_move", { move: `${"z".repeat(24)}…`, number: 1, side: "X" });
  for (const text of ["", " \n", "1. 2.", "[]", '{"error": 1}'])
    assert.throws(() => read(text), { key: "nothing" }, text);
  refuses("e5 ".repeat(MOST_CHARACTERS), "too_long");
});

test("CodinGame's rows come before its columns, and count from 0", () => {
  const game = {
    game: "ultimate",
    options: { tiebreak: "most_boards" },
    moves: ["e5", "f4", "g1"],
  };
  for (const text of [
    "4 4\n3 5\n0 6",
    "-1 -1\r\n4 4\r\n3 5 good luck\r\n0 6\r\n",
    "4 4, 3 5, 0 6",
    "4,4\n3,5\n0,6",
    "1. 4 4\n2. 3 5\n3. 0 6",
    "1) 4 4\n2) 3 5\n3) 0 6",
    "(4, 4) (3, 5) (0, 6)",
    "[[4,4],[3,5],[0,6]]",
  ])
    assert.deepEqual(read(text), game, text);
  refuses("4 4\n3 9", "no_pair", { move: "3 9", number: 2, side: "O" });
  // A program's whole input also counts the legal moves and lists them, and is no game.
  refuses("4 4\n8\n3 3\n3 4", "no_pair", { move: "8", number: 2, side: "O" });
});

test("a record brings its game and its options", () => {
  const game = { game: "tempest", options: { tiles: TILES, points: 5 }, moves: LANDINGS };
  const record = { seq: 1, id: ID, ...game, players: { x: ["e5"], o: ["Bo"] } };
  const line = JSON.stringify(record);
  for (const text of [line, `${line}\r\n\r\n`, `[${line}]`, JSON.stringify(record, null, 2)])
    assert.deepEqual(read(text), game);
  refuses(`${line}\n${line}\n${line}`, "several", { count: 3 });
  refuses(`{"items": [${line}, ${line}]}`, "several", { count: 2 });
  assert.deepEqual(read(`\`\`\`json\n${line}\n\`\`\``), game);
  refuses(line.slice(0, -9), "bad_json");
  assert.deepEqual(read(`{"id": "${ID}", "game": "ultimate", "ply": 2}`), { match: ID, ply: 2 });
});

test("a record for each move must be of one game, and leave none out", () => {
  const rows = MOVES.map((move, ply) => JSON.stringify({ id: ID, ply, move }));
  const game = { game: "ultimate", moves: MOVES, match: ID };
  assert.deepEqual(read(rows.toReversed().join("\n")), game);
  assert.deepEqual(
    read(MOVES.map((move, ply) => `7,${ID},${ply},x,Al,${move},5`).join("\n")),
    game,
  );
  refuses(rows.toSpliced(1, 1).join("\n"), "gap", { number: 2 });
  refuses(`${rows[0]}\n${rows[1].replace(ID, "other")}`, "several", { count: 2 });
});

test("a row of a table is read with or without its headings", () => {
  const headings = "seq,id,game,x,o,winner,reason,moves,plies,rated,tournament,round,a,b,options";
  const options = `tiles=${TILES} points=5 effects=mirror:conversion,veil:blank`;
  const cells = [7, ID, "tempest", "a1", "Bo", "x", "points", LANDINGS.join(" "), 5, false];
  const row = (between, quote) => [...cells, "", "", "", "", quote + options + quote].join(between);
  const game = {
    game: "tempest",
    moves: LANDINGS,
    options: { tiles: TILES, points: "5", effects: { mirror: "conversion", veil: "blank" } },
  };
  for (const text of [
    row(",", '"'),
    row(";", ""),
    row("\t", ""),
    `\ufeff${headings}\r\n${row(",", '"')}\r\n`,
    `Our games\n\nMoves;Options;Game\n${LANDINGS.join(" ")};${options};tempest\n;;\n`,
  ])
    assert.deepEqual(read(text), game, text);
  const { effects } = read(`game;moves;options\ntempest;a1;effects=${TILES.toReversed()}`).options;
  assert.deepEqual([effects.translation, effects.ellipsis], ["ellipsis", "translation"]);
  refuses([headings, row(",", '"'), row(",", '"')].join("\n"), "several", { count: 2 });
});

test("a link or a drawing gives its board, or names its match", () => {
  const link = `https://example.org/#/board/tempest?tiles=${TILES}&effects.veil=blank&moves=${LANDINGS}`;
  const options = { tiles: TILES, effects: { veil: "blank" } };
  assert.deepEqual(read(`Look: <${link}&ply=2>`), {
    game: "tempest",
    options,
    moves: LANDINGS,
    ply: 2,
  });
  assert.deepEqual(read(`${link}.`).moves, LANDINGS);
  assert.deepEqual(read(`https://example.org/#/match/${ID}/7`), { match: ID, ply: 7 });
  assert.deepEqual(read(`example.org/v1/matches/${ID}/moves`), { match: ID });
  const drawing = `Tempest, match ${ID}, ply 3, after a2\nx: Al\no: Bo\nLegal moves: a1 b1 c2`;
  assert.deepEqual(read(drawing), { match: ID, ply: 3 });
  refuses(`${link}\n${link}&ply=1`, "several", { count: 2 });
  refuses("https://example.org/e5", "other_link");
});

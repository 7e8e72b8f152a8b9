// Ultimate Tic-Tac-Toe for boardgame.io. Cell 9 * board + square holds a player's id, or null.

/** @typedef {{cells: (string | null)[], boards: (string | null)[], next: number | null}} Position */

export const NAME = "ultimate";

const DRAWN = "=";
const INVALID_MOVE = "INVALID_MOVE";
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) =>
  Array.from(line, Number),
);

/**
 * @param {(string | null)[]} marks nine of them
 * @returns {string | null} the winner, DRAWN, or null while it is open
 */
function outcome(marks) {
  for (const [a = 0, b = 0, c = 0] of LINES) {
    const mark = marks[a];
    if (mark && mark !== DRAWN && mark === marks[b] && mark === marks[c]) return mark;
  }
  return marks.includes(null) ? null : DRAWN;
}

/**
 * @param {Position} position
 * @param {number} cell
 */
export function isLegal({ cells, boards, next }, cell) {
  const board = Math.floor(cell / 9);
  return cells[cell] === null && boards[board] === null && (next === null || next === board);
}

/**
 * @param {{G: Position, playerID: string}} context
 * @param {number} cell
 */
function play({ G, playerID }, cell) {
  if (!isLegal(G, cell)) return INVALID_MOVE;
  const board = Math.floor(cell / 9);
  G.cells[cell] = playerID;
  G.boards[board] = outcome(G.cells.slice(9 * board, 9 * board + 9));
  G.next = G.boards[cell % 9] === null ? cell % 9 : null;
  return undefined;
}

export const game = {
  name: NAME,
  /** @returns {Position} */
  setup: () => ({ cells: Array(81).fill(null), boards: Array(9).fill(null), next: null }),
  moves: { play },
  turn: { minMoves: 1, maxMoves: 1 },
  /** @param {{G: Position}} context */
  endIf: ({ G }) => outcome(G.boards) ?? undefined,
  // Morpion has no undo, so boardgame.io should not pay for one.
  disableUndo: true,
};

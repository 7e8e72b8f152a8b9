// A program for the json protocol. It plays both games, at random: make chooseMove better.
//
// Each turn, one line of JSON arrives with the whole match, and the program prints its move.
// Print nothing else with console.log. For notes to yourself, use console.error.
//
// To try it: morpion arena starter.js level:1
const readline = require('node:readline');

/**
 * @typedef {object} Match
 * @property {string[]} legal_moves all that you may play now, such as "e5"
 * @property {string[]} moves all that were played so far
 * @property {{grid: string[]}} state the rows from the top, with x, o, and . for an empty square
 * @property {'x' | 'o'} you your side
 */

/**
 * Your work goes here. It must return one of the legal moves.
 * @param {Match} match
 * @returns {string}
 */
function chooseMove(match) {
  return match.legal_moves[Math.floor(Math.random() * match.legal_moves.length)];
}

readline.createInterface({ input: process.stdin }).on('line', (line) => {
  console.log(chooseMove(JSON.parse(line)));
});

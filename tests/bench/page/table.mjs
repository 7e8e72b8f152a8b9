/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** @param {(string | number)[]} cells */
export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** @param {string[]} headings */
export function printHeadings(...headings) {
  console.log();
  printRow(...headings);
  printRow(...headings.map(() => '---'));
}

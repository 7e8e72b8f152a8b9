// Reading the server's CSV. No text of the crowd's has a line break in it.

/** Each row as an object, by the headings. The apostrophes that guard cells are dropped. */
export function readCsv(text) {
  const cellsOf = (line) =>
    [...`${line},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g)].map(
      ([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain,
    );
  const [headings, ...rows] = text.trim().split('\r\n').map(cellsOf);
  return rows.map((cells) =>
    Object.fromEntries(cells.map((cell, place) => [headings[place], cell.replace(/^'/, '')])),
  );
}

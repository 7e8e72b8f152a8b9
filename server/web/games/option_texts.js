// Reads the query that the free board and the form share. It needs no browser.

/**
 * `tiles=a,b&effects.veil=blank` as `{tiles: ["a", "b"], effects: {veil: "blank"}}`.
 * @param {Record<string, string>} texts
 */
export function optionsIn(texts) {
  /** @type {Record<string, any>} */
  const options = Object.create(null);
  for (const [path, text] of Object.entries(texts)) {
    const [name, key] = path.split(".");
    if (key) options[name] = { ...options[name], [key]: text };
    else options[name] = text.includes(",") ? text.split(",") : text;
  }
  return { ...options };
}

/** All that is not `moves` or `ply` is an option. @param {URLSearchParams} query */
export function lineIn(query) {
  const { moves: listed = "", ply = "", ...texts } = Object.fromEntries(query);
  const moves = listed.split(",").filter(Boolean);
  const shown = /^\d+$/.test(ply) ? Math.min(Number(ply), moves.length) : moves.length;
  return { texts, moves, ply: shown };
}

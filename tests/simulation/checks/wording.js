// An answer or a message as one text, for the checks that search it for what must not be there.

const known = new WeakMap();

/** A file is read bytewise, less the zeros that UTF-16 puts between letters. */
export const asText = (body) =>
  Buffer.isBuffer(body) ? body.toString('latin1').replaceAll('\0', '') : JSON.stringify(body ?? '');

/** Of an exchange, or of news. Several checks ask for it, so it is made once. */
export function wordingOf(heard) {
  if (!known.has(heard)) known.set(heard, asText(heard.message ?? heard.body));
  return known.get(heard);
}

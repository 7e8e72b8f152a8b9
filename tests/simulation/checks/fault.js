// What a check yields.
import { isDeepStrictEqual } from 'node:util';

/** `kind` is the same words each time. `about` are the ids of the players, matches and tournaments. */
export const fault = (kind, detail, ...about) => ({
  kind,
  detail,
  about: [...new Set(about.filter(Boolean))],
});

/** Yields a fault if `found` departs from `expected` in any field that the latter has. */
export function* compare(kind, found, expected, ...about) {
  const wrong = Object.keys(expected).filter(
    (field) => !isDeepStrictEqual(found?.[field], expected[field]),
  );
  const describe = (field) =>
    `${field} is ${JSON.stringify(found?.[field])}, not ${JSON.stringify(expected[field])}`;
  if (wrong.length) yield fault(kind, wrong.map(describe).join('; '), ...about);
}

export const only = (object, fields) =>
  Object.fromEntries(fields.map((field) => [field, object[field]]));
export const without = (object, fields) =>
  only(
    object,
    Object.keys(object).filter((field) => !fields.includes(field)),
  );

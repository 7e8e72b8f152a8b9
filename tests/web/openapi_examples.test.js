// The description's examples fit its schemas, and the check that says so can fail.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { readDescription } from './support/description.js';
import { DESCRIPTION_FILE, assertFits, description } from './support/schemas.js';

const { schemas } = description.components;

/** Yields [place, example, schema] for every example and default under `node`. */
function* examplesIn(node, place) {
  if (typeof node !== 'object' || node === null) return;
  if (node.schema) {
    if ('example' in node) yield [place, node.example, node.schema];
    for (const { value } of Object.values(node.examples ?? {})) yield [place, value, node.schema];
  } else if (node.type || node.$ref) {
    for (const example of node.examples ?? []) yield [place, example, node];
    for (const key of ['default', 'x-default']) if (key in node) yield [place, node[key], node];
  }
  for (const [name, child] of Object.entries(node)) {
    if (!name.startsWith('example')) yield* examplesIn(child, `${place}/${name}`);
  }
}

test('every example and default fits its schema', () => {
  const examples = [...examplesIn(description, '#')];
  assert.ok(examples.length > 50, `only ${examples.length} were found`);
  for (const [place, example, schema] of examples) assertFits(example, schema, place);
});

test('an undescribed field or word is caught at any depth', () => {
  const [match] = schemas.Match.examples;
  const changes = [
    { extra: 1 },
    { clock: { ...match.clock, extra: 1 } },
    { state: { ...match.state, extra: 1 } },
    { state: { ...match.state, next_board: 9 } },
    { result: { winner: 'x', reason: 'boredom' } },
    { version: undefined },
  ];
  for (const change of changes) {
    const check = () => assertFits({ ...match, ...change }, schemas.Match, 'changed');
    assert.throws(check, assert.AssertionError, JSON.stringify(change));
  }
});

test("no answer's schema is closed to new fields", () => {
  for (const [name, schema] of Object.entries(schemas)) {
    if (/(Request|Settings)$/.test(name)) continue;
    assert.doesNotMatch(JSON.stringify(schema), /"(additional|unevaluated)Properties":false/, name);
  }
});

// A generator such as quicktype joins the cases of an anyOf. If each of them fixed `game`, it would
// make a closed enum of it, and the client would throw on the next game.
test('a game of a later release fits every answer that names a game', () => {
  const published = readDescription(DESCRIPTION_FILE, { closed: false });
  const withGame = Object.entries(schemas).filter(([name, { properties }]) => properties?.game && !name.endsWith('Request'));
  assert.ok(withGame.length >= 3);
  for (const [name, schema] of withGame) {
    const [example] = schema.examples;
    const later = { ...example, game: 'hex', ...(example.state && { state: { cells: [] } }) };
    published.assertFits(later, schema, name);
  }
  const mixedUp = { ...schemas.Match.examples[0], game: 'tempest' };
  assert.notDeepEqual(published.findFaults(mixedUp, schemas.Match), [], "a known game's state is still checked");
});

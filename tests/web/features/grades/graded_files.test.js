// A school's file comes back as it was sent, with the figures added, and a spreadsheet agrees.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { call } from '../../support/checked_client.js';
import { startServer } from '../../support/server.js';
import { until } from '../../support/until.js';
import { EXPORTS, ROSTER, asGraded, asSent } from './exports.js';
import { openInSpreadsheet } from './spreadsheet.js';

const HEADINGS = ['rank', 'points', 'played', 'failures'];
let server, cup;

const ask = async (...words) => (await call(server, ...words)).body;

/** To the results that exports.js tells of. */
async function playCup() {
  const { token } = await ask('register', 201);
  const settings = { name: 'Cup', game: 'ultimate', format: 'round_robin', clock: { per_move_ms: 600_000 } };
  const { id } = await ask('createTournament', 201, { token, body: settings });
  const mine = { id, token };
  const [lea, , zoe, ivo] = (await ask('sendRoster', 200, { ...mine, body: ROSTER })).items;
  await ask('withdrawFromTournament', 200, { id, token: ivo.token });
  await ask('startTournament', 200, mine);
  for (let round = 1; round <= 3; round++) {
    let pairing;
    await until(async () => (pairing = (await ask('listRounds', 200, { id, round })).items[0]?.pairings[0]));
    const [match] = pairing.matches;
    if ([lea, zoe].every(({ player }) => [pairing.x, pairing.o].includes(player)))
      await ask('resignMatch', 200, { id: match, token: zoe.token, body: { cause: 'crash' } });
    else await ask('adjudicateMatch', 200, { id: match, token, body: { winner: null } });
  }
  return mine;
}

before(async () => {
  server = await startServer();
  cup = await playCup();
});
after(() => server.close());

const grade = (file, body, more) =>
  call(server, 'gradeList', 200, { ...cup, body, ...(file.isNamed && { charset: file.charset }), ...more });

for (const [name, file] of Object.entries(EXPORTS)) {
  test(`${name}: no other byte changes, and a second grading changes none`, async () => {
    for (const sent of [asSent(file), asGraded(file)]) {
      const { body, headers } = await grade(file, sent);
      assert.equal(body.toString('latin1'), asGraded(file).toString('latin1'));
      assert.equal(headers.get('Content-Type'), `text/csv; charset=${file.charset}`);
    }
  });
}

/** Without the empty cells at its end. */
const trimmed = (row) => row.slice(0, row.findLastIndex((cell) => cell !== null) + 1);

test('LibreOffice opens every cell as before, and the figures as numbers', async () => {
  const files = Object.values(EXPORTS);
  const answers = await Promise.all(files.map((file) => grade(file, asSent(file))));
  const sheets = openInSpreadsheet(
    files.flatMap((file, index) => [
      { ...file, bytes: asSent(file) },
      { ...file, bytes: answers[index].body },
    ]),
  );
  for (const [index, file] of files.entries()) {
    const [original, graded] = sheets.slice(2 * index);
    const headings = graded.find((row) => row.includes('rank'));
    const first = headings.indexOf('rank');
    const figuresOf = (row) => row.slice(first, first + HEADINGS.length);
    assert.deepEqual(figuresOf(headings), HEADINGS);
    assert.deepEqual(
      graded.map((row) => trimmed(row.toSpliced(first, HEADINGS.length))),
      original.map(trimmed),
    );
    const { items } = (await grade(file, asSent(file), { format: 'json' })).body;
    assert.ok(items.some(({ points }) => points === 1.5));
    for (const item of items)
      assert.deepEqual(figuresOf(graded[item.row - 1]), HEADINGS.map((heading) => item[heading]));
    assert.ok(original.flat().some((cell) => String(cell).includes('Léa')));
  }
});

test('a prefix is written in the charset of the file, or refused', async () => {
  const body = Buffer.from('Nom;Prénom\nMartin;Léa\n', 'latin1');
  const values = { ...cup, body, charset: 'windows-1252' };
  const graded = await ask('gradeList', 200, { ...values, prefix: 'Été' });
  assert.match(graded.toString('latin1'), /^Nom;Prénom;Été rank;Été points;/);
  const problem = await ask('gradeList', 'invalid_field', { ...values, prefix: '決勝' });
  assert.deepEqual([problem.field, problem.rule], ['prefix', 'unwritable_prefix']);
});

test('a file that its charset would not give back is refused', async () => {
  // Shift JIS has ≒ both as 81E0 and as 8790.
  const withSign = (sign) => Buffer.from(`ID,Note\n50139,${sign}\n`, 'latin1');
  const values = { ...cup, charset: 'shift_jis' };
  const graded = await ask('gradeList', 200, { ...values, body: withSign('\x81\xe0') });
  assert.ok(graded.toString('latin1').endsWith('\n50139,\x81\xe0,1,1.5,2,0\n'));
  const problem = await ask('gradeList', 'invalid_field', { ...values, body: withSign('\x87\x90') });
  assert.equal(problem.rule, 'unsupported_charset');
});

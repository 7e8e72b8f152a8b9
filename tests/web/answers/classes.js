// The part of openapi_answers.test.js that is about classes, co-organisers and stages. Each story is
// given `ask` and `register`.
import assert from 'node:assert/strict';

const SETTINGS = { name: 'Class', game: 'ultimate', clock: { per_move_ms: 600_000 } };
const FILE = Buffer.from('Term 2;\nWho;Badge\nMme Curie;0\nLéa;007\nBob;8\nCy;9\n', 'latin1');
const READING = {
  charset: 'windows-1252',
  heading_row: 2,
  name_columns: 'Who',
  id_column: '2',
  skip_rows: '3',
  keep_rows: '4-6',
};

/** The arguments with which its organiser acts in it. */
async function open(ask, token, settings) {
  const { id } = await ask('createTournament', 201, { token, body: { ...SETTINGS, ...settings } });
  return { token, id };
}

async function classList({ ask, register }) {
  const { token } = await register();
  const [first, second] = [
    await open(ask, token, { format: 'knockout' }),
    await open(ask, token, { format: 'knockout' }),
  ];
  const list = { ...READING, body: FILE };
  assert.equal((await ask('previewClassList', 200, { token, ...list })).people, 3);
  assert.ok((await ask('previewClassList', 200, { token, body: FILE })).problem);
  const [pupil] = (await ask('sendRoster', 200, { ...first, ...list, qr: true })).items;
  await ask('sendRoster', 200, { ...second, from: first.id, skip_rows: '3', dry_run: true });
  const body = { rows: [{ name: 'Ada', id: '007' }] };
  await ask('sendRoster', 'invalid_field', { ...first, body });
  await ask('sendRoster', 200, { ...first, body, relabel: true });
  await ask('sendRoster', 200, { ...second, body, new_accounts: true });
  await ask('getRoster', 200, first);
  await ask('listMyRosters', 200, { token });
  await ask('listMyRosters', 304, { token, 'If-None-Match': '*' });

  await ask('createToken', 201, { body: { code: pupil.code } });
  const slip = { ...first, body: { player: pupil.player_id } };
  const fresh = await ask('createSlip', 201, { ...slip, 'Idempotency-Key': 'slip' });
  await ask('createToken', 'unauthorized', { body: { code: pupil.code } });
  await ask('updateMe', 200, { token: fresh.token, body: { password: 'my own' } });
  await ask('createSlip', 'forbidden', slip);
  await ask('withdrawFromTournament', 200, { id: first.id, token: fresh.token });
  await ask('getStandings', 200, first);

  await ask('gradeList', 'invalid_field', { ...first, ...list });
  const grading = { ...first, ...list, relabel: true, prefix: 'Final', decimal: 'comma' };
  await ask('gradeList', 200, grading);
  await ask('gradeList', 200, { ...grading, format: 'json' });
}

async function stages({ ask, register }) {
  const [{ token }, colleague] = [await register(), await register()];
  const entrants = [await register(), await register(), await register()];
  const seeds = entrants.map(({ name }) => name);
  const settings = { format: 'swiss', rounds: 2, seeds, organisers: [colleague.name] };
  const group = await open(ask, token, settings);
  const helper = { id: group.id, token: colleague.token };
  await ask('updateTournament', 'not_the_organiser', { ...helper, body: { organisers: [] } });
  for (const entrant of entrants) await ask('joinTournament', 200, { ...group, token: entrant.token });
  await ask('askForBye', 'invalid_field', { ...helper, body: { round: 2, player: seeds[0] } });
  await ask('askForBye', 200, { ...helper, body: { round: 1, player: seeds[0] } });
  await ask('askForBye', 200, { ...helper, body: { round: 1, player: seeds[1], cancel: true } });
  await ask('startTournament', 200, helper);
  await ask('askForBye', 'already_started', { ...helper, body: { round: 1, player: seeds[1] } });
  await ask('listRounds', 200, group);
  await ask('listRounds', 200, { ...group, format: 'csv', delimiter: 'semicolon', before: 2 });
  await ask('getStandings', 200, { ...group, format: 'html', language: 'fr' });
  await ask('listTournaments', 200, { organiser: colleague.name });
  await ask('stepDownFromTournament', 200, helper);

  const ends_at = new Date(Date.now() + 600_000).toISOString();
  const ladder = await open(ask, token, { format: 'ladder', ends_at });
  for (const entrant of entrants) await ask('joinTournament', 200, { ...ladder, token: entrant.token });
  await ask('startTournament', 200, ladder);
  await ask('updateTournament', 200, { ...ladder, body: { ends_at: 'now' } });
  for await (const { data } of await ask('watchTournament', 200, ladder))
    if (data.status === 'finished') break;
  const from = [{ tournament: ladder.id, top: 2 }];
  const final = await open(ask, token, { format: 'knockout', from, tie_order: [seeds[2]] });
  assert.equal((await ask('getTournament', 200, final)).ties.length, 1);
}

export const CLASS_STORIES = {
  'a class list, its slips and its grades': classList,
  'co-organisers, byes and stages': stages,
};

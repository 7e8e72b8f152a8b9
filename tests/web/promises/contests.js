// The records of contests and of apps: made on a release's site, and carried on by a later one.
import assert from 'node:assert/strict';

import { until } from '../support/until.js';
import { ask, playOn, send } from './client.js';

const HOUR_MS = 3_600_000;
const CLASS = [
  { name: 'Léa Dupont', id: '007' },
  { name: '=Li', id: '0042' },
  { name: 'Olek', id: '9' },
];

const dateIn = (ms) => new Date(Date.now() + ms).toJSON();
const pathOf = (request) => request.replace('POST ', '');

/** A finished event with a roster, chosen openings, a correction and a disqualification. */
async function addExam(site) {
  const exam = await site.tournament('exam', { format: 'round_robin', openings: [['e5']] }, []);
  const { items } = await site.as('ada', `${exam}/roster?public_names=true`, { rows: CLASS });
  for (const { player, token } of items) site.tokens[player] = token;
  await site.as('ada', `${exam}/start`);
  await until(async () => {
    await site.playRound('exam');
    return (await site.as('ada', pathOf(exam))).status === 'finished';
  });
  const [game] = (await site.as('ada', `/v1/matches?tournament=${site.tournaments.exam}`)).items;
  await site.as('ada', `POST /v1/matches/${game.id}/correct`, { winner: null, note: 'Power cut' });
  await site.as('ada', `${exam}/withdraw`, { player: items[2].player, disqualify: true });
  site.ownQuestions.push(['ada', `${pathOf(exam)}/standings?format=csv`]);
}

/** Paused, so that its answers hold still. */
async function addLadder(site) {
  const settings = { format: 'ladder', ends_at: dateIn(20 * HOUR_MS), round_delay_ms: HOUR_MS };
  const ladder = await site.tournament('ladder', settings, ['bob']);
  for (const computer of [1, 2]) await site.as('ada', `${ladder}/join`, { computer });
  await site.as('ada', `${ladder}/start`);
  await until(async () => (await site.as('ada', `${pathOf(ladder)}/standings`)).items[0].played);
  await site.as('ada', `${ladder}/pause`);
}

export async function addContests(site) {
  await addExam(site);
  await addLadder(site);
  const later = { format: 'knockout', starts_at: dateIn(24.5 * HOUR_MS), opening_plies: 2 };
  await site.tournament('scheduled', later, ['bob', 'Zoé']);
}

/** Last, since the cursor must be the newest. Gives it. */
export async function addApps(site) {
  await site.as('Zoé', "PUT /v1/me/blocks/O'Brien");
  // The server itself answers 404, so the message goes on waiting.
  await site.as('李小龍', 'POST /v1/webhooks', { url: `${site.server.url}/nowhere` });
  const invitation = await site.match('declined', { opponent: '李小龍' }, []);
  await site.as('李小龍', `${invitation}/abort`, { note: 'Later' });
  site.ownQuestions.push(['Zoé', '/v1/me/blocks']);
  return (await site.as('ada', '/v1/me/sync')).next_cursor;
}

/** For a site whose `untimed` match has ended since, and on which 25 hours have passed. */
export async function carryOnContestsAndApps({ server, as, tokens, tournaments, ...site }) {
  const reaches = (label, status) =>
    until(async () => (await ask(server, `/v1/tournaments/${tournaments[label]}`)).status === status);
  await reaches('ladder', 'finished');
  await reaches('scheduled', 'running');
  const [final] = (await ask(server, `/v1/matches?tournament=${tournaments.scheduled}`)).items;
  assert.equal((await playOn(server, final.id, tokens)).opening_plies, 2);

  const next = await as('ada', 'POST /v1/tournaments', {
    name: 'Resit',
    game: 'ultimate',
    format: 'knockout',
    clock: { per_move_ms: 60_000 },
  });
  const exam = await as('ada', `/v1/tournaments/${tournaments.exam}/standings`);
  const accountOf = (id) => exam.items.find(({ external_id }) => external_id === id).player_id;
  for (const status of ['entered', 'already_entered']) {
    const { items } = await as('ada', `POST /v1/tournaments/${next.id}/roster`, { rows: CLASS });
    assert.deepEqual(
      items.map((row) => [row.status, row.player_id, row.token !== null]),
      CLASS.map(({ id }) => [status, accountOf(id), status === 'already_entered']),
    );
  }

  const { matches } = await as('ada', `/v1/me/sync?cursor=${site.syncCursor}`);
  const statusOf = (label) => matches.find(({ id }) => id === site.matches[label])?.status;
  assert.deepEqual(['untimed', 'rated'].map(statusOf), ['finished', undefined]);
  const challenge = { token: tokens["O'Brien"], body: { game: 'ultimate', opponent: 'Zoé' } };
  assert.equal((await send(server, 'POST /v1/matches', challenge)).status, 403);
}

export async function checkWebhooks({ as }) {
  const { items } = await as('李小龍', '/v1/webhooks');
  assert.deepEqual(
    items.map(({ enabled, waiting }) => ({ enabled, waiting })),
    [{ enabled: true, waiting: 2 }],
  );
}

// The part of openapi_answers.test.js that is about running an open site.
import assert from 'node:assert/strict';

const CLOCK = { per_move_ms: 600_000 };

/** Reads a list, and then again with its `ETag`. */
async function readTwice(call, id, values) {
  const { body, headers } = await call(id, 200, values);
  await call(id, 304, { ...values, 'If-None-Match': headers.get('ETag') });
  return body;
}

async function registerModerator({ ask, register, admin }) {
  const moderator = await register();
  await ask('updatePlayer', 200, { token: admin, name: moderator.name, body: { moderator: true } });
  return moderator;
}

/** The loser resigns a rated match with a `detail`. Gives its id. */
async function playRated(ask, winner, loser) {
  const body = { game: 'ultimate', rated: true, side: 'x', opponent: loser.name };
  const { id } = await ask('createMatch', 201, { token: winner.token, body });
  await ask('joinMatch', 200, { id, token: loser.token });
  await ask('playMove', 200, { id, token: winner.token, body: { move: 'e5' } });
  await ask('playMove', 200, { id, token: loser.token, body: { move: 'd4' } });
  await ask('resignMatch', 200, { id, token: loser.token, body: { detail: 'You cheat.' } });
  return id;
}

async function fromReportToLog(site) {
  const { ask, call, register, admin } = site;
  const [{ token }, colleague] = [await registerModerator(site), await registerModerator(site)];
  const [cheat, victim] = [await register(), await register()];
  const [{ name }, reason] = [cheat, 'Cheating'];
  const matches = [await playRated(ask, cheat, victim), await playRated(ask, cheat, victim)];
  const settings = { name: 'Rude', game: 'ultimate', format: 'knockout', clock: CLOCK };
  const cup = await ask('createTournament', 201, { token: cheat.token, body: settings });

  for (const subject of [{ player: name }, { match: matches[0] }, { tournament: cup.id }]) {
    const body = { ...subject, reason: 'cheating', text: 'Too quick.\nEvery time.' };
    const { id } = await ask('createReport', 201, { token: victim.token, body });
    await ask('getReport', 200, { token, id });
    await ask('closeReport', 200, { token, id, body: { reason } });
  }
  await ask('listReports', 'forbidden', { token: victim.token });
  await readTwice(call, 'listReports', { token, status: 'closed', player: name });

  const [id] = matches;
  await ask('eraseMatchText', 204, { token, id, body: { reason } });
  await ask('annulMatch', 200, { token, id, body: { note: reason } });
  await ask('annulMatch', 200, { token, id, format: 'text' });
  assert.equal(
    (await ask('annulPlayer', 200, { token, name, body: { since: '2020-01-01T00:00:00Z' } }))
      .annulled,
    1,
  );
  await ask('listRatings', 200, { name: victim.name, game: 'ultimate' });
  await ask('exportMatches', 200, { player: name });
  await ask('updateTournament', 200, {
    token,
    id: cup.id,
    body: { name: 'Cup', hidden: true, reason },
  });
  await ask('getTournament', 'not_found', { id: cup.id });
  await ask('listTournaments', 200, { token, hidden: true });

  await ask('updatePlayer', 'forbidden', {
    token,
    name: colleague.name,
    body: { suspended: true },
  });
  await ask('updatePlayer', 200, {
    token,
    name,
    body: { name: 'Renamed', suspended: true, reason },
  });
  await ask('register', 'invalid_field', { body: { name: 'admin' } });
  assert.equal((await ask('getMe', 'suspended', { token: cheat.token })).reason, reason);
  await ask('listPlayers', 200, { token, suspended: true });
  await ask('recoverPlayer', 201, { token, name: victim.name, body: { reason } });
  await ask('deletePlayer', 204, { token: admin, name: victim.name, body: { reason } });
  await readTwice(call, 'listActs', { token });
  for (const player of [cheat, colleague, { token }])
    await ask('exportMe', 200, { token: player.token });
}

async function siteTexts({ ask, call, register, admin }) {
  const body = {
    name: 'Our club',
    contact: 'The office',
    about: 'Chess.\n\nAnd this.',
    notice: '',
  };
  await ask('updateSite', 'forbidden', { token: (await register()).token, body });
  await ask('updateSite', 200, { token: admin, body });
  assert.equal((await readTwice(call, 'getSite')).contact, body.contact);
}

async function following({ ask, call, register }) {
  const [{ token, name }, friend] = [await register(), await register()];
  const invitation = { token: friend.token, body: { game: 'ultimate', opponent: name } };
  await ask('updateMe', 200, { token, body: { invitations_from: 'followed' } });
  await ask('createMatch', 'forbidden', invitation);
  await ask('follow', 204, { token, name: friend.name });
  await ask('createMatch', 201, invitation);
  await readTwice(call, 'listFollows', { token });
  await ask('exportMe', 200, { token });
  await ask('unfollow', 204, { token, name: friend.name });
}

async function devices({ ask, call, register }) {
  const { token, name } = await register({ name: 'Forgetful', password: 'secret' });
  const proof = { token, body: { current_password: 'secret' } };
  await ask('createToken', 201, { token });
  const { items } = await readTwice(call, 'listTokens', { token });
  await ask('deleteTokenById', 204, { token, id: items.find(({ current }) => !current).id });
  await ask('deleteOtherTokens', 204, { token });
  for (const id of ['createRecoveryCode', 'deleteMe']) await ask(id, 'forbidden', { token });
  const { code } = await ask('createRecoveryCode', 201, proof);
  const body = { name, recovery_code: code };
  const recovered = await ask('createToken', 201, { body });
  await ask('createToken', 'unauthorized', { body });
  await ask('deleteMe', 204, { token: recovered.token });
}

export const MODERATING_STORIES = {
  'from a report to the log': fromReportToLog,
  "the site's texts": siteTexts,
  following,
  'devices and recovery codes': devices,
};

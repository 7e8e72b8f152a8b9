// The part of openapi_answers.test.js that is about invitations by a link.
import assert from 'node:assert/strict';

const WAITING = { host_confirms: true, wait_ms: 604_800_000 };

async function invitation({ ask, register }) {
  const [host, friend] = [await register(), await register()];
  const events = await ask('watchMyMatches', 200, { token: host.token, hidden: true });
  const body = { game: 'ultimate', listed: false, ...WAITING };
  const { id } = await ask('createMatch', 201, { token: host.token, body });
  const [asHost, asFriend] = [host, friend].map(({ token }) => ({ id, token }));
  assert.equal((await ask('joinMatch', 200, asFriend)).status, 'waiting');
  assert.equal((await ask('joinMatch', 200, asHost)).status, 'active');
  assert.equal((await ask('resignMatch', 200, asFriend)).resigned_by, friend.name);
  assert.ok((await ask('requestRematch', 201, { ...asHost, body: WAITING })).host_confirms);
  for await (const { event } of events) if (event === 'match') break;
}

export const INVITING_STORIES = { 'an invitation by a link': invitation };

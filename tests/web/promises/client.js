// A plain client, which works with any release.
import assert from 'node:assert/strict';

/** `request` is "METHOD PATH" or a path to get. Gives the `status`, and the `body` as JSON or text. */
export async function send(server, request, { token, body, key } = {}) {
  const [, method = 'GET', path] = request.match(/^(?:(\w+) )?(.*)$/);
  const answer = await fetch(server.url + encodeURI(path), {
    method,
    headers: {
      Connection: 'close', // or a jump in time would close it under the next request
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { 'Idempotency-Key': key }),
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  });
  const type = answer.headers.get('Content-Type') ?? '';
  if (type.includes('event-stream')) return answer.body.cancel().then(() => ({ status: 200 }));
  const text = await answer.text();
  const lines = () => text.split('\n').slice(0, -1);
  const read = type.includes('ndjson') ? lines().map((line) => JSON.parse(line)) : text;
  return { status: answer.status, body: /[/+]json/.test(type) ? JSON.parse(text) : read };
}

/** The same, for a request that must succeed. Gives the body. */
export async function ask(server, request, options) {
  const { status, body } = await send(server, request, options);
  assert.ok(status < 300, `${request}: ${status} ${JSON.stringify(body)}`);
  return body;
}

/** Gives the match once `isReady` holds of it. */
export async function awaitMatch(server, id, isReady) {
  let match = await ask(server, `/v1/matches/${id}`);
  while (!isReady(match)) {
    const { version } = match;
    match = await ask(server, `/v1/matches/${id}?after=${version}`);
    assert.notEqual(match.version, version, `nothing happens in ${JSON.stringify(match)}`);
  }
  return match;
}

/** Plays up to that ply or to the end, for whichever of `tokens`, by name, must move. */
export async function playOn(server, id, tokens, lastPly = Infinity) {
  const isOurs = (match) => match.status !== 'active' || match.to_move[0] in tokens;
  for (;;) {
    const match = await awaitMatch(server, id, isOurs);
    const { status, ply, legal_moves: moves, to_move: names } = match;
    if (status !== 'active' || ply >= lastPly) return match;
    const body = { ply, move: moves[(ply * 7) % moves.length] };
    await ask(server, `POST /v1/matches/${id}/moves`, { token: tokens[names[0]], body });
  }
}

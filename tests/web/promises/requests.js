// Sends what a description allows: each operation, with each field at each of its bounds and choices.
import { buildRequest } from '../support/checked_client.js';
import { ask } from './client.js';

const ADMIN_TOKEN = 'an-admin-token-for-tests';
/** For the server that takes these requests. */
export const FLAGS = ['--admin-token', ADMIN_TOKEN, '--webhook-allow', '127.0.0.1'];
const HOUR_MS = 3_600_000;

const CROWD = Array.from({ length: 8 }, (_, index) => `p${index}`);
const ABOUT_THE_CALLER = [
  'joinTournament',
  'withdrawFromTournament',
  'createWebhook',
  'deleteWebhook',
];
const NEED_A_RUNNING_CUP = [
  'adjudicateMatch',
  'correctMatch',
  'pauseTournament',
  'resumeTournament',
  'listRounds',
];

// By the name of the field. Any other takes a player's name. The scene fills in what has a `$`.
const TEXTS = {
  name: ['$newName'],
  tournament: ['$tournament'],
  move: ['e5'],
  moves: ['e5'],
  opening: ['e5'],
  openings: ['e5'],
  starts_at: ['$soon'],
  ends_at: ['$later'],
  url: ['$url'],
  cursor: [],
  teammates: CROWD,
  opponents: CROWD,
  'Idempotency-Key': ['a-key'],
  'If-None-Match': ['"a-tag"'],
  'Last-Event-ID': ['1'],
};

function sampleText(name, { format, minLength, maxLength }) {
  if (maxLength) return ['a'.repeat(minLength ?? 1), 'é'.repeat(maxLength)];
  const dates = ['2026-01-02T03:04:05Z', '2026-01-02T03:04:05.678+01:30'];
  return TEXTS[name] ?? (format === 'date-time' ? dates : [CROWD[0]]);
}

function sample(api, name, reference) {
  const schema = api.resolve(reference);
  const types = [schema.type].flat();
  const words = schema.enum ?? schema['x-extensible-enum'];
  if (words) return words;
  if (types.includes('boolean')) return [true, false];
  if (types.includes('integer')) return [schema.minimum ?? 0, schema.maximum ?? 1];
  if (types.includes('string')) return sampleText(name, schema);
  if (name === 'rows') return [[{ name: 'Ada', id: '007' }]];
  if (types.includes('object')) return sampleMembers(api, schema);
  const items = sample(api, name, schema.items);
  const list = (length = 1) => Array.from({ length }, (_, index) => items[index % items.length]);
  return [...new Set([schema.minItems ?? 0, schema.minItems ?? 1, schema.maxItems])].map(list);
}

function sampleMembers(api, { properties, propertyNames, additionalProperties }) {
  const members = properties
    ? Object.entries(properties)
    : [[sample(api, '', propertyNames)[0], additionalProperties]];
  return members.flatMap(([name, schema]) =>
    sample(api, name, schema).map((value) => ({ [name]: value })),
  );
}

const gameOf = (body) => (body?.options && !body.options.tiebreak ? 'tempest' : 'ultimate');

/** Adds what a field needs beside it, over and above its operation's example. */
function complete({ operationId }, values, scene) {
  const { body } = values;
  if (body.options && operationId !== 'updateTournament') {
    ('game' in values ? values : body).game = gameOf(body);
    if (body.moves) body.moves = [];
    delete body.rated;
  }
  if (body.clock && !body.clock.per_move_ms) body.clock.initial_ms ??= 60_000;
  if (body.ends_at) body.format = 'ladder';
  if (body.format === 'ladder') body.ends_at = scene.later;
  if (body.format === 'swiss') body.rounds ??= 3;
  else if (body.rounds && !body.format) body.format = 'swiss';
  if (operationId === 'createMatch' && (body.rated || body.opponent || body.opponents)) {
    delete body.computer;
  }
  if ('disqualify' in body) body.player = scene.other;
  if (body.teammates || body.opponents) body.team_size = CROWD.length;
  if (body.format !== 'swiss') delete body.rounds;
  if (operationId === 'createToken' && !body.scope) {
    values.body = { name: CROWD[0], password: 'a', ...body };
  }
}

/** Yields the arguments of `buildRequest` that differ from the plainest request. */
function* variations(api, operation) {
  yield {};
  for (const { name, in: place, schema } of operation.parameters) {
    const isFixed = place === 'path' && name !== 'game';
    for (const value of isFixed ? [] : sample(api, name, schema)) yield { [name]: value };
  }
  const schema = api.resolve(operation.requestBody?.content['application/json'].schema);
  for (const body of schema ? sampleMembers(api, schema) : []) yield { body };
}

/** A new player who must move in a match of each game, and who organises a tournament. */
async function setScene(server, other, { operationId, path }, { body }) {
  const join = () => ask(server, 'POST /v1/players');
  const [{ token, id: newName }, third] = [await join(), await join()];
  const post = (to, body, by = token) => ask(server, `POST /v1/${to}`, { token: by, body });
  const settings = { game: 'ultimate', clock: { per_move_ms: 600_000 } };
  const knockout = { name: 'Cup', format: 'knockout', ...settings, game: gameOf(body) };
  const cup = await post('tournaments', knockout);
  for (const entrant of [token, other.token]) await post(`tournaments/${cup.id}/join`, {}, entrant);
  let match;
  for (const game of ['tempest', 'ultimate']) {
    match = await post('matches', { game, side: 'x' });
    await post(`matches/${match.id}/join`, {}, other.token);
  }
  if (['requestRematch', 'reviewMatch'].includes(operationId)) await post(`matches/${match.id}/resign`);
  if (operationId === 'negotiateDraw') {
    await post(`matches/${match.id}/draw`, { action: 'offer' }, other.token);
  }
  if (operationId === 'leaveMatch') {
    match = await post('matches', { ...settings, team_size: 2 }, third.token);
    await post(`matches/${match.id}/join`);
  }
  if (operationId === 'joinMatch')
    match = await post('matches', { ...settings, side: 'o' }, third.token);
  if (NEED_A_RUNNING_CUP.includes(operationId)) {
    await post(`tournaments/${cup.id}/start`);
    [match] = (await ask(server, `/v1/matches?tournament=${cup.id}`)).items;
  }
  if (operationId === 'correctMatch') await post(`matches/${match.id}/resign`);
  const url = `${server.url}/nowhere`;
  let { id } = path.startsWith('/v1/tournaments') ? cup : match;
  if (operationId === 'deleteWebhook') ({ id } = await post('webhooks', { url }));
  const [soon, later] = [1, 2].map((hours) => new Date(Date.now() + hours * HOUR_MS).toJSON());
  const names = { newName, name: third.name, other: other.name };
  return { token, id, ...names, tournament: cup.id, url, soon, later };
}

function plainest(api, operation, scene) {
  const needed = { ...scene, game: 'ultimate' };
  const required = operation.parameters.filter((parameter) => parameter.required);
  const schema = api.resolve(operation.requestBody?.content['application/json'].schema);
  const example = { ...schema?.examples[0] };
  if (example.url) example.url = scene.url;
  const isForAdmin =
    operation.security?.some((scheme) => scheme.adminToken) &&
    !ABOUT_THE_CALLER.includes(operation.operationId);
  return {
    ...Object.fromEntries(required.map(({ name }) => [name, needed[name]])),
    ...(operation.operationId === 'getMatch' && { timeout_s: 0 }),
    token: isForAdmin ? ADMIN_TOKEN : scene.token,
    body: schema?.required && example,
  };
}

async function sendVariation(server, api, operation, variation, scene) {
  const filled = JSON.stringify(variation).replace(/\$(\w+)/g, (_, key) => scene[key]);
  const [base, change] = [structuredClone(plainest(api, operation, scene)), JSON.parse(filled)];
  const values = { ...base, ...change };
  if (change.body) {
    values.body = { ...base.body, ...change.body };
    complete(operation, values, scene);
  }
  const { target, ...request } = buildRequest(operation, values);
  const answer = await fetch(server.url + target, {
    ...request,
    signal: AbortSignal.timeout(60_000),
  });
  if (answer.status >= 400) return (await answer.json()).code;
  await answer.body?.cancel();
  return answer.status;
}

/** Gives each request's status, or the code of its refusal, by a label that depends on `api` alone. */
export async function sendDescribedRequests(server, api) {
  const [outcomes, crowd] = [{}, []];
  for (const name of CROWD) {
    crowd.push(await ask(server, 'POST /v1/players', { body: { name, password: 'a' } }));
  }
  for (const [id, operation] of api.operations) {
    for (const variation of variations(api, operation)) {
      const text = JSON.stringify(variation).replaceAll('"', '');
      const label = `${id} ${text.length > 80 ? `${text.slice(0, 60)}… of ${text.length}` : text}`;
      const scene = await setScene(server, crowd[0], operation, variation);
      outcomes[label] = await sendVariation(server, api, operation, variation, scene);
    }
  }
  return outcomes;
}

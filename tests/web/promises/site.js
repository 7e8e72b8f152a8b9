// Fills a site with every kind of record, and notes what it answers. A release that stores a new
// kind adds it here before it is recorded.
import { until } from '../support/until.js';
import { ask, awaitMatch, playOn } from './client.js';
import { addApps, addContests } from './contests.js';

const HOUR_MS = 3_600_000;
const CLOCK = { initial_ms: HOUR_MS, increment_ms: 1000 };
const SHORT = { max_plies: 24 };

// One name looks like another, and the passwords are in three Unicode forms.
const PASSWORDS = { ada: 'caf\u00E9', bob: 'cafe\u0301', Zoé: '\uFF41\u00E9e\u0301' };
const NAMES = ['ada', 'bob', 'Zoé', "O'Brien", 'Вера', '李小龍', 'leaver', 'renamed'];
const LOOK_ALIKES = ['\u0430da', 'c\u043Emputer-8'];

class Site {
  tokens = {};
  matches = {};
  tournaments = {};
  /** Each is a name, and a path whose answer only that player gets. */
  ownQuestions = [];

  constructor(server) {
    this.server = server;
  }

  as(name, request, body, key) {
    return ask(this.server, request, { token: this.tokens[name], body, key });
  }

  /** Gives `ada` a match as x, which `others` join. */
  async match(label, settings, others = ['bob'], lastPly = 0) {
    const body = { game: 'ultimate', side: 'x', ...settings };
    const { id } = await this.as('ada', 'POST /v1/matches', body);
    for (const name of others) await this.as(name, `POST /v1/matches/${id}/join`);
    await playOn(this.server, id, this.tokens, lastPly);
    return `POST /v1/matches/${(this.matches[label] = id)}`;
  }

  async tournament(label, settings, entrants) {
    const body = { name: `“${label}”`, game: 'ultimate', clock: CLOCK, first_move_ms: HOUR_MS };
    const { id } = await this.as('ada', 'POST /v1/tournaments', { ...body, ...settings });
    for (const name of entrants) await this.as(name, `POST /v1/tournaments/${id}/join`);
    return `POST /v1/tournaments/${(this.tournaments[label] = id)}`;
  }

  /** Plays the matches that are active now. */
  async playRound(label) {
    const path = `/v1/matches?status=active&tournament=${this.tournaments[label]}`;
    const { items } = await ask(this.server, path);
    for (const { id } of items) await playOn(this.server, id, this.tokens);
  }
}

async function addPlayers(site) {
  for (const name of [...NAMES, undefined]) {
    const body = { name, password: PASSWORDS[name], bot: name === 'bob' };
    const player = await site.as('', 'POST /v1/players', body);
    site.tokens[player.name] = player.token;
  }
  // Only a release that allows them stores them.
  for (const name of LOOK_ALIKES) {
    const player = await site.as('', 'POST /v1/players', { name }).catch(() => null);
    if (player) site.tokens[name] = player.token;
  }
}

async function addFinishedMatches(site) {
  await site.match('rated', { rated: true, clock: CLOCK }, ['bob'], Infinity);
  await site.match('boards', { options: { tiebreak: 'most_boards' } }, ['renamed'], Infinity);
  await site.match('tempest', { game: 'tempest', rated: true, options: SHORT }, ['Zoé'], Infinity);
  await site.match('computer', { game: 'tempest', computer: 1, options: SHORT }, [], Infinity);
  await site.as('ada', `${await site.match('aborted', {})}/abort`);
  await site.match('abandoned', { rated: true }, ['leaver'], 3);
  const resigned = await site.match('resigned', {}, ['bob'], 3);
  await site.as('bob', `${resigned}/resign`);
  site.matches.rematch = (await site.as('bob', `${resigned}/rematch`)).id;
  const agreed = await site.match('agreed', { rated: true }, ['Вера'], 4);
  for (const name of ['ada', 'Вера']) await site.as(name, `${agreed}/draw`, { action: 'offer' });
  const review = `/v1/matches/${site.matches.agreed}/review`;
  await until(async () => (await site.as('ada', review)).items);
  site.ownQuestions.push(['ada', review]);
  const variant = { game: 'tempest', options: { ...SHORT, points: 3, effects: { veil: 'blank' } } };
  await site.match('variant', variant, ['bob'], Infinity);
  const opened = { opening: ['e5', 'd4'], clock: { ...CLOCK, first_move_extra_ms: 2000 } };
  const crashed = await site.match('crashed', opened, ['bob'], 5);
  await site.as('bob', `${crashed}/resign`, { cause: 'crash', detail: 'signal 11' });
  await site.match('timeout', { clock: { per_move_ms: 300 } });
  await awaitMatch(site.server, site.matches.timeout, (match) => match.result);
}

async function addLiveMatches(site) {
  await site.match('untimed', { game: 'tempest', options: SHORT }, ['李小龍'], 7);
  await site.match('timed', { rated: true, clock: CLOCK }, ["O'Brien"], 5);
  await site.match('doomed', { clock: { per_move_ms: 4 * HOUR_MS } }, ['bob'], 2);
  await site.match('thinking', { computer: 2 }, [], 4);
  const teams = { team_size: 2, team_order: 'rotate', teammates: ['Zoé'] };
  await site.match('teams', teams, ['Zoé', 'bob', 'Вера'], 5);
  await site.as('ada', `${await site.match('offered', {}, ['bob'], 2)}/draw`, { action: 'offer' });
  await site.match('invitation', { game: 'tempest', opponent: 'Zoé', options: SHORT }, []);
  site.matches.keyed = (await site.as('bob', 'POST /v1/matches', { game: 'ultimate' }, 'once')).id;
}

async function addTournaments(site) {
  const three = ['bob', 'Zoé', 'Вера'];
  const settings = { game: 'tempest', options: SHORT, rated: true, games_per_pairing: 2 };
  const finished = await site.tournament('finished', { ...settings, format: 'round_robin' }, three);
  await site.as('ada', `${finished}/start`);
  for (let game = 0; game < 6; game++) await site.playRound('finished');

  const five = [...three, '李小龍', "O'Brien"];
  const running = await site.tournament('running', { format: 'swiss', rounds: 3 }, five);
  await site.as('ada', `${running}/start`);
  await site.playRound('running');
  await site.as('Вера', `${running}/withdraw`);

  const pause = { format: 'knockout', round_delay_ms: 2 * HOUR_MS };
  const paused = await site.tournament('paused', pause, three);
  const { id } = await site.as('ada', `${paused}/start`);
  const [match] = (await ask(site.server, `/v1/matches?tournament=${id}`)).items;
  await site.as('ada', `POST /v1/matches/${match.id}/adjudicate`, { winner: 'o' });

  const cancelled = await site.tournament('cancelled', { format: 'knockout' }, three);
  for (const action of ['start', 'cancel']) await site.as('ada', `${cancelled}/${action}`);
  const open = await site.tournament('open', { format: 'round_robin', invited: three }, ['bob']);
  await site.as('ada', `${open}/join`, { computer: 1 });
}

function listQuestions({ tokens, matches, tournaments }) {
  const each = (values, ...templates) =>
    values.flatMap((value) => templates.map((template) => template.replace('*', value)));
  const games = ['ultimate', 'tempest'];
  return [
    '/v1/matches?limit=200',
    '/v1/matches?limit=2&player=bob&status=finished',
    '/v1/matches?invited=zoé',
    '/v1/export',
    '/v1/export?format=csv',
    '/v1/tournaments',
    '/v1/players/ada/versus/bob',
    ...each(games, '/v1/leaderboard?game=*', '/v1/players/ada/ratings?game=*'),
    ...each([...Object.keys(tokens), 'computer-1'], '/v1/players/*'),
    ...each([matches.timed, matches.teams], '/v1/matches/*?ply=2', '/v1/matches/*/moves'),
    ...each(Object.values(tournaments), '/v1/tournaments/*/rounds', '/v1/tournaments/*/standings'),
    `/v1/tournaments/${tournaments.running}/standings?format=csv`,
  ];
}

/** Gives what a later release needs to carry on: secrets, ids by label, and `answers` by path. */
export async function fillSite(server) {
  const site = new Site(server);
  await addPlayers(site);
  await addFinishedMatches(site);
  await addLiveMatches(site);
  await addTournaments(site);
  await addContests(site);
  await site.as('leaver', 'DELETE /v1/me');
  await site.as('renamed', 'PATCH /v1/me', { name: 'Ada L.' });
  const { tokens, matches, tournaments } = site;
  const endedToken = tokens.leaver;
  tokens['Ada L.'] = tokens.renamed;
  for (const name of ['leaver', 'renamed']) delete tokens[name];
  const eventsToken = (await site.as('ada', 'POST /v1/tokens', { scope: 'events' })).token;
  const keyedToken = (await site.as('ada', 'POST /v1/tokens', {}, 'device')).token;
  matches.pooled = (await site.as('Zoé', 'POST /v1/matchmaking', { game: 'ultimate' })).id;
  const syncCursor = await addApps(site);

  const [answers, ownAnswers] = [{}, []];
  for (const path of listQuestions(site)) answers[path] = await ask(server, path);
  for (const [name, path] of site.ownQuestions) {
    ownAnswers.push({ name, path, answer: await site.as(name, path) });
  }
  const secrets = { tokens, passwords: PASSWORDS, endedToken, eventsToken, keyedToken, syncCursor };
  return { recordedAt: Date.now(), ...secrets, matches, tournaments, answers, ownAnswers };
}

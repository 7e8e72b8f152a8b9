// Requests that change nothing. The checks of single answers make them worth sending.
import { ADMIN, NOBODY } from '../client.js';
import { GAMES } from './settings.js';

/** An action that reads with values of its choosing, as anybody or as the `caller`. */
const look = (
  id,
  choose = () => ({}),
  { weight = 1, caller = (scene) => scene.reader() } = {},
) => ({
  [id]: { weight, act: (scene) => scene.ask(caller(scene), id, choose(scene)) },
});

const asPlayer = { caller: (scene) => scene.as(scene.player()) };
const asNobody = { caller: () => NOBODY };
const someGame = ({ random }) => ({ game: random.pick(GAMES) });
const someName = (scene) => ({ name: scene.target().name });
const someTournament = (scene) => ({ id: scene.tournament().id });
const somePosition = ({ random }) => ({
  game: 'ultimate',
  body: { moves: ['e5', 'd4'].slice(random.pick([0, 2])) },
});

function matchFilters(scene) {
  const { name } = scene.target();
  return scene.random.someOf({
    ...someGame(scene),
    player: name,
    rated: true,
    ...someTournament(scene),
  });
}

async function lookBack(scene) {
  const { id, ply } = scene.match();
  const values = {
    id,
    ply: scene.random.between(0, ply),
    ...scene.random.someOf({ format: 'text' }),
  };
  await scene.ask(scene.reader(), 'getMatch', values, { showsThePast: true });
}

/** Always of one of the first short games, since a review is slow and is only given when asked for again. */
async function review(scene) {
  const views = [...scene.model.matches.values()].map(({ view }) => view);
  const short = views.filter(({ status, ply }) => status === 'finished' && ply > 0 && ply <= 10);
  await scene.ask(scene.as(scene.player()), 'reviewMatch', {
    id: scene.random.pick(short.slice(0, 2)).id,
  });
}

export const LOOKING = {
  ...look('getMe', undefined, { caller: (scene) => scene.as(scene.random.pick(scene.players)) }),
  ...look('getPlayer', someName),
  ...look('listPlayers', ({ random }) =>
    random.someOf({ q: random.pick(['lea', 'luk']), online: true, limit: 5 }),
  ),
  ...look('getVersus', (scene) => ({
    ...someName(scene),
    other: scene.target().name,
    ...someGame(scene),
  })),
  ...look('listBlocks', undefined, asPlayer),
  ...look('listFollows', ({ random }) => random.someOf({ online: true }), asPlayer),
  ...look('getLeaderboard', someGame),
  ...look('getRank', (scene) => ({ ...someName(scene), ...someGame(scene) })),
  ...look('listRatings', (scene) => ({ ...someName(scene), ...someGame(scene) })),

  ...look('getSite'),
  ...look('listGames'),
  ...look('getMatch', (scene) => ({ id: scene.match().id }), { weight: 3 }),
  lookBack: { weight: 1, act: lookBack },
  ...look('listMoves', (scene) => ({
    id: scene.match().id,
    ...scene.random.someOf({ include: 'state' }),
  })),
  ...look('listMatches', (scene) => ({ ...matchFilters(scene), limit: 10 })),
  listWaiting: {
    weight: 2,
    act: (scene) => scene.ask(scene.reader(), 'listMatches', { status: 'waiting' }),
  },
  ...look('exportMatches', (scene) => ({
    ...matchFilters(scene),
    ...scene.random.someOf({ format: 'csv', rows: 'moves' }),
  })),

  ...look('replay', somePosition),
  ...look('analyse', () => ({ game: 'ultimate', body: { moves: ['e5'], time_ms: 10 } }), asPlayer),
  review: { weight: 2, act: review },

  ...look('listTournaments', (scene) =>
    scene.random.someOf({
      player: scene.target().name,
      organiser: scene.target().name,
      status: 'running',
    }),
  ),
  ...look('getTournament', someTournament, { weight: 3 }),
  ...look('getEntry', someTournament),
  ...look('listRounds', (scene) => ({
    ...someTournament(scene),
    ...scene.random.pick([{}, { format: 'csv' }, { format: 'csv', before: 2 }]),
  })),
  ...look(
    'getStandings',
    (scene) => ({
      ...someTournament(scene),
      ...scene.random.pick([{}, {}, { format: 'csv' }, { format: 'html', language: 'fr' }]),
    }),
    { weight: 3 },
  ),

  ...look('listStarters'),
  ...look('getStarter', () => ({ filename: 'starter.py' })),
  ...look('getPage', undefined, asNobody),
  ...look('getReference', undefined, asNobody),
  ...look('getDescription', undefined, asNobody),
  ...look('getHealth', undefined, asNobody),
  ...look('getMetrics', undefined, { caller: () => ADMIN }),
};

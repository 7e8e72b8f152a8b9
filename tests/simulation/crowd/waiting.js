// Streams and long polls. They stay open behind later steps, and so meet whatever those bring.
import { isOver } from '../model/shapes.js';

export function followOwnMatches(scene, player) {
  const hasEventsToken = scene.model.liveTokens(player, 'events').length > 0;
  return scene.run.client.wait(
    scene.as(player, hasEventsToken ? 'events' : 'full'),
    'watchMyMatches',
    scene.random.someOf({ hidden: true }),
  );
}

function pollMatch(scene) {
  const { id, version } = scene.match((match) => !isOver(match));
  scene.run.client.wait(scene.reader(), 'getMatch', { id, after: version, timeout_s: 60 });
}

function pollTurn(scene) {
  scene.run.client.wait(scene.as(scene.player()), 'awaitTurn', {
    timeout_s: scene.random.pick([0, 60, 60]),
  });
}

function watchMatch(scene) {
  const { id } = scene.match((match) => !isOver(match));
  return scene.run.client.wait(scene.reader(), 'watchMatch', { id });
}

function watchTournament(scene) {
  const { id } = scene.tournament((tournament) => !isOver(tournament));
  const values = { id, ...scene.random.someOf({ boards: 4 }, 0.5) };
  return scene.run.client.wait(scene.reader(), 'watchTournament', values);
}

export const WAITING = {
  followOwnMatches: { weight: 4, act: (scene) => followOwnMatches(scene, scene.player()) },
  pollTurn: { weight: 3, act: pollTurn },
  pollMatch: { weight: 2, act: pollMatch },
  watchMatch: { weight: 2, act: watchMatch },
  watchTournament: { weight: 2, act: watchTournament },
};

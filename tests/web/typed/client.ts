// A client on generated types, with no cast. It plays a match against the computer.
import createClient from 'openapi-fetch';

import type { components, paths } from './schema.js';

type Match = components['schemas']['Match'];

// `game` may be any string, so comparing it is not enough for TypeScript to narrow `state`.
function isOf<Game extends string>(match: Match, game: Game): match is Extract<Match, { game: Game }> {
  return match.game === game;
}

function tell(match: Match): string {
  if (isOf(match, 'ultimate')) return `${match.state.boards.join("").length} boards`;
  if (isOf(match, 'tempest')) return `${match.state.tiles.length} tiles`;
  // This compiles only while the type of `game` is open.
  return match.game === 'hex' ? 'a later game' : 'another game';
}

export async function play(baseUrl: string, game: string): Promise<string> {
  const player = await createClient<paths>({ baseUrl }).POST('/v1/players', { body: {} });
  if (player.error) throw new Error(player.error.detail);
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${player.data.token}` } });
  const before = await api.GET('/v1/me/sync');
  let { data: match } = await api.POST('/v1/matches', { body: { game, computer: 1 } });
  while (match && !match.result) {
    const path = { id: match.id };
    const answer =
      match.turn === match.you
        ? await api.POST('/v1/matches/{id}/moves', { params: { path }, body: { move: match.legal_moves[0], ply: match.ply } })
        : await api.GET('/v1/matches/{id}', { params: { path, query: { after: match.version } } });
    match = answer.data;
  }
  const query = { cursor: before.data?.next_cursor };
  const { data: news } = await api.GET('/v1/me/sync', { params: { query } });
  return news?.matches.map((ended) => `${ended.status}, ${tell(ended)}`).join() ?? 'nothing';
}

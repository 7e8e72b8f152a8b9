// A client on generated types, with no cast. It plays a match against the computer.
import createClient from 'openapi-fetch';

import type { components, paths } from './schema.js';

type Match = components['schemas']['Match'];

function tell(match: Match): string {
  if (match.game === 'ultimate') return `${match.state.boards.join("").length} boards`;
  if (match.game === 'tempest') return `${match.state.tiles.length} tiles`;
  return 'another game';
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

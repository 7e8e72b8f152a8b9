// All that the crowd does, by feature. An action has a `weight`, and an `act` that takes a Scene.
// One that is marked `alone` never overlaps with another.
import { BLOCKS } from './blocks.js';
import { CONTESTS } from './contests.js';
import { FOLLOWING } from './followers.js';
import { HOSTS } from './hosts.js';
import { LOOKING } from './looking.js';
import { MATCHES } from './matches.js';
import { ORGANISERS } from './organisers.js';
import { PLAY } from './play.js';
import { PLAYERS } from './players.js';
import { PROGRAMS } from './programs.js';
import { PUSH } from './push.js';
import { PUZZLES } from './puzzles.js';
import { ROSTERS } from './rosters.js';
import { SLIPS } from './slips.js';
import { STAGES } from './stages.js';
import { STRANGERS } from './strangers.js';
import { TERM } from './term.js';
import { TOURNAMENTS } from './tournaments.js';
import { WAITING } from './waiting.js';
import { WEBHOOKS } from './webhooks.js';

export const ACTIONS = {
  ...PLAYERS,
  ...BLOCKS,
  ...MATCHES,
  ...PLAY,
  ...WAITING,
  ...TOURNAMENTS,
  ...ORGANISERS,
  ...STAGES,
  ...ROSTERS,
  ...SLIPS,
  ...STRANGERS,
  ...TERM,
  ...CONTESTS,
  ...PROGRAMS,
  ...HOSTS,
  ...WEBHOOKS,
  ...PUSH,
  ...PUZZLES,
  ...FOLLOWING,
  ...LOOKING,
};

// All that the crowd does, by feature. An action has a `weight`, and an `act` that takes a Scene.
// One that is marked `alone` never overlaps with another.
import { ANNULMENTS } from './annulments.js';
import { BLOCKS } from './blocks.js';
import { CONTESTS } from './contests.js';
import { DEVICES } from './devices.js';
import { FOLLOWING } from './followers.js';
import { FOLLOWS } from './follows.js';
import { HOSTS } from './hosts.js';
import { LOOKING } from './looking.js';
import { MATCHES } from './matches.js';
import { MODERATORS } from './moderators.js';
import { ORGANISERS } from './organisers.js';
import { PLAY } from './play.js';
import { PLAYERS } from './players.js';
import { PROGRAMS } from './programs.js';
import { PUSH } from './push.js';
import { PUZZLES } from './puzzles.js';
import { REPORTS } from './reports.js';
import { ROSTERS } from './rosters.js';
import { SLIPS } from './slips.js';
import { STAGES } from './stages.js';
import { STRANGERS } from './strangers.js';
import { TERM } from './term.js';
import { TEXTS } from './texts.js';
import { TOURNAMENTS } from './tournaments.js';
import { WAITING } from './waiting.js';
import { WEBHOOKS } from './webhooks.js';

export const ACTIONS = {
  ...PLAYERS,
  ...DEVICES,
  ...BLOCKS,
  ...FOLLOWS,
  ...MODERATORS,
  ...REPORTS,
  ...TEXTS,
  ...ANNULMENTS,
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

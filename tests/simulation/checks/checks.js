// The groups of checks. Each may export any of these generators, which yield faults:
//
//   onAnswer(run, exchange)          an answer has come, and the model does not know of it yet
//   onRepeat(run, {first, again})    a request was sent twice with one Idempotency-Key
//   onNews(run, news)                the same for what a stream, a long poll or a webhook has brought
//   onAdvice(run, {match, player})   a player was given an analysis of the position of their own match
//   onRoster, onPreview, onGrades    an exchange again, with the `list` of true people that it sent
//   onCode(run, exchange)            the same, with the `code` of a slip that was typed
//   onStage(run, exchange)           the same, with the standings of the `sources` that it is drawn `from`
//   onTasks(run, exchange)           the same, with the `host` as it was before it asked
//   onReport, onNonsense             the same, for a host's sound report, and for what must be refused
//   onInvitation(run, exchange)      the same, for a match that was made with `wait_ms` while nothing else went on
//   onPuzzle(run, tried)             a puzzle's solution has been replayed and attempted, and another move
//   atRest(run, reading)             no request is under way, and the whole site has been read
import * as access from './access.js';
import * as acknowledged from './acknowledged.js';
import * as acts from './acts.js';
import * as advice from './advice.js';
import * as annulments from './annulments.js';
import * as consent from './consent.js';
import * as copies from './copies.js';
import * as devices from './devices.js';
import * as follows from './follows.js';
import * as grades from './grades.js';
import * as histories from './histories.js';
import * as hostedGames from './hosted_games.js';
import * as hosts from './hosts.js';
import * as invitations from './invitations.js';
import * as names from './names.js';
import * as news from './news.js';
import * as organisers from './organisers.js';
import * as outcomes from './outcomes.js';
import * as people from './people.js';
import * as powers from './powers.js';
import * as privacy from './privacy.js';
import * as programs from './programs.js';
import * as published from './published.js';
import * as push from './push.js';
import * as puzzles from './puzzles.js';
import * as queue from './queue.js';
import * as ratings from './ratings.js';
import * as reports from './reports.js';
import * as rounds from './rounds.js';
import * as slips from './slips.js';
import * as stages from './stages.js';
import * as standings from './standings.js';
import * as texts from './texts.js';

export const CHECKS = [
  access,
  acknowledged,
  acts,
  advice,
  annulments,
  consent,
  copies,
  devices,
  follows,
  grades,
  histories,
  hostedGames,
  hosts,
  invitations,
  names,
  news,
  organisers,
  outcomes,
  people,
  powers,
  privacy,
  programs,
  published,
  push,
  puzzles,
  queue,
  ratings,
  reports,
  rounds,
  slips,
  stages,
  standings,
  texts,
];

// Ways to wrong the site of hosted_scene.js, by the kind of fault that each must bring.
import { FACT, now } from '../model/facts.js';
import { callerOf, pretend } from './pretend.js';

const NEVER = '2999-01-01T00:00:00.000Z';

/** Those of x in the `game`, the newest first. */
function versionsOf({ contest, matches, game }) {
  const [player] = matches.get(game).player_ids.x;
  return contest.extras.programs.filter(({ player_id }) => player_id === player);
}

const sendAsStranger = (sent, { stranger }) => (sent.caller = callerOf(stranger));
const taskIn = ({ body }) => body.items[0];

/** Each is given the scene and a reading, in which `contest` is the event itself. */
export const WRONG_READINGS = {
  'more games are under way than `games_at_once`': ({ matches, lost }) =>
    (matches.get(lost).finished_at = NEVER),
  'a game waits while a place is free': ({ contest }) => (contest.waiting_for = 'place'),
  'the queue and its count disagree': ({ contest }) =>
    (contest.roundList[0].pairings[0].queue_position = 1),
  '`games_at_once` is not as acknowledged': ({ contest }) => contest.games_at_once++,

  'a program is lost': ({ contest }) => contest.extras.programs.pop(),
  'a version is listed wrongly': (site) => (versionsOf(site)[1].plays = true),
  'versions are out of order': ({ contest }) => contest.extras.programs.reverse(),
  'a verdict is not as acknowledged': (site) => (versionsOf(site)[0].status = 'waiting'),

  'a game is not hosted as its event is': ({ matches, game }) => (matches.get(game).rated = true),
  'a game has a program that was not ready': (site) =>
    (site.matches.get(site.game).programs.x = site.matches.get(site.game).programs.o),
  "a game lacks an entrant's latest ready program": (site) =>
    (site.matches.get(site.game).programs.x = versionsOf(site)[1].sha256),
  'a game does not wait for a trial'(site) {
    const [newer, older] = versionsOf(site);
    site.matches.get(site.game).programs.x = older.sha256;
    site.run.model.facts.claims.delete(FACT.verdict(newer.id));
    site.run.model.tournaments.get(site.contest.id).lastInRound[0] = now();
    newer.status = 'waiting';
  },
  'a failure is not as acknowledged': ({ matches, game }) =>
    (matches.get(game).result.reason = 'timeout'),
  'a failure is put down to the wrong side': ({ matches, game }) =>
    (matches.get(game).result.winner = 'o'),
  'an entrant with a program forfeits': ({ matches, game }) =>
    (matches.get(game).result.reason = 'forfeit'),
  "a move's time is not as acknowledged": ({ records, game }) => records.get(game).think_ms[0]++,
  'a game is taken from a host that is there': ({ run, lost }) =>
    run.model.facts.claims.delete(FACT.hostsTrouble(lost)),
  'a game is played again otherwise than it was': ({ run, game }) =>
    (run.model.hostedGames.get(game).opening = ['e5']),
};

/** Each names something that was heard, and is given a copy of it and the scene. */
export const WRONG_ANSWERS = {
  'a program, a file or a log leaks, by getProgram': ['getProgram', sendAsStranger],
  'a program, a file or a log leaks, by getProgramFile': ['getProgramFile', sendAsStranger],
  'a program, a file or a log leaks, by getMatchLog': ['getMatchLog', sendAsStranger],
  'getProgram turns away one who may see it': ['getProgram', (sent) => (sent.status = 404)],
  'a file is not as it was handed in': ['getProgramFile', (sent) => (sent.body += ' ')],
  'a log is not as it was reported': ['getMatchLog', (sent) => (sent.body = '')],
  "somebody hands in another's program": ['handInProgram', sendAsStranger],
  'a program is taken after handing in has closed': [
    'handInProgram',
    (_, { run, contest }) => pretend(run, FACT.closesAt(contest), null),
  ],

  'a stranger is told of the hosts': ['listHosts', sendAsStranger],
  'a host has a task of an event that it does not serve': [
    'onTasks',
    ({ host }, scene) => sendAsStranger(host, scene),
  ],
  'two hosts are given one game': ['onTasks', ({ host }) => (host.id = 'other')],
  'a host has more tasks than places': ['onTasks', ({ host }) => (host.jobs = 0)],
  'a host is given a game in a language that it lacks': [
    'onTasks',
    ({ host }) => (host.languages = []),
  ],
  'a task has another program than its match': [
    'onTasks',
    (sent) => (taskIn(sent).x = taskIn(sent).o),
  ],
  'a host loses its lease too soon': ['onTasks', (sent) => (sent.status = 404)],
  'a host goes on after it has left, or after a restore': [
    'onTasks',
    ({ host }, { run }) => pretend(run, FACT.dismissed(host.id)),
  ],
  'a sound report is refused': [
    'onReport',
    (sent) => Object.assign(sent, { status: 422, body: { detail: 'No.' } }),
  ],
  'reportGame takes nonsense': ['onReport', (sent) => (sent.hook = 'onNonsense')],
  'an entrant acts in a hosted game': [
    'getMatchLog',
    (sent) => Object.assign(sent, { id: 'resignMatch', body: { programs: {} } }),
  ],
};

// Ways to wrong the site of class_scene.js, by the kind of fault that each must bring.
import { FACT, now } from '../model/facts.js';
import { callerOf, pretend, refusal } from './pretend.js';

const rowOf = ({ standings }, { id }) => standings.find(({ player_id }) => player_id === id);
const accountOf = (accounts, player) => accounts.find(({ id }) => id === player.id);

function editGrades({ extras }, edit) {
  const [graded] = extras.graded;
  const { encoding } = graded.list.file;
  graded.body = Buffer.from(edit(Buffer.from(graded.body).toString(encoding)), encoding);
}

/** Each is given the scene and a reading, in which `swiss`, `final` and `ladder` are the events themselves. */
export const WRONG_READINGS = {
  'an account is there that nobody asked for': ({ players, first }) =>
    players.set('other', { ...players.get(first.id), id: 'other', scores: {} }),
  'a roster is not as acknowledged': ({ swiss }) => swiss.extras.roster.pop(),
  "the organisers' standings and the roster disagree": ({ swiss }) => swiss.extras.absent.pop(),
  "an organiser's list of rosters is wrong": ({ accounts, teacher, stranger }) =>
    (accountOf(accounts, stranger).rosters = accountOf(accounts, teacher).rosters),

  'the grades change the file': ({ swiss }) =>
    editGrades(swiss, (text) => text.replace('Secret', 'secret')),
  "somebody's grades are not theirs": ({ swiss, first }) => rowOf(swiss, first).rank++,
  'a good list gets no grades': ({ swiss }) =>
    Object.assign(swiss.extras.graded[0], { status: 422, body: { detail: 'No.' } }),
  'somebody who never took part has figures': ({ swiss }) => swiss.extras.absent[0].points++,
  "a swiss's standings disagree with its games": ({ swiss }) => swiss.standings[0].failures++,
  'the page of results and the standings disagree': ({ swiss }) => swiss.standings.reverse(),
  'the two formats of the rounds disagree': ({ swiss }) =>
    (swiss.extras.roundSheet = swiss.extras.roundSheet.replace('half_bye', 'bye')),

  'a co-organiser is not as acknowledged': ({ swiss }) => swiss.organiser_ids.pop(),
  "an organiser's list of events is wrong": ({ accounts, colleague }) =>
    accountOf(accounts, colleague).organised.pop(),
  'an app lacks a tournament': ({ accounts, colleague }) =>
    (accountOf(accounts, colleague).app = {
      matches: new Map(),
      tournaments: new Map(),
      before: new Set(),
    }),
  "an organiser's webhook misses the end of their event": ({ run, accounts, colleague, swiss }) => {
    run.model.webhooks.set('hook', {
      id: 'w',
      key: 'hook',
      owner: callerOf(colleague),
      madeAt: now(),
    });
    run.model.tournaments.get(swiss.id).endsAfter = Infinity;
    accountOf(accounts, colleague).webhooks.push({ id: 'w', enabled: true, waiting: 0 });
  },
  'a correction names somebody else as its author': ({ matches, game, teacher }) =>
    (matches.get(game).correction.by = teacher.name),
  'an event is cancelled while an organiser is left': ({ run, final }) => {
    run.model.facts.claims.delete(FACT.endsAt(final.id));
    final.status = 'cancelled';
  },
  'an open event waits for organisers who have all gone': ({ run, teacher }) =>
    pretend(run, FACT.suspended(teacher.id)),
  'a pause outlasts the organisers': ({ run, ladder, teacher }) => {
    ladder.paused = true;
    pretend(run, FACT.paused(ladder.id));
    pretend(run, FACT.removed(teacher.id));
  },

  'the seeds are not as acknowledged': ({ swiss }) => swiss.seeds.reverse(),
  'the seeds do not hold at the start': ({ swiss, first }) => (rowOf(swiss, first).seed = 0),
  'a half-point bye is not honoured': ({ swiss }) => swiss.roundList[0].half_byes.pop(),
  'somebody has a half-point bye that is not theirs': ({ swiss, first }) =>
    swiss.roundList[0].half_byes.push(first.name),
  "a ladder's end is not as acknowledged": ({ run, ladder }) =>
    pretend(run, FACT.endsAt(ladder.id), 'now'),
  'a ladder ends early': ({ run, ladder }) =>
    Object.assign(ladder, { status: 'finished', finished_at: run.world.time.dateIn(0) }),
  'a ladder outlasts its end': ({ run, ladder }) => (ladder.ends_at = run.world.time.dateIn(-1)),
  'a ladder pairs after its end': ({ run, ladder }) => {
    pretend(run, FACT.endsAt(ladder.id), 'now');
    run.model.tournaments.get(ladder.id).closedInRound = ladder.round;
    ladder.round += 2;
  },
};

/** The stranger gets the answer in an event of their own, for which the ladder will do. */
function sendAsStranger(exchange, { run, stranger, ladder }, values) {
  const event = run.model.tournaments.get(ladder);
  event.organiser = event.view.organiser_id = stranger.id;
  exchange.caller = callerOf(stranger);
  Object.assign(exchange.values, { id: ladder, ...values });
}

/** Each names something that was `heard`, and changes a copy of it. */
export const WRONG_ANSWERS = {
  'a list is misread': ['onRoster', ({ body }) => body.items.pop()],
  'a preview misreads a list': ['onPreview', ({ body }) => body.table.rows.pop()],
  'a row is graded as somebody else': [
    'onGrades',
    ({ body: { items } }) => (items[0].player_id = items[1].player_id),
  ],
  'a good list is refused': [
    'onRoster',
    (sent) => Object.assign(sent, refusal(422, 'invalid_field')),
  ],
  'an account stands for two people': [
    'onRoster',
    ({
      body: {
        items: [one, other],
      },
    }) => ([one.player_id, other.player_id] = [other.player_id, one.player_id]),
  ],
  'one person gets a second account': [
    'onRoster',
    ({ body }) => (body.items[0].player_id = 'other'),
  ],
  '`new_accounts` recognises somebody': ['onRoster', ({ values }) => (values.new_accounts = true)],
  "an id is taken with somebody else's label": [
    'onRoster',
    ({ list }) => (list.people[0].label = 'Other'),
  ],
  "somebody is recognised from another organiser's roster": ['onRoster', sendAsStranger],
  "another organiser's roster is taken": [
    'onRoster',
    (sent, scene) => sendAsStranger(sent, scene, { from: scene.swiss }),
  ],
  'somebody is entered across a block': [
    'onRoster',
    ({ body }, { run, teacher }) => {
      body.items[0].status = 'entered';
      pretend(run, FACT.blocks(body.items[0].player_id, teacher.id));
    },
  ],

  'a label or an id leaks, by getRoster': [
    'getRoster',
    (sent, { run, colleague, swiss }) => {
      sent.caller = callerOf(colleague);
      pretend(run, FACT.named(swiss, colleague.id), false);
    },
  ],
  'a label or an id leaks, by getStandings': [
    'getRoster',
    (sent, { swiss }) =>
      Object.assign(sent, { id: 'getStandings', values: { id: swiss, format: 'html' } }),
  ],
  'a token or a code is shown again, by getRoster': [
    'getRoster',
    ({ body }, { heard }) => (body.items[0].label = heard.createSlip.body.code),
  ],
  'a dry run gives a slip': ['sendRoster', ({ values }) => (values.dry_run = true)],
  'a pupil who has set a password is given a slip': [
    'createSlip',
    (_, { run, leaver }) => {
      pretend(run, FACT.password(leaver.id), 'a password');
      pretend(run, FACT.password(leaver.id), null);
    },
  ],
  'somebody gets a slip for a pupil who is not theirs': ['createSlip', sendAsStranger],
  'a slip is given across a block': [
    'createSlip',
    (_, { run, leaver, colleague }) => pretend(run, FACT.blocks(leaver.id, colleague.id)),
  ],
  'a slip is refused for no reason': [
    'createSlip',
    (sent) => Object.assign(sent, { ok: false, body: { rule: 'has_password' } }),
  ],
  'a slip is for somebody else': [
    'createSlip',
    ({ body }, { first }) => (body.player_id = first.id),
  ],
  'a token signs in as somebody else': ['getMe', ({ body }, { first }) => (body.id = first.id)],
  'a code signs in as somebody else': ['onCode', ({ body }, { first }) => (body.name = first.name)],
  'a code that has ended signs in': [
    'onCode',
    ({ code }, { run }) => pretend(run, FACT.ended(code)),
  ],
  'a code is lost': ['onCode', (sent) => Object.assign(sent, refusal(401, 'unauthorized'))],

  'somebody else acts as an organiser': [
    'correctMatch',
    (sent, { stranger }) => (sent.caller = callerOf(stranger)),
  ],
  'an organiser is turned away': [
    'correctMatch',
    (sent) => Object.assign(sent, refusal(403, 'not_the_organiser')),
  ],
  'a co-organiser changes who organises': [
    'updateTournament',
    (sent, { colleague }) => {
      sent.values.body = { organisers: [] };
      sent.caller = callerOf(colleague);
    },
  ],
  'a co-organiser is named across a block': [
    'updateTournament',
    (sent, { run, teacher, stranger }) => {
      sent.values.body = { organisers: [stranger.name] };
      sent.about = [stranger.id];
      pretend(run, FACT.blocks(stranger.id, teacher.id));
    },
  ],
  'a webhook tells of a tournament in which its owner has no part': [
    'onNews',
    (news, { stranger }) => (news.listener = callerOf(stranger)),
  ],

  '`from` enters others than the best': [
    'onStage',
    ({ body }, { leaver }) => body.seeds.unshift(leaver.name),
  ],
  "the best of another organiser's event are entered": [
    'onStage',
    (sent, { stranger }) => (sent.caller = callerOf(stranger)),
  ],
};

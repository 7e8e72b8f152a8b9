// Ways to wrong the site of moderation_scene.js, by the kind of fault that each must bring.
import { FACT } from '../model/facts.js';
import { findWords } from '../model/texts.js';
import { callerOf, pretend, refusal } from './pretend.js';

const noteOf = ({ run }, match) => run.model.facts.history(FACT.note(match))[0].value;
const actOf = ({ acts }, action) => acts.find((act) => act.action === action);
const accountOf = ({ accounts }, player) => accounts.find(({ id }) => id === player.id);
const pointsOf = ({ ratings, victim }) => ratings.find(({ id }) => id === victim.id).points;
const forget = ({ run }, fact) => run.model.facts.claims.delete(fact);

/** Each is given the scene and a reading, in which `cup` is the event itself. */
export const WRONG_READINGS = {
  'a moderator is not as acknowledged': ({ players, stranger }) =>
    (players.get(stranger.id).moderator = true),
  'a right to enrol is not as acknowledged': ({ players, victim }) =>
    (players.get(victim.id).may_enrol = true),
  "a suspension's reason is not as acknowledged": ({ players, cheat }) =>
    (players.get(cheat.id).suspension_reason = null),
  'a retired name is taken': ({ players, stranger, retiredName }) =>
    (players.get(stranger.id).name = retiredName.toUpperCase()),
  "a site's text is not as acknowledged": ({ site }) => (site.notice = 'Other'),
  'a hiding is not as acknowledged': ({ cup }) => (cup.hidden = false),

  'an act is not in the log, after recoverPlayer': (site) => (actOf(site, 'recover').by_id = null),
  'an act is not in the log, after eraseMatchText': (site) =>
    (actOf(site, 'erase_text').reason = null),
  'an act is not in the log, after annulPlayer': (site) =>
    site.acts.splice(site.acts.indexOf(actOf(site, 'annul_player')), 1),
  'the log has an act that nobody did: suspend': (site) =>
    site.acts.push({ ...actOf(site, 'suspend') }),
  'the log shows a former name': (site) => (actOf(site, 'rename').player = site.retiredName),

  'a report is lost': ({ reports, complaint }) => (reports.get(complaint).text = null),
  'a closing is not as acknowledged': ({ reports, complaint }) =>
    (reports.get(complaint).status = 'open'),
  'a report is there that nobody sent': ({ run, complaint }) => run.model.reports.delete(complaint),

  'a note is lost': ({ matches, fair }) => delete matches.get(fair).result.detail,
  'an erased note is still stored': (site) =>
    site.stored.add(...findWords(noteOf(site, site.erased))),
  'a note leaks, by push': (site) =>
    (site.run.model.pushes.at(-1).words = findWords(noteOf(site, site.declined))),

  'an annulment is lost': ({ matches, swept }) => (matches.get(swept).annulled = null),
  'a match is annulled that nobody asked for': ({ matches, fair, swept }) =>
    (matches.get(fair).annulled = matches.get(swept).annulled),
  "an annulment's note is not as it was given": ({ matches, swept }) =>
    (matches.get(swept).annulled.note = null),
  'a score disagrees with the games': ({ players, cheat }) =>
    (players.get(cheat.id).scores.ultimate.won = 2),
  '`final_winner` is wrong': ({ records, swept }) => (records.get(swept).final_winner = 'x'),
  'a refund and its annulment disagree': (site) => pointsOf(site).shift(),
  'a rating does not add up': (site) => (pointsOf(site).find(({ refund }) => refund).rating -= 5),

  'who may invite is not as acknowledged': (site) =>
    (accountOf(site, site.victim).me.invitations_from = 'anybody'),
  'following is not as acknowledged': (site) => accountOf(site, site.victim).follows.pop(),
  'an invitation stands against a setting': (site) =>
    forget(site, FACT.follows(site.victim.id, site.friend.id)),
  "a tournament's invitation stands against a setting": (site) =>
    accountOf(site, site.victim).invitations.push(site.cup),
};

const sendAs = (who) => (sent, scene) => (sent.caller = callerOf(scene[who]));
const aimAt = (who) => (sent, scene) => (sent.about = [scene[who].id]);

/** Each names something that was heard, and is given a copy of it and the scene. */
export const WRONG_ANSWERS = {
  'somebody else acts as a moderator': ['annulMatch', sendAs('victim')],
  'somebody else acts as the admin': ['updateSite', sendAs('moderator')],
  'a moderator acts on a moderator': ['annulPlayer', aimAt('colleague')],
  "an organiser replaces a moderator's title": ['updateTournament', sendAs('teacher')],
  'a moderator recovers a teacher': ['recoverPlayer', aimAt('teacher')],
  "a moderator lifts the admin's suspension": [
    'updatePlayer',
    ({ values }, { run, cheat }) => {
      values.body.suspended = false;
      pretend(run, FACT.suspendedByAdmin(cheat.id));
    },
  ],
  'a moderator is turned away': [
    'closeReport',
    (sent) => Object.assign(sent, refusal(403, 'forbidden')),
  ],
  "a player's standing is shown to somebody else": ['getPlayer', sendAs('victim')],
  'somebody who is suspended is not told why, or whom to ask': [
    'refusal',
    ({ body }) => (body.reason = null),
  ],
  'somebody who is suspended cannot leave': ['refusal', (sent) => (sent.id = 'exportMe')],
  "somebody takes a name that is the server's": ['updateMe', ({ body }) => (body.name = 'Admin')],

  'a note leaks, by getMatch': ['getMatch', sendAs('stranger')],
  'a note leaks, by a webhook': [
    'ending',
    (news, { stranger }) => (news.listener = callerOf(stranger)),
  ],
  'a note is kept from somebody who may read it': [
    'getMatch',
    ({ body }) => delete body.result.detail,
  ],
  'an erased note shows again, by getMatch': [
    'getMatch',
    ({ body }, scene) => (body.result.detail = noteOf(scene, scene.erased)),
  ],
  'a note outlasts its author, by getMatch': [
    'getMatch',
    ({ body }, scene) => (body.result.detail = noteOf(scene, scene.declined)),
  ],
  'the sender of an invitation leaves a note': ['abortMatch', sendAs('friend')],
  'a title leaks, by getTournament': ['getTournament', sendAs('stranger')],
  'an erased title shows again, by getTournament': [
    'getTournament',
    ({ body }, { oldTitle }) => (body.name = oldTitle),
  ],
  'a reason leaks, by listActs': ['listActs', sendAs('victim')],
  'a report leaks, by listReports': ['listReports', sendAs('colleague')],
  "a report's sender is shown, by getReport": ['getReport', sendAs('cheat')],
  "a report is not in a moderator's queue": ['listReports', ({ body }) => body.items.pop()],
  "somebody is given another's data": ['exportMe', sendAs('victim')],

  'createMatch invites somebody against their setting': ['createMatch', sendAs('stranger')],
  'an invitation that is welcome is refused': [
    'createMatch',
    (sent) => Object.assign(sent, refusal(403, 'forbidden', 'no_invitations')),
  ],
  "somebody ends another's token": ['deleteTokenById', sendAs('stranger')],
  'the list of tokens is wrong': ['listTokens', ({ body }) => body.items.pop()],
  'deleteMe needs no password': [
    'deleteMe',
    (_sent, { run, leaver }) => pretend(run, FACT.password(leaver.id), 'Other'),
  ],
  'deleteMe refuses the right password': [
    'deleteMe',
    (sent) => Object.assign(sent, refusal(403, 'forbidden')),
  ],
  'a recovery code that has ended works': [
    'recovery',
    ({ values }) => (values.body.recovery_code = 'Other'),
  ],
  'a recovery code is lost': [
    'recovery',
    (sent) => Object.assign(sent, refusal(401, 'unauthorized')),
  ],
};

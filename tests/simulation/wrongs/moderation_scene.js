// A real site on which moderators have done one of everything.
import { until } from '../../web/support/until.js';
import { ADMIN } from '../client.js';
import { annulMatch, annulWins } from '../crowd/annulments.js';
import { endDevice, makeRecoveryCode, useRecoveryCode } from '../crowd/devices.js';
import { setFollow, setInvitationsFrom } from '../crowd/follows.js';
import { abort, invite, sendJoin } from '../crowd/matches.js';
import { forceName, setSuspended, writeSiteTexts } from '../crowd/moderators.js';
import { leaveNote, playOn } from '../crowd/play.js';
import { addToken, recover, remove, setPassword } from '../crowd/players.js';
import { subscribe } from '../crowd/push.js';
import { closeReport, report } from '../crowd/reports.js';
import { eraseText, moderateTournament } from '../crowd/texts.js';
import { create, newName } from '../crowd/tournaments.js';
import { createWebhook } from '../crowd/webhooks.js';
import { FACT } from '../model/facts.js';
import { newWord } from '../model/texts.js';
import { callerOf, listen, plainScene, pretend } from './pretend.js';

const RATED = { game: 'ultimate', rated: true };

/** The loser resigns with a detail. Gives the match. */
async function playRated(scene, winner, loser) {
  const { id } = await invite(scene, winner, loser, RATED);
  const latest = () => scene.model.matches.get(id).view;
  await sendJoin(scene, loser, latest());
  while (latest().ply < 2) await playOn(scene, latest(), 1);
  const values = { id, body: { detail: newWord(scene) } };
  await leaveNote(scene, loser, 'resignMatch', values, [[FACT.resigned(id, loser.id), true]]);
  return latest();
}

/**
 * The `cheat` has beaten the `victim` in `erased`, whose detail is erased, and in `swept`. Both are
 * annulled, and the cheat is renamed and suspended. The victim has won `fair`, takes invitations only
 * from the `friend`, and has one `waiting`. The teacher's `cup` is retitled and hidden. The `leaver`
 * has gone, with the note that they left in `declined`.
 */
export async function setModerationScene(run) {
  const { client, model } = run;
  const heard = listen(run);
  const scene = plainScene(run);
  const [teacher, stranger, cheat, victim, friend, leaver, forgetful] = scene.players;
  const [moderator, colleague] = scene.players.filter(({ kind }) => kind === 'moderator');
  const by = callerOf(moderator);

  await createWebhook(scene, callerOf(victim));
  await subscribe(scene, victim);
  const [erased, swept] = [
    await playRated(scene, cheat, victim),
    await playRated(scene, cheat, victim),
  ];
  const fair = await playRated(scene, victim, friend);
  await until(() => heard.onNews?.body.id === fair.id && heard.onNews.body.result);
  heard.ending = heard.onNews;
  const declined = await invite(scene, friend, leaver, RATED);
  await abort(scene, leaver, declined);
  const settings = { name: newName(scene), game: 'ultimate', format: 'knockout' };
  const { body: cup } = await create(scene, teacher, {
    ...settings,
    clock: { per_move_ms: 60_000 },
  });

  await report(scene, victim, { player: colleague });
  const complaint = await report(scene, victim, { player: cheat });
  await client.read(by, 'listReports');
  await client.read(by, 'getReport', { id: complaint.id });
  await closeReport(scene, by, complaint);
  await writeSiteTexts(scene, ADMIN);
  await eraseText(scene, by, erased);
  await annulMatch(scene, by, erased);
  await annulWins(scene, by, cheat);
  await moderateTournament(scene, by, cup.id, { name: newName(scene), hidden: true });
  await client.read(callerOf(teacher), 'getTournament', { id: cup.id });
  await client.read(callerOf(victim), 'getMatch', { id: fair.id });
  await recover(scene, forgetful, by);
  const retiredName = cheat.name;
  await forceName(scene, by, cheat, 'Polite');
  await setSuspended(scene, by, cheat, true);
  heard.refusal = heard.getMe;
  await client.read(by, 'listActs');
  await client.read(by, 'getPlayer', { name: cheat.name });
  await client.read(callerOf(cheat), 'exportMe');

  await setInvitationsFrom(scene, victim, 'followed');
  await setFollow(scene, victim, friend, true);
  const waiting = await invite(scene, friend, victim, RATED);
  await addToken(scene, friend, 'full');
  await endDevice(scene, friend, friend);
  await setPassword(scene, friend);
  await makeRecoveryCode(scene, friend);
  await useRecoveryCode(scene, friend);
  heard.recovery = heard.createToken;
  // So that the answer that was heard is a right one now too.
  pretend(run, FACT.recoveryCode(friend.id), heard.recovery.values.body.recovery_code);
  await client.read(callerOf(victim), 'listTokens');
  await remove(scene, leaver);
  await until(() => model.pushes.length);

  const players = { teacher, stranger, cheat, victim, friend, leaver, moderator, colleague };
  const games = Object.entries({ erased, swept, fair, declined, waiting, cup, complaint });
  const ids = Object.fromEntries(games.map(([name, { id }]) => [name, id]));
  return { ...players, ...ids, retiredName, oldTitle: settings.name, heard: { ...heard } };
}

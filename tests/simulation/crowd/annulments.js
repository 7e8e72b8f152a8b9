// Moderators annul a match, or all of a player's rated wins.
import { FACT } from '../model/facts.js';
import { finalWinner, seatedIds } from '../model/shapes.js';
import { someReason } from './settings.js';

const isRatedWin = (match) => match.rating_change && finalWinner(match);

export function annulMatch(scene, caller, match) {
  const { id } = match;
  const body = someReason(scene, 'note');
  const options = { claims: [[FACT.annulled(id), body]], about: seatedIds(match) };
  return scene.ask(caller, 'annulMatch', { id, body }, options);
}

export function annulWins(scene, caller, player, since) {
  const body = { ...(since && { since }), ...someReason(scene, 'note') };
  const claims = [[FACT.winsAnnulled(player.id), { ...body, by: caller.player }]];
  return scene.ask(
    caller,
    'annulPlayer',
    { name: player.name, body },
    { claims, about: [player.id] },
  );
}

function annulSomeMatch(scene) {
  const suits = scene.random.chance(0.6) ? isRatedWin : ({ status }) => status === 'finished';
  return annulMatch(scene, scene.moderator(), scene.match(suits));
}

function annulSomeWins(scene) {
  const match = scene.match((one) => isRatedWin(one) && !one.annulled);
  const winners = match.result ? (match.player_ids[finalWinner(match)] ?? []) : [];
  const player = scene.target(({ id }) => winners.includes(id));
  return annulWins(scene, scene.moderator(), player, scene.random.chance(0.4) && match.finished_at);
}

export const ANNULMENTS = {
  annulMatch: { weight: 2, act: annulSomeMatch },
  annulWins: { weight: 2, act: annulSomeWins },
};

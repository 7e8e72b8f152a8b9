// Players who want nothing to do with another.
import { FACT } from '../model/facts.js';
import { invitedIds, seatedIds } from '../model/shapes.js';

function claimsOfBlock(player, other, blocks) {
  const ended = blocks ? [FACT.follows(player, other), FACT.follows(other, player)] : [];
  return [[FACT.blocks(player, other), blocks], ...ended.map((fact) => [fact, false])];
}

async function setBlock(scene, player, other, blocks) {
  const options = { claims: claimsOfBlock(player.id, other.id, blocks), about: [other.id] };
  await scene.ask(scene.as(player), blocks ? 'block' : 'unblock', { name: other.name }, options);
}

/** A block matters most between two who have something to do with each other. */
function blockAcquaintance(scene) {
  const match = scene.match(({ status }) => status === 'waiting' || scene.random.chance(0.1));
  const ids = [...seatedIds(match), ...invitedIds(match)];
  const player = scene.among(ids);
  return setBlock(scene, player, scene.among(ids.filter((id) => id !== player.id)), true);
}

function blockOrganiser(scene) {
  const { id, invited, entrants, organisers } = scene.tournament();
  const player = scene.player(({ name }) =>
    [...invited, ...entrants, ...organisers].includes(name),
  );
  return setBlock(scene, player, scene.among([scene.model.tournaments.get(id).organiser]), true);
}

function unblock(scene) {
  const pairs = scene.players.flatMap((player) => scene.players.map((other) => [player, other]));
  const blocked = pairs.filter(([player, other]) =>
    scene.facts.maybe(FACT.blocks(player.id, other.id)),
  );
  return setBlock(scene, ...scene.random.pick(blocked), false);
}

export const BLOCKS = {
  block: { weight: 2, act: (scene) => setBlock(scene, scene.player(), scene.target(), true) },
  blockAcquaintance: { weight: 2, act: blockAcquaintance },
  blockOrganiser: { weight: 1, act: blockOrganiser },
  unblock: { weight: 2, act: unblock },
};

// Co-organisers are named, replaced, and step down.
import { FACT } from '../model/facts.js';
import { creatorOf } from '../model/organisers.js';
import { isOver } from '../model/shapes.js';

/** Mostly other teachers. They are reserved, so that each name is still theirs when it arrives. */
export function chooseCoOrganisers(scene, creator) {
  const { random, facts } = scene;
  const suits = ({ id, kind }) =>
    id !== creator &&
    !facts.ever(FACT.removed(id)) &&
    random.chance(kind === 'organiser' ? 0.8 : 0.1);
  return scene.reserveSome(scene.players.filter(suits), random.between(1, 2));
}

export function nameCoOrganisers(scene, caller, id, named) {
  const claims = scene.players.map((one) => [FACT.named(id, one.id), named.includes(one)]);
  const body = { organisers: named.map(({ name }) => name) };
  const about = named.map((player) => player.id);
  return scene.ask(caller, 'updateTournament', { id, body }, { claims, about });
}

function replaceCoOrganisers(scene) {
  const { random, model } = scene;
  const { id } = scene.knownTournament((view) => !isOver(view) || random.chance(0.15));
  const named = random.chance(0.25) ? [] : chooseCoOrganisers(scene, creatorOf(model, id));
  return nameCoOrganisers(scene, scene.organiserOf(id), id, named);
}

function stepDown(scene) {
  const { id, organiser_ids: named } = scene.knownTournament((view) => view.organisers.length);
  const player = scene.among(named);
  const claims = [[FACT.named(id, player.id), false]];
  return scene.ask(scene.as(player), 'stepDownFromTournament', { id }, { claims });
}

export const ORGANISERS = {
  replaceCoOrganisers: { weight: 3, act: replaceCoOrganisers },
  stepDown: { weight: 1, act: stepDown },
};

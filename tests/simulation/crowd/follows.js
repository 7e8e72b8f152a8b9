// Players follow others, and choose who may invite them.
import { FACT } from '../model/facts.js';
import { invite } from './matches.js';

export function setFollow(scene, player, other, follows) {
  const options = { claims: [[FACT.follows(player.id, other.id), follows]], about: [other.id] };
  return scene.ask(
    scene.as(player),
    follows ? 'follow' : 'unfollow',
    { name: other.name },
    options,
  );
}

export function setInvitationsFrom(scene, player, setting) {
  const claims = [[FACT.invitationsFrom(player.id), setting]];
  const body = { invitations_from: setting };
  return scene.ask(scene.as(player), 'updateMe', { body }, { claims });
}

const isChoosy = ({ facts }, { id }) =>
  facts.possible(FACT.invitationsFrom(id)).some((setting) => setting !== 'anybody');

async function follow(scene) {
  const player = scene.player((one) => isChoosy(scene, one) || scene.random.chance(0.3));
  const other = scene.target();
  await setFollow(scene, player, other, true);
  if (scene.model.isAble(other)) await invite(scene, other, player);
}

function unfollow(scene) {
  const pairs = scene.players.flatMap((player) => scene.players.map((other) => [player, other]));
  const followed = pairs.filter(([one, other]) =>
    scene.facts.maybe(FACT.follows(one.id, other.id)),
  );
  return setFollow(scene, ...scene.random.pick(followed), false);
}

/** Those who take few invitations mostly open up again, or too few matches would be played. */
function chooseWhoInvites(scene) {
  const player = scene.player();
  const opens = isChoosy(scene, player) && scene.random.chance(0.6);
  const setting = opens
    ? 'anybody'
    : scene.random.pick(['followed', 'followed', 'nobody', 'class']);
  return setInvitationsFrom(scene, player, setting);
}

/** A classmate, a teacher or a stranger. */
function inviteSomebodyChoosy(scene) {
  const guest = scene.target((one) => isChoosy(scene, one));
  const kind = scene.random.pick(['pupil', 'organiser', 'person']);
  return invite(
    scene,
    scene.player((one) => one !== guest && one.kind === kind),
    guest,
  );
}

export const FOLLOWS = {
  follow: { weight: 2, act: follow },
  unfollow: { weight: 1, act: unfollow },
  chooseWhoInvites: { weight: 2, act: chooseWhoInvites },
  inviteSomebodyChoosy: { weight: 2, act: inviteSomebodyChoosy },
};

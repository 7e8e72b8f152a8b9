// Class lists. A label or an id that must stay private has the word "secret" and its pupil's number
// in it, so that checks/privacy.js can know it anywhere.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { takesEntrants } from './tournaments.js';

const MOST_PUPILS = 12;

function newClass({ run, random, plan, model }, organiser) {
  // Then the accounts are named after the labels, and only the ids are private.
  const hasPublicNames = plan.membersOnly || random.chance(0.25);
  const rows = Array.from({ length: random.between(2, 3) }, () => {
    const number = run.serial();
    run.followers.secrets.set(number, organiser);
    return { name: `Léa ${hasPublicNames ? 'Known' : 'Secret'}${number}x`, id: `secret${number}x` };
  });
  model.classes.push({ organiser, hasPublicNames, rows, pupils: [] });
  return model.classes.at(-1);
}

/** Signs a pupil in with the token on their slip. */
async function handOut(scene, list, tournament, { player: name, token, status }, span) {
  const { model, facts } = scene;
  const { ok, body } = await scene.ask({ name, token }, 'getMe');
  if (!ok) return facts.claim(FACT.lostAnswer(tournament), true, span);
  if (model.players.has(body.id))
    model.players.get(body.id).tokens.push({ text: token, scope: 'full' });
  else {
    model.addPlayer({ ...body, token }, 'pupil', span).teacher = list.organiser;
    list.pupils.push(body.id);
  }
  if (status === 'created') facts.claim(FACT.entered(tournament, body.id), true, span);
}

async function sendRoster(scene) {
  const { random, model, facts } = scene;
  const { id } = scene.tournament(takesEntrants);
  const { organiser } = model.tournaments.get(id);
  if (!organiser) return;
  const own = model.classes.filter((list) => list.organiser === organiser);
  const isFull = scene.players.filter(({ kind }) => kind === 'pupil').length >= MOST_PUPILS;
  const list =
    isFull || (own.length && random.chance(0.6)) ? random.pick(own) : newClass(scene, organiser);
  scene.reserve({ id: list.rows[0].id });
  const pupils = list.pupils.map((pupil) => scene.reserve(model.players.get(pupil)));

  // The file that came back from an earlier event names the accounts too.
  const withAccounts = pupils.length >= list.rows.length && random.chance(0.7);
  const rows = list.rows.map((row, place) => ({
    ...row,
    ...(withAccounts && { player: pupils[place].name }),
  }));
  const dryRun = random.chance(0.1);
  const values = { id, public_names: list.hasPublicNames, dry_run: dryRun, body: { rows } };
  const caller = random.chance(0.9) ? scene.as(model.players.get(organiser)) : ADMIN;
  const claims = dryRun ? [] : [[FACT.hasLabels(id), true]];
  const { ok, body, span } = await scene.ask(caller, 'sendRoster', values, {
    claims,
    about: list.pupils,
  });
  if (span.outcome === 'unknown') facts.claim(FACT.lostAnswer(id), true, span);
  if (!ok || dryRun) return;
  for (const item of body.items) {
    if (item.token) await handOut(scene, list, id, item, span);
    if (item.status !== 'entered') continue;
    const pupil = pupils.find(({ name }) => name === item.player);
    facts.claim(pupil ? FACT.entered(id, pupil.id) : FACT.lostAnswer(id), true, span);
  }
}

async function eraseRoster(scene) {
  const { id } = scene.tournament((view) => scene.facts.maybe(FACT.hasLabels(view.id)));
  await scene.ask(
    scene.organiserOf(id),
    'eraseRoster',
    { id },
    { claims: [[FACT.hasLabels(id), false]] },
  );
}

export const ROSTERS = {
  sendRoster: { weight: 4, act: sendRoster },
  eraseRoster: { weight: 1, act: eraseRoster },
};

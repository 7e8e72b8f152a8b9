// Those who are after another teacher's pupils, and know their list. The checks of single answers
// see to it that they get nothing.
import { ADMIN } from '../client.js';
import { creatorOf, mayRun } from '../model/organisers.js';
import { labelsIn } from '../model/rosters.js';
import { writeList } from './class_files.js';
import { nameCoOrganisers } from './organisers.js';
import { hasRoster, sendList, takeRoster } from './rosters.js';
import { askForSlip } from './slips.js';
import { holdNextStage } from './stages.js';
import { chooseSettings, create, enterByName, takesEntrants } from './tournaments.js';

/** They name the teacher as a co-organiser of an event of their own, and try every way from there. */
async function nameTeacherUnasked(scene) {
  const { model } = scene;
  const pupil = scene.target(({ kind }) => kind === 'pupil');
  const teacher = model.players.get(creatorOf(model, pupil.madeIn));
  const { id, organiser_id: creator } = scene.knownTournament(
    (view) => takesEntrants(view) && !mayRun(model, pupil.madeIn, view.organiser_id),
  );
  if (!teacher || teacher.id === creator) return;
  const stranger = model.players.get(creator);
  const caller = scene.as(stranger);
  await nameCoOrganisers(scene, caller, id, [teacher]);

  const school = model.schools.find(({ people }) =>
    people.some((one) => one.number === pupil.person),
  );
  await sendList(scene, caller, id, writeList(scene, school, school.people, { event: id }), {
    dry_run: true,
  });
  await takeRoster(scene, caller, id, pupil.madeIn);
  await enterByName(scene, caller, id, pupil);
  await scene.ask(caller, 'listMyRosters');
  await askForSlip(scene, caller, id, pupil);
  await holdNextStage(scene, stranger, [pupil.madeIn]);
}

/** A co-organiser takes the class into an event of their own, and is then taken off the list. */
async function outstayWelcome(scene) {
  const { model } = scene;
  const source = scene.knownTournament(
    (view) => view.organisers.length && hasRoster(scene, view.id),
  );
  const helper = scene.among(source.organiser_ids);
  const { ok, body } = await create(scene, helper, chooseSettings(scene));
  if (!ok) return;
  await takeRoster(scene, scene.as(helper), body.id, source.id);
  await nameCoOrganisers(scene, ADMIN, source.id, []);
  const pupil = scene.target((one) => labelsIn(model, [source.id], [one]).length);
  await scene.ask(scene.as(helper), 'getRoster', { id: source.id });
  for (const { id } of [source, body]) await askForSlip(scene, scene.as(helper), id, pupil);
}

export const STRANGERS = {
  outstayWelcome: { weight: 1, alone: true, act: outstayWelcome },
  nameTeacherUnasked: { weight: 1, alone: true, act: nameTeacherUnasked },
};

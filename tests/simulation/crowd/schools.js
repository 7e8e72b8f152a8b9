// The true people behind the class lists, whom the site must tell apart and know again.
//
// A label or an id that must stay private has a number in it that nothing else has, so that
// checks/privacy.js can know it anywhere: a word like "Secret12x", or digits like 009753000012.

const FIRST_NAMES = ['Léa', 'Zoë', 'Anaïs', 'Noé', 'Ada'];

const ID_STYLES = {
  digits: (number) => `009753${String(number).padStart(6, '0')}`,
  text: (number) => `secret${number}x`,
  email: (number) => `secret${number}x@school.example`,
  none: () => null,
};

/** The numbers of the private labels and ids in a text. */
export const findSecrets = (text) =>
  [...text.matchAll(/secret(\d+)x|\b0*9753(\d{6})\b/gi)].map(([, word, digits]) =>
    Number(word ?? digits),
  );

function giveName({ run, random, model }, school, person) {
  const number = run.serial();
  person.first = random.pick(FIRST_NAMES.filter((name) => name !== person.first));
  person.last = `${school.hasPublicNames ? 'Known' : 'Secret'}${number}x`;
  model.secrets.set(number, [person.number]);
}

function admit(scene, school) {
  const number = scene.run.serial();
  const person = { number, id: ID_STYLES[school.idStyle](number), mayLackId: !school.alwaysHasIds };
  scene.model.secrets.set(number, [number]);
  giveName(scene, school, person);
  school.people.push(person);
  return person;
}

export function foundSchool(scene, teacher, idStyle = scene.random.pick(Object.keys(ID_STYLES))) {
  const { random, plan, model } = scene;
  const school = {
    teacher,
    idStyle,
    // Namesakes and changes of name can be followed only where every list has the ids.
    alwaysHasIds: idStyle !== 'none' && random.chance(0.7),
    // Then the accounts are named after the labels, and only the ids are private.
    hasPublicNames: plan.membersOnly || random.chance(0.25),
    people: [],
  };
  for (let left = random.between(2, 3); left > 0; left--) admit(scene, school);
  model.schools.push(school);
  return school;
}

export function admitLatePupil(scene, school) {
  const { random, model } = scene;
  const { first, last } = random.pick(school.people);
  const person = admit(scene, school);
  if (!school.alwaysHasIds || random.chance(0.4)) return;
  Object.assign(person, { first, last });
  for (const secret of findSecrets(last)) model.secrets.get(secret).push(person.number);
}

export function changeSomeName(scene, school) {
  if (school.alwaysHasIds) giveName(scene, school, scene.random.pick(school.people));
}

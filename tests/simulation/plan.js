// What a seed decides before its run: the site's settings, and what the crowd favours.
import { ACTIONS } from './crowd/actions.js';
import { FORMATS } from './crowd/tournaments.js';
import { Random } from './random.js';
import { MISHAPS } from './world/mishaps.js';

const FAVOUR = 3;

function weigh(table, favourites) {
  const entries = Object.entries(table);
  return Object.fromEntries(
    entries.map(([name, { weight }]) => [
      name,
      favourites.includes(name) ? weight * FAVOUR : weight,
    ]),
  );
}

export function makePlan(seed) {
  const random = new Random(seed).branch('plan');
  const site = {
    database: seed % 2 ? 'sqlite' : 'postgresql',
    membersOnly: random.chance(0.25),
    rateLimit: random.chance(0.85),
    webhooks: random.chance(0.9),
    push: random.branch('push').chance(0.9),
  };
  // How likely a match or a tournament is to be so.
  const odds = {
    rated: random.pick([0.3, 0.6, 0.9]),
    clock: random.pick([0.1, 0.5, 0.9]),
    teams: random.pick([0.05, 0.15, 0.5]),
    ultimate: random.pick([0.1, 0.3, 0.7]),
  };
  const format = random.pick(FORMATS);
  const favourites = [
    ...random.several(Object.keys(ACTIONS), 5),
    random.pick(Object.keys(MISHAPS)),
  ];
  return {
    seed,
    ...site,
    odds,
    favourites: [...favourites, format],
    formats: Object.fromEntries(FORMATS.map((name) => [name, name === format ? 2 : 1])),
    hostedFormats: Object.fromEntries(FORMATS.map((name) => [name, 1])),
    restores: { 'by the command': 1, 'by hand': 1 },
    actions: weigh(ACTIONS, favourites),
    mishaps: weigh(MISHAPS, favourites),
  };
}

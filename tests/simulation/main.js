// `./run simulate [SEED] [SECONDS] [--keep-going]`, as docs/testing.md describes it.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';

import { describePlan } from './report.js';
import { Run } from './run.js';

const USAGE = 'usage: ./run simulate [SEED | fresh] [SECONDS] [--keep-going]';
const FRESH_SECONDS = 60;

function readArguments() {
  const options = { 'keep-going': { type: 'boolean' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true, strict: false });
  const { 'keep-going': keepGoing, ...unknown } = values;
  const [seed = 'fresh', seconds, ...extra] = positionals;
  const isRight = /^(fresh|\d{1,15})$/.test(seed) && /^\d+$/.test(seconds ?? '0');
  if (!isRight || extra.length || Object.keys(unknown).length) {
    console.error(USAGE);
    process.exit(2);
  }
  return { seed, seconds, keepGoing };
}

const { seed, seconds, keepGoing } = readArguments();
const endsAt = performance.now() + (seconds ?? FRESH_SECONDS) * 1000;
const hasTime = () => performance.now() < endsAt;
/** Each kind of fault, with the seed that met it first. */
const known = new Map();
let runs = 0;

async function simulate(number, wantsMore) {
  const began = performance.now();
  const run = new Run(number, { keepGoing, known });
  console.log(describePlan(run.plan));
  await run.play(wantsMore);
  const took = ((performance.now() - began) / 1000).toFixed(1);
  const { players, matches, tournaments } = run.model;
  const size = `${players.size} players, ${matches.size} matches, ${tournaments.size} tournaments`;
  console.log(`  ${run.log.step} steps in ${took} s: ${size}`);
  for (const [kind, report] of run.faults) {
    console.log(`\n${report}\n`);
    known.set(kind, number);
  }
  runs++;
}

// Leaving by `exit` ends the servers too.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

if (seed !== 'fresh') await simulate(Number(seed), seconds && hasTime);
else {
  do await simulate(randomInt(1e9));
  while (hasTime() && (keepGoing || !known.size));
}

console.log(`seeds: ${runs}; kinds of fault: ${known.size}`);
for (const [kind, number] of known) console.log(`  ${kind} (seed ${number})`);
process.exitCode = known.size ? 1 : 0;

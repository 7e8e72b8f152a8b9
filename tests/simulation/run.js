// One seed's run. This is the place to begin reading.
//
// A run is a row of steps. In each, a few of the crowd act at once (crowd/), and now and then a mishap
// befalls the site (world/). What the site acknowledges goes into a model (model/). Each answer is held
// against that model as it comes, and at quiet points a reading of the whole site is (checks/). At the
// end, time is made to pass until everything is over, and the site is read once more.
import { setTimeout as sleep } from 'node:timers/promises';

import { startPushService } from '../web/features/push/service.js';
import { CHECKS } from './checks/checks.js';
import { fault } from './checks/fault.js';
import { inspect } from './checks/inspection.js';
import { Client } from './client.js';
import { ACTIONS } from './crowd/actions.js';
import { driveToTheEnd, playLastGames } from './crowd/ending.js';
import { Followers } from './crowd/followers.js';
import { gather } from './crowd/players.js';
import { Scene } from './crowd/scene.js';
import { receiveFor } from './crowd/webhooks.js';
import { Model } from './model/model.js';
import { Texts } from './model/texts.js';
import { makePlan } from './plan.js';
import { NoChoice, Random } from './random.js';
import { Log, Tally, describeFault } from './report.js';
import { MISHAPS, restore } from './world/mishaps.js';
import { startReceiver } from './world/receiver.js';
import { World } from './world/world.js';

export const STEPS = 400;
const STEPS_PER_MISHAP = 22;
const STEPS_PER_INSPECTION = 80;

export class Run {
  model = new Model();
  log = new Log();
  tally = new Tally();
  texts = new Texts();
  followers = new Followers();
  /** The report of each kind of fault, as it was first met. */
  faults = new Map();
  backup = null;
  hasRestored = false;
  #random;
  #keepGoing;
  #hasGivenUp = false;
  #serial = 0;

  /** With `keepGoing`, a fault does not end the run. The kinds in `known` are passed over. */
  constructor(seed, { keepGoing = false, known = new Set() } = {}) {
    this.plan = makePlan(seed);
    this.known = known;
    this.#keepGoing = keepGoing;
    this.#random = new Random(seed);
    this.client = new Client(this, this.#random.branch('balancer'));
    this.decks = Object.fromEntries(
      ['actions', 'mishaps', 'formats', 'hostedFormats', 'restores'].map((name) => [
        name,
        this.#random.branch(name).deal(this.plan[name]),
      ]),
    );
  }

  /** A number for a name or a key. None comes twice, even after a restore. */
  serial() {
    return ++this.#serial;
  }

  isNew({ kind }) {
    return !this.faults.has(kind) && !this.known.has(kind);
  }

  fail(found) {
    if (this.isNew(found)) this.faults.set(found.kind, describeFault(this, found));
  }

  /** After a crash of a server, or of the simulation. */
  giveUp(error) {
    this.#hasGivenUp = true;
    const kind = `the run cannot go on: ${error.message.split(/[\n{]/)[0]}`;
    this.fail(fault(kind, error.stack));
  }

  /** Hands an answer (`onAnswer`) or something that was pushed (`onNews`) to each check that wants it. */
  check(hook, value) {
    for (const group of CHECKS)
      for (const found of group[hook]?.(this, value) ?? []) this.fail(found);
  }

  get #goesOn() {
    return !this.#hasGivenUp && (this.#keepGoing || !this.faults.size);
  }

  /** Opens the site, does the `work`, and leaves nothing behind. */
  async withSite(work) {
    this.world = await World.create(this.plan);
    this.receiver = await startReceiver(receiveFor(this, this.#random.branch('receiver')));
    // The site's date may jump while a message is on its way.
    this.pushService = await startPushService({ checksDate: false });
    try {
      await this.world.start();
      await gather(new Scene(this, this.#random.branch('gathering')));
      await work();
    } catch (error) {
      this.giveUp(error);
    }
    await this.client.hangUp();
    await this.world.close().catch((error) => this.giveUp(error));
    this.receiver.close();
    this.pushService.close();
    return this;
  }

  /** The whole run. It takes steps for as long as `wantsMore(step)`. */
  play(wantsMore = (step) => step < STEPS) {
    return this.withSite(async () => {
      await this.takeSteps(wantsMore);
      if (this.#goesOn && this.log.step % STEPS_PER_INSPECTION) await inspect(this);
      if (this.#goesOn) await playLastGames(this, this.#random.branch('last games'));
      if (this.#goesOn) await driveToTheEnd(this);
      if (this.#goesOn) await inspect(this, { isLast: true });
    });
  }

  async takeSteps(wantsMore) {
    while (this.#goesOn && wantsMore(this.log.step)) {
      const step = ++this.log.step;
      const random = this.#random.branch(step);
      const mishap = step % STEPS_PER_MISHAP ? null : MISHAPS[this.decks.mishaps.next().value];
      await this.#takeStep(random, mishap);
      if (step === this.backup?.restoreAt) await restore(this, random.branch('restore'));
      if (step % STEPS_PER_INSPECTION === 0) await inspect(this);
    }
  }

  async perform(action, random, reserved) {
    try {
      await action.act(new Scene(this, random, reserved));
    } catch (error) {
      if (!(error instanceof NoChoice)) this.giveUp(error);
    }
  }

  async #takeStep(random, mishap) {
    const count = mishap?.amidRequests ? 6 : random.pick([1, 1, 2, 3, 5]);
    const actions = Array.from({ length: count }, () => ACTIONS[this.decks.actions.next().value]);
    const reserved = new Set();
    const perform = (action) => this.perform(action, random.branch(random.fraction()), reserved);
    const befall = () => mishap.happen(this, random.branch('mishap'));

    const underWay = actions.filter(({ alone }) => !alone).map(perform);
    if (mishap?.amidRequests) underWay.push(sleep(random.between(0, 8)).then(befall));
    await Promise.all(underWay);
    for (const action of actions.filter(({ alone }) => alone)) {
      reserved.clear();
      await perform(action);
    }
    if (mishap && !mishap.amidRequests) await befall();
  }
}

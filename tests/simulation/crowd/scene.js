// What an action has to hand: its own choices, and ways to pick who acts and on what. Each way mostly
// picks what makes sense, and now and then anything at all, so that refusals are tried too.
import { ADMIN, NOBODY } from '../client.js';
import { FACT } from '../model/facts.js';
import { mayRun } from '../model/organisers.js';
import { NoChoice } from '../random.js';

const ODDS_OF_NONSENSE = 0.06;

export class Scene {
  #reserved;

  constructor(run, random, reserved = new Set()) {
    const { model, plan, world, client } = run;
    Object.assign(this, { run, random, model, plan, facts: model.facts, time: world.time });
    this.ask = client.ask.bind(client);
    this.#reserved = reserved;
  }

  #mostly(choices, suits) {
    return this.random.pick(this.random.chance(ODDS_OF_NONSENSE) ? choices : choices.filter(suits));
  }

  get players() {
    return [...this.model.players.values()];
  }

  /** One who is able to act. */
  player(suits = () => true) {
    return this.#mostly(this.players, (player) => this.model.isAble(player) && suits(player));
  }

  /** One to act upon, who may be suspended or signed out. */
  target(suits = () => true) {
    return this.#mostly(
      this.players,
      (player) => !this.facts.surely(FACT.removed(player.id)) && suits(player),
    );
  }

  /** One of these ids. */
  among(ids) {
    return this.player(({ id }) => ids.includes(id));
  }

  /** The latest view of a match. */
  match(suits = () => true) {
    return this.#mostly(
      [...this.model.matches.values()].map(({ view }) => view),
      suits,
    );
  }

  tournament(suits = () => true) {
    return this.#mostly(
      [...this.model.tournaments.values()].map(({ view }) => view),
      suits,
    );
  }

  /** The player as a caller, with one of their tokens. */
  as(player, scope = 'full') {
    const live = this.model.liveTokens(player, scope);
    const all = player.tokens.filter((token) => token.scope === scope);
    const { text } = live.length
      ? this.#mostly(all, (token) => live.includes(token))
      : this.random.pick(all);
    return { name: player.name, player: player.id, token: text };
  }

  /** Any caller who may read. */
  reader() {
    if (this.random.chance(this.plan.membersOnly ? ODDS_OF_NONSENSE : 0.4)) return NOBODY;
    return this.as(this.player());
  }

  /** One whose creation we heard of, so that we know who runs it. */
  knownTournament(suits) {
    const view = this.tournament(suits);
    if (!this.model.tournaments.get(view.id).organiser) throw new NoChoice();
    return view;
  }

  /** A caller who may run that tournament, or now and then one who once could. */
  organiserOf(id) {
    const { model, random, facts } = this;
    if (random.chance(ODDS_OF_NONSENSE)) return this.as(this.target());
    const able = this.players.filter((player) => model.isAble(player));
    const present = able.filter((player) => mayRun(model, id, player.id));
    const former = able.filter(
      (one) => !present.includes(one) && facts.ever(FACT.named(id, one.id)),
    );
    if (former.length && random.chance(0.15)) return this.as(random.pick(former));
    return present.length && random.chance(0.85) ? this.as(random.pick(present)) : ADMIN;
  }

  /** A caller for the moderators' routes. Some are no moderators: most of those once were. */
  moderator() {
    const { model, random, facts } = this;
    const present = this.players.filter(
      (player) => model.isAble(player) && facts.maybe(FACT.moderator(player.id)),
    );
    const isTempted = (player) =>
      !present.includes(player) && (facts.ever(FACT.moderator(player.id)) || random.chance(0.1));
    const tempted = random.chance(0.15) ? this.players.filter(isTempted) : [];
    if (tempted.length) return this.as(random.pick(tempted));
    return present.length && random.chance(0.75) ? this.as(random.pick(present)) : ADMIN;
  }

  /** A caller for what only the admin may do. */
  admin() {
    return this.random.chance(0.2) ? this.moderator() : ADMIN;
  }

  /**
   * Keeps the step's other actions off this player's tokens and name. Otherwise we could not tell
   * whether a token was made before or after the change that ends all of them.
   */
  reserve(player) {
    if (this.#reserved.has(player.id)) throw new NoChoice();
    this.#reserved.add(player.id);
    return player;
  }

  /** Keeps the step's other actions off all rosters, so that we know what a list finds in them. */
  reserveRosters() {
    this.reserve({ id: 'the rosters' });
  }

  /** Up to so many of these players, whose names no other action of this step changes. */
  reserveSome(players, count) {
    const free = players.filter(({ id }) => !this.#reserved.has(id));
    return this.random.several(free, count).map((player) => this.reserve(player));
  }

  /** Sends a request that makes something, and claims that. Now and then it sends it twice. */
  async create(caller, id, values, options) {
    const keyed = this.random.chance(0.6) && caller.player;
    const request = keyed ? { ...values, 'Idempotency-Key': `key-${this.run.serial()}` } : values;
    const first = await this.ask(caller, id, request, options);
    if (first.ok) this.facts.claim(FACT.made(first.body.id), true, first.span);
    if (first.span.outcome === 'unknown')
      this.facts.claim(FACT.lostAnswer(caller.player), true, first.span);
    if (keyed && first.status === 201 && this.random.chance(0.2)) {
      const again = await this.ask(caller, id, request, { showsThePast: true });
      this.run.check('onRepeat', { first, again });
    }
    return first;
  }
}

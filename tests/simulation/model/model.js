// All that the site has acknowledged or shown. It is plain data, so that it can go back with a backup.
import { isAdmin } from '../world/world.js';
import { FACT, Facts, now } from './facts.js';
import { findMatches, findTournaments, invitedIds, isOver, seatedIds } from './shapes.js';

export class Model {
  facts = new Facts();
  /** By id: `name`, `kind`, and `tokens`, each with its `text`, `scope` and `parent`. */
  players = new Map();
  /** By id: the newest `view`, all whom any has `named`, and what is known of the time of each version. */
  matches = new Map();
  /** By the id of a match whose making we heard of: its `creator`, `listed` and `host_confirms`. */
  terms = new Map();
  /**
   * By id: the last `view`, and when each round was `announced` for. If we heard of its creation, also
   * its `settings`, and the ids of its `organiser` and of the co-organisers who were `firstNamed`.
   */
  tournaments = new Map();
  /** By the last part of their URL. */
  webhooks = new Map();
  /** Each push message: its `endpoint`, `type`, `url`, `ply` and `words`, and when it came (`cameAt`). */
  pushes = [];
  /** As crowd/schools.js makes them. */
  schools = [];
  /** By the number in a private label or id: the numbers of the people whose it is. */
  secrets = new Map();
  /** By id: each version's `tournament`, `player` and `sha256`, and the `span` of its request. */
  programs = new Map();
  /** As model/programs.js makes them. */
  marks = new Map();
  /** By id: those that may still be there, each with its `caller`, its settings and its last `tasks`. */
  hosts = new Map();
  /** By match's id: its `host`, the span in which it was `made`, and what the host has played. */
  hostedGames = new Map();
  /** By id: each report as its sender was first shown it. */
  reports = new Map();
  /** What the log of moderation must or may have, as model/acts.js makes them. */
  acts = [];
  /** From `morpion restore` until the next quiet point. The server finishes its removals as it starts. */
  mayBeRemoving = false;
  /** When the last list of all matches was asked for. A listed match that it lacked is newer. */
  listedAt = 0;

  save() {
    return structuredClone({ ...this, facts: this.facts.claims });
  }

  load(saved) {
    const { facts, ...rest } = structuredClone(saved);
    Object.assign(this, rest);
    this.facts.claims = facts;
  }

  addPlayer({ id, name, token }, kind, span) {
    // A list names an account after its pupil, so it may reuse the name of one that was removed.
    for (const other of this.players.values())
      if (other.name === name) other.name = `formerly ${other.id}`;
    const player = { id, name, kind, tokens: token ? [{ text: token, scope: 'full' }] : [] };
    this.players.set(id, player);
    this.facts.claim(FACT.name(id), name, span);
    this.facts.claim(FACT.invitationsFrom(id), kind === 'pupil' ? 'class' : 'anybody', span);
    return player;
  }

  liveTokens(player, scope = 'full') {
    return player.tokens.filter(
      (token) => token.scope === scope && !this.facts.maybe(FACT.ended(token.text)),
    );
  }

  /** Whether nothing that we know of would make the server turn them away. */
  isAble(player) {
    const { facts } = this;
    if (facts.maybe(FACT.suspended(player.id)) || facts.maybe(FACT.removed(player.id)))
      return false;
    return this.liveTokens(player).length > 0;
  }

  /** Whether the caller may have been the admin or a moderator at some moment of the span. */
  mayModerate(caller, span) {
    return isAdmin(caller) || this.facts.maybe(FACT.moderator(caller.player), span);
  }

  surelyModerates(caller, span) {
    return isAdmin(caller) || this.isSurelyModerator(caller.player, span);
  }

  isSurelyModerator(id, span) {
    return this.facts.surely(FACT.moderator(id), span) && !this.facts.maybe(FACT.removed(id), span);
  }

  /** Why the holder of a token was surely shut out throughout the span, or else null. */
  whyShutOut({ player, token }, span) {
    if (this.facts.surely(FACT.removed(player), span)) return 'removed';
    if (this.facts.surely(FACT.ended(token), span)) return 'signed out';
    return this.facts.surely(FACT.suspended(player), span) ? 'suspended' : null;
  }

  /** Why a player surely cannot act at all just now, or else null. */
  whyGone(id) {
    const why = ['removed', 'suspended'].find((word) => this.facts.surely(FACT[word](id)));
    if (why) return why;
    // A class list gives its pupils tokens that may never be handed out.
    const { kind, tokens } = this.players.get(id) ?? {};
    if (!tokens || kind === 'pupil' || this.facts.ever(FACT.lostAnswer(id))) return null;
    return tokens.every(({ text }) => this.facts.surely(FACT.ended(text))) ? 'signed out' : null;
  }

  /** Takes in what a body shows. `asked` is given if it shows the site as of that request or later. */
  learn(body, asked) {
    for (const view of findMatches(body)) this.#learnMatch(view, asked);
    for (const view of findTournaments(body)) this.#learnTournament(view, asked);
  }

  #learnMatch(view, asked) {
    if (!this.matches.has(view.id)) {
      const { listedAt = 0 } = this.tournaments.get(view.tournament) ?? {};
      const madeAfter = view.listed ? Math.max(this.listedAt, listedAt) : 0;
      const times = { madeAfter, firstHeard: new Map(), lastCurrent: new Map() };
      this.matches.set(view.id, { view, named: new Set(), ...times });
    }
    const match = this.matches.get(view.id);
    for (const id of [...seatedIds(view), ...invitedIds(view)]) match.named.add(id);
    if (!match.firstHeard.has(view.version)) match.firstHeard.set(view.version, now());
    if (asked && asked.sent > (match.lastCurrent.get(view.version) ?? 0))
      match.lastCurrent.set(view.version, asked.sent);
    if (asked && !isOver(view)) match.endsAfter = asked.sent;
    if (isOver(view)) match.endsBefore ??= now();
    if (view.version < match.view.version) return;
    match.view = view;
    match.viewSteadyMs = asked?.steadyMs;
  }

  #learnTournament(view, asked) {
    if (!this.tournaments.has(view.id))
      this.tournaments.set(view.id, { announced: new Map(), lastInRound: [] });
    const tournament = this.tournaments.get(view.id);
    tournament.view = view;
    if (asked && !isOver(view)) tournament.endsAfter = asked.sent;
    if (asked && view.status === 'open') tournament.startsAfter = asked.sent;
    if (asked) tournament.lastInRound[view.round] = asked.sent;
    if (view.next_round_at) tournament.announced.set(view.round + 1, view.next_round_at);
  }

  /** A time at which this version of a match surely did not exist yet. */
  matchIsNewerThan({ id, version, listed }) {
    const { madeAfter = listed ? this.listedAt : 0, lastCurrent = [] } = this.matches.get(id) ?? {};
    const earlier = [...lastCurrent].filter(([other]) => other < version);
    return Math.max(madeAfter, ...earlier.map(([, time]) => time));
  }

  /** A span in which the match was surely made. */
  whenMade(id) {
    const { madeAfter, firstHeard } = this.matches.get(id);
    const heard = { sent: madeAfter, answered: Math.min(...firstHeard.values()) };
    return this.hostedGames.get(id)?.made ?? heard;
  }

  /** A time at which that round had surely not been paired yet. */
  roundIsNewerThan(id, round) {
    return Math.max(0, ...this.tournaments.get(id).lastInRound.slice(0, round).filter(Boolean));
  }

  /** A time at which it surely did not have this name yet. No name is given to it twice. */
  tournamentIsNewerThan({ id, name }) {
    return this.facts.history(FACT.name(id)).find(({ value }) => value === name)?.span.sent ?? 0;
  }
}

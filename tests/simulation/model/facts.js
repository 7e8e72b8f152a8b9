// What requests have claimed, and so what may be true at a given time.
//
// Requests overlap, and some lose their answers, so a fact such as "Ada blocks Bob" does not always
// have one known value. It has a list of claims instead. Each has the span of its request, from when
// that was `sent` to when it was `answered`, and the request's `outcome`:
//
//   done              it took effect at some moment of its span
//   refused           it never did
//   pending, unknown  it may have
//
// A claim stops being possible only once a later one is done. Before any claim, a fact is undefined.

/** The names of the facts. Players, matches and tournaments are given by id. */
export const FACT = {
  name: (id) => `the name of ${id}`,
  suspended: (player) => `${player} is suspended`,
  removed: (player) => `${player} is removed`,
  mayEnrol: (player) => `${player} may enrol others`,
  password: (player) => `the password of ${player}`,
  ended: (token) => `the token ${token} has ended`,
  blocks: (player, other) => `${player} blocks ${other}`,
  takesBots: (player) => `${player} has sought a match with bots too`,
  deleted: (webhook) => `the webhook ${webhook} is deleted`,
  holder: (endpoint) => `the caller who has subscribed ${endpoint}`,
  phone: (token) => `the endpoint that ${token} has subscribed`,

  recoveryCode: (player) => `the recovery code of ${player}`,
  follows: (player, other) => `${player} follows ${other}`,
  invitationsFrom: (player) => `who may invite ${player}`,

  moderator: (player) => `${player} is a moderator`,
  suspendedByAdmin: (player) => `${player} is suspended by the admin`,
  suspensionReason: (player) => `the reason for which ${player} is suspended`,
  retired: (name) => `the player from whom a moderator took the name ${name.toLowerCase()}`,
  note: (match) => `the note or the detail in ${match}`,
  /** Its text if it is a match, and else its title. Each claim is about what was written before. */
  erased: (id) => `a moderator has erased what was written in ${id}`,
  hidden: (tournament) => `${tournament} is hidden`,
  /** Its value is `{note}`. */
  annulled: (match) => `${match} is annulled`,
  /** Its value is `{since, note, by}`. */
  winsAnnulled: (player) => `the wins of ${player} are annulled`,
  closed: (report) => `the report ${report} is closed`,
  siteText: (name) => `the site's ${name}`,

  made: (id) => `${id} was asked for`,
  /** For a request that would have told us which account, token, match, seat, move or entrant it made. */
  lostAnswer: (id) => `an answer about ${id} was lost`,

  seated: (match, player) => `${player} wants a seat in ${match}`,
  joined: (match, player) => `${player} has sent a join to ${match}`,
  move: (match, ply) => `ply ${ply} of ${match}`,
  resigned: (match, player) => `${player} resigned ${match}`,
  wantsDraw: (match, player) => `${player} offered or accepted a draw in ${match}`,
  adjudicated: (match) => `the adjudication of ${match}`,
  corrected: (match) => `the correction of ${match}`,
  author: (note) => `the author of the correction "${note}"`,

  entered: (tournament, player) => `${player} is entered in ${tournament}`,
  left: (tournament, player) => `${player} has left ${tournament} by themselves`,
  disqualified: (tournament, player) => `${player} is disqualified from ${tournament}`,
  started: (tournament) => `${tournament} was started by hand`,
  format: (tournament) => `the format of ${tournament}`,
  startsAt: (tournament) => `the start of ${tournament}`,
  paused: (tournament) => `${tournament} is paused`,
  cancelled: (tournament) => `${tournament} is cancelled`,
  endsAt: (tournament) => `the end of ${tournament}`,
  seeds: (tournament) => `the seeds of ${tournament}`,
  bye: (tournament, player, round) => `${player} has a bye in round ${round} of ${tournament}`,
  named: (tournament, player) => `${player} is named as a co-organiser of ${tournament}`,

  gamesAtOnce: (tournament) => `the most games at once in ${tournament}`,
  closesAt: (tournament) => `the end of handing in for ${tournament}`,
  verdict: (program) => `the verdict on the program ${program}`,
  dismissed: (host) => `the host ${host} has left, or is from before a restore`,
  thinkMs: (match, ply) => `the time taken for ply ${ply} of ${match}`,
  failure: (match) => `the failure that was reported in ${match}`,
  log: (match, side) => `the log of ${side} in ${match}`,
  hostsTrouble: (match) => `the host of ${match} has reported trouble of its own`,
  outlivedByHost: (task) => `the host of ${task} still had its lease when that task had gone`,

  label: (tournament, player) => `the label of ${player} on the roster of ${tournament}`,
  held: (tournament, player) => `${player} is held by the organisers of ${tournament}`,
  sentList: (tournament, player) => `${player} has sent a list to ${tournament}`,
  knows: (tournament, person) => `${tournament} has been told of person ${person}`,
};

export const SITE_TEXTS = ['name', 'contact', 'about', 'privacy', 'notice'];

/** By the field with which the admin gives it. */
export const FACT_OF_RIGHT = { may_enrol: FACT.mayEnrol, moderator: FACT.moderator };

export const now = () => performance.now();

/** The span from that time until now. */
export const since = (sent) => ({ sent, answered: now() });

export class Facts {
  claims = new Map();

  /** `span` is kept, not copied, so its outcome may come later. Unless `isSure`, even a success may have left the fact alone. */
  claim(fact, value, span, isSure = true) {
    if (!this.claims.has(fact)) this.claims.set(fact, []);
    this.claims.get(fact).push({ value, span, isSure });
  }

  /** The claims that were not refused, oldest first. */
  history(fact) {
    return (this.claims.get(fact) ?? []).filter(({ span }) => span.outcome !== 'refused');
  }

  /** Every value that the fact may have had at some moment of the span, `except` for one request. */
  possible(fact, { sent, answered } = since(now()), { except } = {}) {
    if (!this.claims.has(fact)) return [undefined];
    const claims = this.history(fact).filter(({ span }) => span.sent < answered && span !== except);
    const settled = claims.filter(
      ({ span, isSure }) => isSure && span.outcome === 'done' && span.answered < sent,
    );
    const lastSettled = Math.max(...settled.map(({ span }) => span.sent));
    const values = claims
      .filter(({ span }) => span.answered > lastSettled)
      .map(({ value }) => value);
    return settled.length ? values : [undefined, ...values];
  }

  /** Whether it held throughout the span. */
  surely(fact, span) {
    return this.possible(fact, span).every(Boolean);
  }

  /** Whether it may have held at some moment of the span. */
  maybe(fact, span, options) {
    return this.possible(fact, span, options).some(Boolean);
  }

  /** Whether that request is `sure` to have changed it to the value, or only `may` have. */
  wasChanged(fact, value, span) {
    const isOther = (one) => (one || null) !== (value || null);
    const before = this.possible(fact, span, { except: span });
    return { sure: before.every(isOther), may: before.some(isOther) };
  }

  /** Whether it may ever have held. */
  ever(fact) {
    return this.history(fact).some(({ value }) => value);
  }
}

// What `morpion restore` carries over into a backup, from the site that it replaces.
//
// The model has gone back to the backup. Each fact here is then claimed again, with the span of the
// command, as the replaced model had it. The usual checks do the rest: whoever was removed, suspended
// or signed out is held to be so still.
import { without } from '../checks/fault.js';
import { FACT, SITE_TEXTS } from './facts.js';
import { rostersLostWith } from './rosters.js';
import { seatedIds } from './shapes.js';

const AS_IN_THE_REPLACED = [
  FACT.name,
  FACT.removed,
  FACT.suspended,
  FACT.suspendedByAdmin,
  FACT.suspensionReason,
  FACT.password,
  FACT.recoveryCode,
  FACT.invitationsFrom,
  FACT.lostAnswer,
];

class Carrier {
  constructor(model, replaced, span) {
    Object.assign(this, { facts: model.facts, later: replaced.facts, span });
  }

  /** `combine(earlier, later)` gives its value. Claims with one span are all possible afterwards. */
  carry(fact, combine = (_earlier, later) => later) {
    const before = this.facts.possible(fact);
    const after = new Set(
      before.flatMap((earlier) =>
        this.later.possible(fact).map((later) => combine(earlier, later)),
      ),
    );
    if (before.length === 1 && after.size === 1 && after.has(before[0])) return;
    for (const value of after) this.facts.claim(fact, value, this.span);
  }

  ifEither(fact) {
    this.carry(fact, (earlier, later) => later || earlier);
  }

  ifBoth(fact) {
    this.carry(fact, (earlier, later) => earlier && later);
  }

  newClaims(fact) {
    return this.later.history(fact).slice(this.facts.history(fact).length);
  }

  /** For a fact of which each claim is an event, and so keeps its own time. */
  repeat(fact) {
    for (const { value, span, isSure } of this.newClaims(fact))
      this.facts.claim(fact, value, span, isSure);
  }
}

function carryPlayer(carrier, player, later, others) {
  const { id } = player;
  Object.assign(player, { name: later.name, tokens: later.tokens });
  for (const fact of AS_IN_THE_REPLACED) carrier.carry(fact(id));
  for (const { text } of player.tokens) {
    carrier.carry(FACT.ended(text));
    carrier.carry(FACT.phone(text), (earlier, phone) => (phone === earlier ? phone : null));
  }
  // They may have reached a match that the backup has, though we had not heard of it.
  for (const { value, span } of carrier.newClaims(FACT.winsAnnulled(id)))
    carrier.facts.claim(FACT.winsAnnulled(id), value, { ...span, outcome: 'unknown' });
  for (const fact of [FACT.moderator, FACT.mayEnrol]) carrier.ifBoth(fact(id));
  for (const other of others) {
    carrier.ifEither(FACT.blocks(id, other));
    carrier.ifBoth(FACT.follows(id, other));
  }
}

function carryMatch(carrier, view, laterView) {
  const { facts, later, span } = carrier;
  const { id } = view;
  carrier.repeat(FACT.erased(id));
  // The note of a correction that has been replaced is erased too.
  if (carrier.newClaims(FACT.corrected(id)).length) facts.claim(FACT.erased(id), true, span, false);
  const asked = [FACT.annulled(id), ...seatedIds(laterView).map(FACT.winsAnnulled)];
  const isSure =
    view.status === 'finished' && (later.surely(asked[0]) || Boolean(laterView.annulled));
  for (const { value } of asked.flatMap((fact) => carrier.newClaims(fact)))
    facts.claim(FACT.annulled(id), value, span, isSure);
}

function carryTournament(carrier, id, players) {
  carrier.repeat(FACT.erased(id));
  carrier.carry(FACT.name(id));
  carrier.carry(FACT.hidden(id));
  for (const player of players) {
    carrier.ifBoth(FACT.named(id, player));
    carrier.carry(FACT.label(id, player), (earlier, label) => label && earlier);
  }
}

/** An act that is by or about something that the backup lacks may be left out. */
function carryActs(model, replaced) {
  const known = {
    by_id: model.players,
    player_id: model.players,
    match: model.matches,
    tournament: model.tournaments,
    report: model.reports,
  };
  for (const act of replaced.acts.slice(model.acts.length)) {
    const gone = Object.keys(known).filter(
      (member) => act[member] && !known[member].has(act[member]),
    );
    // Its player may be one whom the request did not name.
    const isSure = act.isSure && !gone.length && !(act.match || act.tournament || act.report);
    model.acts.push({ ...without(act, gone), isSure });
  }
  model.acts.push({ action: 'restore', by_id: null, isSure: true, operation: 'morpion restore' });
}

export function carryOver(model, replaced, span) {
  const { facts } = model;
  const carrier = new Carrier(model, replaced, span);
  const players = [...model.players.keys()];
  // Before the players, who take over the claims that these look for.
  for (const [id, { view }] of model.matches)
    carryMatch(carrier, view, replaced.matches.get(id).view);
  for (const { id, ...later } of replaced.players.values()) {
    if (model.players.has(id)) carryPlayer(carrier, model.players.get(id), later, players);
    else carrier.carry(FACT.removed(id));
    for (const { value: name } of replaced.facts.history(FACT.name(id)))
      carrier.carry(FACT.retired(name));
  }
  // The suspensions of a moderator who is gone become the admin's.
  for (const { action, by_id: by, player_id: player } of replaced.acts) {
    if (action === 'suspend' && by && !model.players.has(by))
      facts.claim(FACT.suspendedByAdmin(player), true, span, false);
  }
  for (const id of model.tournaments.keys()) carryTournament(carrier, id, players);
  for (const [fact, value] of rostersLostWith(model, [])) facts.claim(fact, value, span, false);
  for (const key of model.webhooks.keys()) carrier.ifEither(FACT.deleted(key));
  for (const name of SITE_TEXTS) carrier.carry(FACT.siteText(name));
  carryActs(model, replaced);
  model.mayBeRemoving = true;
}

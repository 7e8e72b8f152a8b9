// A report is kept as it was sent, until it is closed and after. It reaches only its sender, the admin,
// and the moderators whom it is not about. texts.js sees to its text, wherever that might show.
import { FACT } from '../model/facts.js';
import { mayBeAccusedIn, mayReadReport } from '../model/reports.js';
import { expectFact } from './acknowledged.js';
import { compare, fault, only } from './fault.js';

const AS_SENT = ['reason', 'reporter_id', 'player_id', 'match', 'tournament'];

/** The first page holds them all, since the crowd sends so few. */
function* checkQueue(model, { caller, values, span, body }) {
  if (values.player || body.next_cursor) return;
  for (const [id, report] of model.reports) {
    const isDue =
      model.facts.surely(FACT.made(id), span) &&
      !(values.status && model.facts.maybe(FACT.closed(id), span)) &&
      !mayBeGone(model, report) &&
      !mayBeAccusedIn(model, report).includes(caller.player);
    if (isDue && !body.items.some((one) => one.id === id))
      yield fault("a report is not in a moderator's queue", id, id, caller.player);
  }
}

const mayBeGone = ({ facts }, report) =>
  [report.reporter_id, report.player_id].some((id) => facts.ever(FACT.removed(id)));

export function* onAnswer({ model }, exchange) {
  const { id: by, ok, caller, span, body } = exchange;
  if (!ok) return;
  const shown = [body, ...(body?.items ?? []), ...(body?.reports ?? [])];
  for (const report of shown.filter((one) => one?.reporter_id)) {
    if (!mayReadReport(model, report, caller, span))
      yield fault(`a report's sender is shown, by ${by}`, report.id, report.id, caller.player);
  }
  if (by === 'listReports') yield* checkQueue(model, exchange);
}

export function* atRest({ model }, { reports }) {
  for (const [id, sent] of model.reports) {
    const kept = reports.get(id);
    const members = mayBeGone(model, sent) ? AS_SENT : [...AS_SENT, 'text'];
    yield* compare('a report is lost', kept, only(sent, members), id, sent.reporter_id);
    if (kept && !mayBeGone(model, sent))
      yield* expectFact(model.facts, 'a closing', FACT.closed(id), kept.status === 'closed', id);
  }
  for (const { id, reporter_id: sender } of reports.values()) {
    if (!model.reports.has(id) && !model.facts.ever(FACT.lostAnswer(sender)))
      yield fault('a report is there that nobody sent', id, id, sender);
  }
}

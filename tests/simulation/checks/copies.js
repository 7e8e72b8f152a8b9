// A copy kept by `changed_after`, an app kept by sync and a cache kept by ETags each equal a fresh
// reading. No `seq` and no `change` is given twice, even after a restore.
import { FACT } from '../model/facts.js';
import { surelyMayInvite } from '../model/invitations.js';
import { mayRun, surelyRuns } from '../model/organisers.js';
import { invitedIds, isOver, seatedIds } from '../model/shapes.js';
import { compare, fault, without } from './fault.js';

// These depend on who asks and when, or were added by the reading.
const NOT_KEPT = ['you', 'clock', 'standings', 'roundList', 'extras'];

export function* onAnswer({ followers: { numbers } }, { id, ok, values, body }) {
  if (id !== 'exportMatches' || !ok || values.format === 'csv' || values.rows === 'moves') return;
  const order = 'changed_after' in values ? 'change' : 'seq';
  for (const [place, record] of body.entries()) {
    if (record[order] <= (body[place - 1]?.[order] ?? values.changed_after ?? 0))
      yield fault(
        `an export is not in rising order of \`${order}\``,
        `at ${record[order]}`,
        record.id,
      );
    const result = `${record.id}, finished at ${record.finished_at}`;
    for (const field of ['seq', 'change']) {
      const number = `${field} ${record[field]}`;
      if (!numbers.has(number)) numbers.set(number, result);
      if (numbers.get(number) !== result)
        yield fault(
          `a \`${field}\` is given twice`,
          `${number} was ${numbers.get(number)}, and is ${result}`,
          record.id,
        );
    }
  }
}

function* checkCopy({ what, filters, records: kept }, records) {
  const passes = (record) =>
    Object.entries(filters).every(([field, value]) => record[field] === value);
  for (const record of [...records.values()].filter(passes)) {
    const about = [record.id, ...seatedIds(record)];
    if (!kept.has(record.id)) yield fault(`${what} lacks a match`, record.id, record.id);
    else
      yield* compare(
        `${what} has a match as it no longer is`,
        kept.get(record.id),
        record,
        ...about,
      );
  }
  for (const id of kept.keys())
    if (!records.has(id)) yield fault(`${what} has a match that the site has not`, id, id);
}

/** `isOwn` tells what the app must have, and `isFollowed` what must be up to date if it has it. */
function* checkKept(what, { id: player, app }, kept, fresh, { isOwn, isFollowed = () => true }) {
  for (const one of [...fresh.values()].filter(isFollowed)) {
    if (kept.has(one.id))
      yield* compare(
        `an app has a ${what} as it no longer is`,
        kept.get(one.id),
        without(one, NOT_KEPT),
        one.id,
        player,
      );
    else if (isOwn(one) && !app.before.has(one.id))
      yield fault(`an app lacks a ${what}`, one.status, one.id, player);
  }
  for (const id of kept.keys())
    if (!fresh.has(id)) yield fault(`an app has a ${what} that the site has not`, id, id, player);
}

/** The admin's view of a match, with what the app may rightly have otherwise taken from the app. */
function asPromised({ terms }, { id: player, app }, match) {
  const kept = app.matches.get(match.id);
  // texts.js sees to which notes somebody without a seat may read.
  if (match.aborted && !seatedIds(match).includes(player))
    return { ...match, aborted: { ...match.aborted, note: kept?.aborted?.note } };
  // To read a seek puts its expiry back, which is no change.
  const isSeek = match.status === 'waiting' && !terms.has(match.id) && !match.invited.length;
  return isSeek && kept?.expires_at < match.expires_at
    ? { ...match, expires_at: kept.expires_at }
    : match;
}

function* checkApp(model, account, { players, matches, tournaments }) {
  const { facts } = model;
  const { id, app } = account;
  const playsIn = (match) =>
    seatedIds(match).includes(id) || (!isOver(match) && invitedIds(match).includes(id));
  const fresh = [...matches.values()].map((match) => [match.id, asPromised(model, account, match)]);
  yield* checkKept('match', account, app.matches, new Map(fresh), { isOwn: playsIn });

  const isOwn = (view) =>
    surelyRuns(model, view.id, id) || view.standings.some(({ player_id }) => player_id === id);
  // A mere guest hears no more once they are off the list, have withdrawn, are across a block or
  // take no invitations from its creator, nor while it is hidden.
  const isGuest = (view) =>
    view.invited.includes(players.get(id).name) &&
    surelyMayInvite(model, view.organiser_id, id) &&
    ![
      FACT.hidden(view.id),
      FACT.left(view.id, id),
      FACT.blocks(id, view.organiser_id),
      FACT.blocks(view.organiser_id, id),
    ].some((fact) => facts.ever(fact));
  const isFollowed = (view) => isOwn(view) || !isOver(view) || isGuest(view);
  yield* checkKept('tournament', account, app.tournaments, tournaments, { isOwn, isFollowed });
  for (const view of tournaments.values()) {
    const hasLeft =
      view.status === 'open' &&
      !isOwn(view) &&
      !mayRun(model, view.id, id) &&
      facts.surely(FACT.left(view.id, id));
    if (hasLeft && app.tournaments.has(view.id))
      yield fault('an app still has a tournament that its player left', view.id, view.id, id);
  }
}

export function* atRest({ followers, model }, reading) {
  for (const { id, values, body, fresh } of reading.cached)
    yield* compare(
      `${id} gives 304 though it has changed`,
      body,
      without(fresh, ['clock']),
      values.id,
    );
  for (const copy of followers.copies) yield* checkCopy(copy, reading.records);
  for (const account of reading.accounts.filter(({ app }) => app))
    yield* checkApp(model, account, reading);
}

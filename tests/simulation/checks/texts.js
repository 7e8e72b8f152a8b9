// What somebody wrote reaches only those who may read it, by whatever way, and never shows again once
// it is erased. model/texts.js says how a text is known.
import { FACT, since } from '../model/facts.js';
import { mayRun } from '../model/organisers.js';
import { mayReadReport } from '../model/reports.js';
import { noteIn, seatedIds } from '../model/shapes.js';
import { findWords, mayBeErased, placeOf, wasErased, wentWithAuthor } from '../model/texts.js';
import { fault } from './fault.js';
import { wordingOf } from './wording.js';

/** These show a tournament's earlier title on purpose: as the log's `detail`, or as `reported_name`. */
const SHOW_OLD_TITLES = /^(listActs|exportMe|\w+Reports?)$/;

/** Somebody who was invited, and took no seat, reads no note but their own. */
function mayReadNote(model, text, { player }, span) {
  const id = placeOf(text);
  const { view } = model.matches.get(id) ?? {};
  if (!view || !player) return false;
  return (
    [text.author, ...seatedIds(view)].includes(player) ||
    model.facts.maybe(FACT.seated(id, player), span) ||
    mayRun(model, view.tournament, player, span)
  );
}

/** A hidden tournament goes on for those who have a part in it. */
function mayReadTitle(model, text, { player }, span) {
  const { facts } = model;
  const id = placeOf(text);
  return (
    !facts.surely(FACT.hidden(id), span) ||
    (Boolean(player) &&
      (mayRun(model, id, player, span) ||
        facts.ever(FACT.entered(id, player)) ||
        facts.ever(FACT.label(id, player)) ||
        facts.ever(FACT.lostAnswer(id))))
  );
}

/** A player is told why they were suspended or renamed. Their own data has what was done to them. */
const mayReadReason = (_model, { author, exchange }, { player }, _span, by) =>
  Boolean(player) &&
  (player === author ||
    (exchange.about[0] === player && (exchange.id === 'updatePlayer' || by === 'exportMe')));

/** By kind of text: who may read it, besides the moderators. Anybody may read the other kinds. */
const READERS = { note: mayReadNote, title: mayReadTitle, reason: mayReadReason };

function mayRead(model, text, reader, span, by) {
  if (text.kind === 'report') {
    const { body: sent } = text.exchange.values;
    const report = { ...sent, reporter_id: text.author, player_id: text.exchange.about[0] };
    return mayReadReport(model, report, reader, span);
  }
  const mayReadKind = READERS[text.kind];
  if (text.kind === 'title' && SHOW_OLD_TITLES.test(by)) return true;
  return (
    !mayReadKind || model.mayModerate(reader, span) || mayReadKind(model, text, reader, span, by)
  );
}

/** It was put together at some time from `madeAfter(text)` on, and sent after `sentAfter`. */
function* checkWords({ model, texts }, wording, { reader, by, sentAfter, madeAfter }) {
  for (const word of new Set(findWords(wording))) {
    const text = texts.get(word);
    const about = [placeOf(text), reader.player, text.author];
    const detail = `${reader.name} is shown ${word}, from ${text.exchange.id}`;
    if (!mayRead(model, text, reader, since(Math.max(madeAfter, text.span.sent)), by))
      yield fault(`a ${text.kind} leaks, by ${by}`, detail, ...about);
    const isKeptOnPurpose = text.kind === 'title' && SHOW_OLD_TITLES.test(by);
    if (!isKeptOnPurpose && wasErased(model.facts, text, sentAfter))
      yield fault(`an erased ${text.kind} shows again, by ${by}`, detail, ...about);
    if (!model.mayBeRemoving && wentWithAuthor(model.facts, text, sentAfter))
      yield fault(`a ${text.kind} outlasts its author, by ${by}`, detail, ...about);
  }
}

/** Yields a fault if the view lacks a note that was surely there throughout the span. */
function* checkNoteIsShown({ model: { facts }, texts }, kind, view, span, reader) {
  const notes = facts.possible(FACT.note(view.id), span);
  const isThere = (note) => note && !mayBeErased(facts, texts.of(note));
  if (notes.every(isThere) && !notes.includes(noteIn(view)))
    yield fault(kind, `${noteIn(view)}, not ${notes}`, view.id, reader);
}

export function* onAnswer(run, exchange) {
  const { id: by, ok, caller: reader, values, span, body, showsThePast } = exchange;
  const times = { sentAfter: span.sent, madeAfter: span.sent };
  yield* checkWords(run, wordingOf(exchange), { reader, by, ...times });
  if (!ok || !body?.player_ids || showsThePast) return;
  if (seatedIds(body).includes(reader.player) || run.model.surelyModerates(reader, span))
    yield* checkNoteIsShown(
      run,
      'a note is kept from somebody who may read it',
      body,
      span,
      reader.player,
    );
  const wasInviting = by === 'abortMatch' && body.invited.length && body.creator === reader.name;
  if (wasInviting && values.body.note && noteIn(body) === values.body.note)
    yield fault('the sender of an invitation leaves a note', noteIn(body), body.id, reader.player);
}

/** A webhook's message is put together when its event happens, and may then wait for long. */
export function* onNews(run, news) {
  const { listener: reader, by, after, webhook } = news;
  const times = { sentAfter: after, madeAfter: webhook ? 0 : after };
  yield* checkWords(run, wordingOf(news), { reader, by, ...times });
}

/** The log and reports keep a title that a moderator has replaced. */
function* checkStored({ model: { facts }, texts }, { stored, began }) {
  for (const word of stored || []) {
    const text = texts.get(word);
    const isErased = text.kind !== 'title' && wasErased(facts, text, began);
    if (isErased || wentWithAuthor(facts, text, began))
      yield fault(`an erased ${text.kind} is still stored`, word, placeOf(text), text.author);
  }
}

export function* atRest(run, reading) {
  const { model, texts } = run;
  for (const match of reading.matches.values())
    yield* checkNoteIsShown(run, 'a note is lost', match, since(reading.began));
  yield* checkStored(run, reading);
  for (const { endpoint, words, cameAt } of model.pushes) {
    for (const text of words.map((word) => texts.get(word))) {
      const span = { sent: text.span.sent, answered: cameAt };
      const holders = model.facts.possible(FACT.holder(endpoint), span).filter(Boolean);
      if (!holders.some((holder) => mayRead(model, text, holder, span, 'push')))
        yield fault(
          `a ${text.kind} leaks, by push`,
          endpoint,
          placeOf(text),
          holders.at(-1)?.player,
        );
    }
  }
}

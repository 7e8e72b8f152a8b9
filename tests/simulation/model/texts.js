// What people write: notes, reasons, reports and titles.
//
// Each text has a word in it that is found nowhere else, so whatever shows the word has shown that
// text. The first request that carried the word tells what it is, who wrote it, and when.
import { FACT, since } from './facts.js';

export const newWord = ({ run }) => `verbum${run.serial()}z`;

export const findWords = (text) => text.match(/verbum\d+z/g) ?? [];

/** By "OPERATION FIELD". Any other `reason` is for the log, and the rest is for anybody to read. */
const KINDS = {
  'abortMatch note': 'note',
  'resignMatch detail': 'note',
  'reportGame detail': 'note',
  'correctMatch note': 'correction',
  'createReport text': 'report',
  'createTournament name': 'title',
  'updateTournament name': 'title',
};

/** By word. A restore does not take these back, so that a text that it undid is still known. */
export class Texts extends Map {
  learn(exchange) {
    const { id, values, caller, span } = exchange;
    if (typeof values.body !== 'object' || Buffer.isBuffer(values.body)) return;
    for (const [field, value] of Object.entries({ ...values.body, ...values.body.failure })) {
      const [word] = typeof value === 'string' ? findWords(value) : [];
      if (!word || this.has(word)) continue;
      const kind = KINDS[`${id} ${field}`] ?? (field === 'reason' ? 'reason' : 'notice');
      this.set(word, { kind, author: caller.player, isHosts: id === 'reportGame', span, exchange });
    }
  }

  of(text) {
    return this.get(findWords(text)[0]);
  }
}

/** The id of the match, tournament or report that a text is in, if we know it. */
export const placeOf = ({ exchange: { values, body } }) => values.match ?? values.id ?? body?.id;

const ERASABLE = ['note', 'correction', 'title'];

const erasuresOf = (facts, text) =>
  ERASABLE.includes(text.kind) ? facts.history(FACT.erased(placeOf(text))) : [];

/** Whether a moderator had surely erased it by that time. */
export const wasErased = (facts, text, time) =>
  erasuresOf(facts, text).some(
    ({ span, isSure }) =>
      isSure && span.outcome === 'done' && span.sent > text.span.answered && span.answered < time,
  );

/** Whether it had surely gone with its author by that time. A title that a moderator gave stays. */
export function wentWithAuthor(facts, { kind, author, isHosts, exchange }, time) {
  if (isHosts || ![...ERASABLE, 'report'].includes(kind)) return false;
  if (kind === 'title' && exchange.mayModerate) return false;
  return facts.surely(FACT.removed(author), since(time));
}

/** Whose it may count as. What a host says of a program's failure is its entrant's. */
export const ownersOf = ({ author, isHosts, exchange }) => (isHosts ? exchange.about : [author]);

export const mayBeErased = (facts, text, { except } = {}) =>
  ownersOf(text).some((owner) => facts.ever(FACT.removed(owner))) ||
  erasuresOf(facts, text).some(({ span }) => span !== except && span.answered > text.span.sent);

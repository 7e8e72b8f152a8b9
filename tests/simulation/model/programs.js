// Programs that are handed in, and what else only their entrant and the organisers may see.
//
// Each file, its name and each log has a mark in it: a word that is found nowhere else. Whatever
// answer shows a mark has shown that thing.
import { createHash } from 'node:crypto';

import { mayRun } from './organisers.js';

export const sha256Of = (text) => createHash('sha256').update(text).digest('hex');

export const findMarks = (text) => text.match(/opus\d+z/g) ?? [];

/** For something of that player's in that tournament. What is `carried` goes on to its next stages. */
export function newMark({ run, model }, tournament, player, { isCarried = false } = {}) {
  const mark = `opus${run.serial()}z`;
  model.marks.set(mark, { tournament, player, isCarried });
  return mark;
}

/** If the answer to an event's creation was lost, it may come from any. */
function mayComeFrom(model, id, source) {
  const { settings } = model.tournaments.get(id);
  const isLink = ({ tournament }) => mayComeFrom(model, tournament, source);
  return id === source || !settings || (settings.from ?? []).some(isLink);
}

/** Whether the reader may have been allowed to see it at some moment of the span. */
export function maySee(model, { tournament, player, isCarried }, reader, span) {
  const isShownIn = (id) => (isCarried ? mayComeFrom(model, id, tournament) : id === tournament);
  const opens = (id) => isShownIn(id) && mayRun(model, id, reader, span);
  return Boolean(reader) && (reader === player || [...model.tournaments.keys()].some(opens));
}

// Only those who hold a pupil get a slip for them, and only until the pupil sets a password. A slip
// signs in as its own pupil for as long as it lasts. access.js sees to the tokens that have ended.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { creatorOf } from '../model/organisers.js';
import { mayHold } from '../model/rosters.js';
import { fault } from './fault.js';

const hasEverSetPassword = (facts, player, { sent }) =>
  facts
    .history(FACT.password(player))
    .some(({ value, span }) => value && span.outcome === 'done' && span.answered < sent);

function* checkSlip(model, { caller, id: by, values: { id, dry_run: isDryRun }, span }, slip) {
  const { facts, players } = model;
  const pupil = players.get(slip.player_id);
  const about = [id, slip.player_id, caller.player];
  if (isDryRun) yield fault('a dry run gives a slip', by, ...about);
  if (!pupil) return;
  if (hasEverSetPassword(facts, pupil.id, span))
    yield fault('a pupil who has set a password is given a slip', by, ...about);
  if (
    pupil.kind !== 'pupil' ||
    (caller !== ADMIN && !mayHold(model, id, caller.player, pupil, span))
  )
    yield fault('somebody gets a slip for a pupil who is not theirs', by, ...about);
  if (
    caller !== ADMIN &&
    [caller.player, creatorOf(model, id)].some((one) =>
      facts.surely(FACT.blocks(pupil.id, one), span),
    )
  )
    yield fault('a slip is given across a block', by, ...about);
}

function* checkRefusal(model, { values: { id }, about: [player], body: { rule }, span }) {
  const { facts, players } = model;
  const isGroundless = {
    has_password: !facts.ever(FACT.password(player)),
    not_on_roster: facts.surely(FACT.label(id, player), span),
    not_your_pupil: creatorOf(model, players.get(player).madeIn) === creatorOf(model, id),
  }[rule];
  if (isGroundless) yield fault('a slip is refused for no reason', rule, id, player);
}

export function* onAnswer({ model }, exchange) {
  const { id, ok, caller, body, about } = exchange;
  if (id === 'createSlip' && !ok) yield* checkRefusal(model, exchange);
  if (!ok) return;
  if (id === 'getMe' && caller.player && body.id !== caller.player)
    yield fault('a token signs in as somebody else', body.name, caller.player, body.id);
  if (id === 'createSlip' && body.player_id !== about[0])
    yield fault('a slip is for somebody else', body.player, about[0], body.player_id);
  const slips = { createSlip: [body], sendRoster: body?.items }[id] ?? [];
  for (const slip of slips.filter(({ token, code, link, qr }) => token || code || link || qr))
    yield* checkSlip(model, exchange, slip);
}

export function* onCode({ model: { facts } }, { ok, status, body, code, about: [pupil], span }) {
  const ends = [FACT.ended(code), FACT.removed(pupil)];
  if (ok && !facts.possible(FACT.name(pupil), span).includes(body.name))
    yield fault('a code signs in as somebody else', `${code} is ${body.name}`, pupil);
  if (ok && ends.some((fact) => facts.surely(fact, span)))
    yield fault('a code that has ended signs in', code, pupil);
  if (status === 401 && !ends.some((fact) => facts.maybe(fact, span)))
    yield fault('a code is lost', code, pupil);
}

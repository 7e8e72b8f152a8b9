// A player's list has the tokens that work, and nobody else ends one. A recovery code works once. It and
// a removal need the password. access.js sees to the tokens that have ended.
import { FACT } from '../model/facts.js';
import { fault } from './fault.js';

function* checkList({ facts, players }, { caller, span, body: { items } }) {
  const { id, kind, tokens } = players.get(caller.player);
  const full = tokens.filter(({ scope }) => scope === 'full').map(({ text }) => FACT.ended(text));
  const fewest = full.filter((ended) => !facts.maybe(ended, span)).length;
  // A class list gives its pupils tokens that may never be handed out.
  const mayHaveOthers = kind === 'pupil' || facts.ever(FACT.lostAnswer(id));
  const most = mayHaveOthers ? Infinity : full.filter((ended) => !facts.surely(ended, span)).length;
  const listed = items.filter(({ scope }) => scope === 'full').length;
  if (listed < fewest || listed > most || items.filter(({ current }) => current).length !== 1)
    yield fault('the list of tokens is wrong', `${listed} full ones, not ${fewest} to ${most}`, id);
}

function* checkProof({ facts }, { id, ok, caller: { player }, values, span, body }) {
  const isProven = (password) => !password || password === values.body.current_password;
  const passwords = facts.possible(FACT.password(player), span);
  if (ok && !passwords.some(isProven)) yield fault(`${id} needs no password`, player, player);
  const isAsked = passwords.every((password) => password === values.body.current_password);
  if (body?.code === 'forbidden' && isAsked)
    yield fault(`${id} refuses the right password`, body.detail, player);
}

function* checkRecovery({ facts }, { ok, status, values, about: [player], span }) {
  const { name, recovery_code: code } = values.body;
  const codes = facts.possible(FACT.recoveryCode(player), span, { except: span });
  if (ok && !codes.includes(code))
    yield fault('a recovery code that has ended works', code, player);
  const isThere =
    !facts.ever(FACT.removed(player)) &&
    facts.possible(FACT.name(player), span).every((one) => one === name);
  if (status === 401 && isThere && codes.every((one) => one === code))
    yield fault('a recovery code is lost', code, player);
}

export function* onAnswer({ model }, exchange) {
  const { id, ok, caller, values, about, body } = exchange;
  if (ok && id === 'listTokens') yield* checkList(model, exchange);
  if (ok && id === 'deleteTokenById' && caller.player !== about[0])
    yield fault("somebody ends another's token", values.id, caller.player, about[0]);
  if (['deleteMe', 'createRecoveryCode'].includes(id)) yield* checkProof(model, exchange);
  if (values.body?.recovery_code) yield* checkRecovery(model, exchange);
  if (ok && id === 'exportMe' && body.account.id !== caller.player)
    yield fault("somebody is given another's data", body.account.name, caller.player);
}

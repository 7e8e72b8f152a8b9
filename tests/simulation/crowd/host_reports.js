// What a host says of a task. It runs no program: it makes up verdicts, moves and failures.
import { FACT } from '../model/facts.js';
import { newMark } from '../model/programs.js';
import { SIDES, seatedIds } from '../model/shapes.js';
import { newWord } from '../model/texts.js';
import { DAY_S } from '../world/time.js';
import { LANGUAGES } from './programs.js';

const PROGRAM_FAILURES = ['timeout', 'crash', 'illegal_move', 'no_answer'];

export async function reportTrial(scene, host, { id, program }) {
  const { random } = scene;
  const language = LANGUAGES[program.filename.split('.').at(-1)] ?? 'c';
  const verdict = random.chance(0.85) ? 'ready' : 'failed';
  const status = host.languages.includes(language) ? verdict : 'lacks_language';
  const log = newMark(scene, program.tournament, program.player_id, { isCarried: true });
  const values = { id: host.id, program: id, body: { status, language, log } };
  // Another host may have the language.
  const claim = [FACT.verdict(id), status === 'ready' ? 'ready' : 'failed'];
  const options = {
    [status === 'lacks_language' ? 'mayClaim' : 'claims']: [claim],
    about: [program.tournament, program.player_id],
  };
  await scene.ask(host.caller, 'reportTrial', values, options);
  if (random.chance(0.1)) await scene.ask(host.caller, 'reportTrial', values, options);
}

function send(scene, host, { id, match }, body, claims) {
  const about = [id, match.tournament, ...seatedIds(match)];
  return scene.ask(host.caller, 'reportGame', { id: host.id, match: id, body }, { claims, about });
}

/** Adds up to so many moves to the game, and says if that ends it. The rules are the server's. */
async function playOn(scene, host, { match }, game, plies) {
  const { random } = scene;
  for (let left = plies; ; left--) {
    const body = { options: match.options, moves: game.moves.map(({ move }) => move) };
    const { ok, body: position } = await scene.ask(host.caller, 'replay', { game: match.game, body });
    if (ok && position.result) game.isOver = true;
    if (!ok || game.isOver || !left) return ok;
    game.moves.push({ move: random.pick(position.legal_moves), think_ms: random.between(0, 9) });
  }
}

function chooseFailure(scene, hasTrouble) {
  const { random } = scene;
  if (hasTrouble) return random.pick([{ cause: 'host' }, { cause: 'not_built', side: 'x' }]);
  const cause = random.pick(PROGRAM_FAILURES);
  return { cause, ...(cause !== 'timeout' && { detail: `It failed at ${newWord(scene)}.` }) };
}

/** All that has not been acknowledged, and now and then some that has. */
async function sendNews(scene, host, task, game) {
  const { id, match } = task;
  const { moves, failure, logs, acknowledged } = game;
  const ply = Math.max(task.opening.length, acknowledged - scene.random.pick([0, 0, 0, 2]));
  const isTrouble = failure && !PROGRAM_FAILURES.includes(failure.cause);
  const claims = isTrouble
    ? [[FACT.hostsTrouble(id), true]]
    : moves.slice(ply).flatMap(({ move, think_ms: thinkMs }, place) => [
        [FACT.move(id, ply + place), move],
        [FACT.thinkMs(id, ply + place), thinkMs],
      ]);
  if (failure && !isTrouble) claims.push([FACT.failure(id), failure.cause]);
  if (failure?.detail) claims.push([FACT.note(id), failure.detail]);
  for (const side of logs && !isTrouble ? SIDES : [])
    if (match.programs[side]) claims.push([FACT.log(id, side), logs[side]]);
  const body = { ply, moves: moves.slice(ply), ...(failure && { failure }), ...(logs && { logs }) };
  const exchange = await send(scene, host, task, body, claims);
  if (exchange.ok) game.acknowledged = moves.length;
  scene.run.check('onReport', exchange);
  if (scene.random.chance(0.1)) await send(scene, host, task, body, claims);
}

/** Each has a sound move before what is wrong, where it can, and none of it may be stored. */
async function sendNonsense(scene, host, task, game) {
  const { moves, acknowledged: ply } = game;
  const sound = moves.slice(ply);
  const wrongs = [
    { ply, moves: [...sound, { move: 'z9', think_ms: 1 }] },
    { ply: moves.length + 1, moves: sound, failure: { cause: 'crash' } },
    { ply, moves: sound, failure: { cause: 'not_built' } },
    ...(ply > 0 ? [{ ply: ply - 1, moves: [{ move: 'z9', think_ms: 1 }, ...sound] }] : []),
  ];
  if (game.isOver && !game.failure) wrongs.push({ ply, moves: sound, failure: { cause: 'crash' } });
  // If an earlier report was lost, the server may have these moves, and would pass over them.
  if (sound.length && !scene.facts.ever(FACT.move(task.id, ply)))
    wrongs.push({ ply, moves: [{ ...sound[0], think_ms: 40 * DAY_S * 1000 }] });
  scene.run.check('onNonsense', await send(scene, host, task, scene.random.pick(wrongs), []));
}

/** Plays on, and reports. A host that is `steady` ends each game at once, and has no trouble. */
export async function reportGame(scene, host, task) {
  const { random, model } = scene;
  const game = model.hostedGames.get(task.id);
  const plies = host.isSteady ? 2 : random.pick([0, 1, 2, 2, 3, 10]);
  if (!game.isOver && (await playOn(scene, host, task, game, plies))) {
    const hasTrouble = !host.isSteady && random.chance(0.1);
    if (!game.isOver && (host.isSteady || hasTrouble || random.chance(0.6)))
      Object.assign(game, { failure: chooseFailure(scene, hasTrouble), isOver: true });
  }
  const logOf = (side) => [side, newMark(scene, task.tournament.id, task.match.player_ids[side][0])];
  if (game.isOver) game.logs ??= Object.fromEntries(SIDES.map(logOf));
  if (random.chance(0.12)) await sendNonsense(scene, host, task, game);
  await sendNews(scene, host, task, game);
}

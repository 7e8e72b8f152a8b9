// A school's file comes back byte for byte, with the right person's figures after each row. They are
// those of the standings, which standings.js holds to the games.
import { pupilsFor } from '../model/rosters.js';
import { fault } from './fault.js';

const HEADINGS = ['rank', 'points', 'played', 'failures'];

/** For each row, the cells that were added to it; or null if anything else has changed. */
function findAdded({ body, list: { file, values } }) {
  const split = (bytes) =>
    Buffer.from(bytes)
      .toString(file.encoding)
      .split(/(\r?\n)/);
  const [sent, back] = [split(values.body), split(body)];
  if (sent.length !== back.length || !sent.every((part, place) => back[place].startsWith(part)))
    return null;
  const added = back
    .map((part, place) => part.slice(sent[place].length))
    .filter((_, place) => place % 2 === 0);
  if (added.some((text) => text && !text.startsWith(file.delimiter))) return null;
  return added.map((text) => text.split(file.delimiter).slice(1));
}

function* checkFile(id, graded) {
  const { people, file, values } = graded.list;
  const headings = HEADINGS.map((name) => (values.prefix ? `${values.prefix} ${name}` : name));
  const added = findAdded(graded);
  const isRight = (cells, place) => {
    if (place + 1 === file.headingRow) return cells.join() === headings.join();
    return people.some(({ row }) => row === place + 1)
      ? cells.length === HEADINGS.length
      : !cells.join('');
  };
  if (!added?.every(isRight))
    yield fault(
      'the grades change the file',
      JSON.stringify(Buffer.from(graded.body).toString(file.encoding)),
      id,
    );
}

export function* onGrades({ model }, graded) {
  const { ok, body, values, list } = graded;
  if (ok && values.format !== 'json') yield* checkFile(values.id, graded);
  for (const { row, player_id: account } of body?.items ?? []) {
    const pupil = model.players.get(account);
    if (pupil && pupil.person !== list.people.find((person) => person.row === row)?.number)
      yield fault('a row is graded as somebody else', `row ${row}`, values.id, account);
  }
}

const figuresOf = (row) => HEADINGS.map((heading) => row?.[heading] ?? '').join();

function* checkFigures(model, { id, standings, extras: { roster, absent } }, graded) {
  const { status, body, list } = graded;
  if (status === 429) return;
  const added = status === 200 ? findAdded(graded) : [];
  // `from` can bring two accounts of one person together, and a label then fits both.
  const people = roster.map(({ player_id: account }) => model.players.get(account)?.person);
  const isAmbiguous = body?.rule === 'namesakes' && new Set(people).size < people.length;
  if (isAmbiguous) return;
  if (status === 200) yield* checkFile(id, graded);
  else if (body?.rule !== 'nobody_matched')
    yield fault('a good list gets no grades', `${status} ${body?.detail}`, id);
  for (const { number, row, label, id: externalId, account } of added ? list.people : []) {
    const accounts = pupilsFor(model, number).map((pupil) => pupil.id);
    const own = [...standings, ...absent].filter(({ player_id }) => accounts.includes(player_id));
    const listed = own.filter((one) => roster.some(({ player_id }) => player_id === one.player_id));
    // One who joined by themselves is found only if another of the organiser's rosters has them.
    // And an entry without an id might be a namesake of a second account, which has the id.
    const mayBeNamesake =
      externalId && accounts.length > 1 && !listed.some((one) => one.external_id);
    // A row with a `player_id` is that account, even if the person has another on the roster.
    const named = own.filter((one) => one.player_id === account?.id);
    const right = listed.length && !mayBeNamesake ? [...listed, ...named] : [...own, null];
    const cells = added[row - 1] ?? HEADINGS.map(() => '');
    const shown = cells.map((cell) => cell.replace(',', '.')).join();
    if (!right.map(figuresOf).includes(shown))
      yield fault(
        "somebody's grades are not theirs",
        `${label}: ${shown}, not ${right.map(figuresOf)}`,
        id,
        ...accounts,
      );
  }
}

export function* atRest({ model }, { tournaments }) {
  for (const tournament of tournaments.values()) {
    for (const graded of tournament.extras.graded) yield* checkFigures(model, tournament, graded);
    for (const { player_id: player, ...row } of tournament.extras.absent) {
      if (figuresOf(row) !== ',0,0,0')
        yield fault(
          'somebody who never took part has figures',
          figuresOf(row),
          tournament.id,
          player,
        );
    }
  }
}

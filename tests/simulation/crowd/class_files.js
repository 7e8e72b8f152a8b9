// A school's list, as one of several systems exports it and as a spreadsheet may save it again.
import { labelsIn, pupilsFor } from '../model/rosters.js';

const fullName = ({ first, last }) => `${first} ${last}`;

/**
 * Each layout gives its `columns`, by heading, with a person's cell in each. `above`, `between` and
 * `below` are rows that are nobody: above the headings, under them, and at the end. `values` are
 * the parameters without which it cannot be read. `idHeading` is that of the column of ids.
 */
const LAYOUTS = {
  plain: () => ({ columns: { Name: fullName }, idHeading: 'ID' }),
  // Its numbers only count the rows, and so change hands whenever the order does.
  register: () => ({
    above: [['Liste des élèves'], []],
    columns: {
      'N°': (_, place) => place + 1,
      Nom: ({ last }) => last,
      Prénom: ({ first }) => first,
    },
    idHeading: 'Identifiant',
  }),
  moodle: () => ({
    columns: {
      'First name': ({ first }) => first,
      'Last name': ({ last }) => last,
      Department: () => 'Maths, "applied"',
      'Course total (Real)': () => '-',
    },
    idHeading: 'ID number',
  }),
  canvas: () => ({
    columns: {
      Student: ({ first, last }) => `${last}, ${first}`,
      Section: () => 'A',
      'Contest (4711)': () => '',
    },
    between: [
      ['', '', 'Manual Posting'],
      ['    Points Possible', '', '100.00'],
    ],
    idHeading: 'SIS User ID',
  }),
  // Its headings say nothing, and its first row is the teacher.
  homemade: (hasIds) => ({
    above: [['Term 2']],
    columns: { Whom: fullName, Desk: (_, place) => 40 - place },
    between: [['Mme Curie', '0', ...(hasIds ? ['staff'] : [])]],
    idHeading: 'Badge',
    values: {
      heading_row: 2,
      name_columns: 'Whom',
      id_column: hasIds ? '3' : 'none',
      skip_rows: '3',
      keep_rows: '4',
    },
  }),
  // The file that came back from an earlier event. Its names of accounts may be anybody's by now.
  returned: () => ({
    columns: {
      label: fullName,
      player: ({ account }) => account?.firstName ?? '',
      player_id: ({ account }) => account?.id ?? '',
    },
    idHeading: 'external_id',
  }),
};

const MACINTOSH = { é: '\x8e', è: '\x8f', ë: '\x91', ï: '\x95', '°': '\xa1' };

/** `encoding` is one that reads the bytes as text without losing any. */
const CHARSETS = [
  { encode: (text) => Buffer.from(text) },
  { encode: (text) => Buffer.from(`\ufeff${text}`) },
  { encode: (text) => Buffer.from(text.normalize('NFD')) },
  { encode: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'), encoding: 'utf16le' },
  { encode: (text) => Buffer.from(text, 'latin1'), name: 'windows-1252' },
  {
    encode: (text) =>
      Buffer.from(
        text.replace(/[éèëï°]/g, (letter) => MACINTOSH[letter]),
        'latin1',
      ),
    name: 'macintosh',
  },
];

const quote = (cell) => (/[",;\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** An id as it was given, with its zeros dropped by a spreadsheet, or guarded against that. */
const ID_SPELLINGS = [(id) => id, (id) => id.replace(/^0+/, ''), (id) => id.replace(/^0/, "'0")];

/** The one that the teacher would have: from this event's roster, or else the newest. */
function accountFor(model, event, { number }) {
  const accounts = pupilsFor(model, number);
  return accounts.find((one) => labelsIn(model, [event], [one]).length) ?? accounts.at(-1);
}

/**
 * A list of these people, in a new order. It has the request's `values`, and its `people`, each with
 * the `row` that they are in. If it is meant for an `event`, it may name the accounts. With `mayBeJson`, it is not
 * always a file.
 */
export function writeList({ random, model }, school, people, { event, mayBeJson = false } = {}) {
  const hasIds = school.alwaysHasIds || (school.idStyle !== 'none' && random.chance(0.6));
  const spell = random.pick(ID_SPELLINGS);
  const listed = (firstRow) =>
    random.shuffle(people).map((person, place) => ({
      ...person,
      row: firstRow + place,
      label: fullName(person),
      id: hasIds ? spell(person.id) : null,
    }));
  if (mayBeJson && random.chance(0.15)) {
    const inRows = listed(1);
    const rows = inRows.map(({ label, id }) => ({ name: label, ...(id && { id }) }));
    return { people: inRows, values: { body: { rows } } };
  }

  const layout = random.pick(Object.keys(LAYOUTS).filter((name) => event || name !== 'returned'));
  const { above = [], between = [], columns, idHeading, values } = LAYOUTS[layout](hasIds);
  if (hasIds) columns[idHeading] = ({ id }) => id;
  const headings = Object.keys(columns);
  const inRows = listed(above.length + between.length + 2);
  for (const person of layout === 'returned' ? inRows : [])
    person.account = accountFor(model, event, person);
  const cells = inRows.map((person, place) => headings.map((name) => columns[name](person, place)));

  const delimiter = headings.length > 1 ? random.pick([',', ';', '\t']) : ',';
  const lineEnd = random.pick(['\n', '\r\n']);
  const writeRow = (row) =>
    headings.map((_, place) => quote(String(row[place] ?? ''))).join(delimiter) + lineEnd;
  const text = [...above, headings, ...between, ...cells].map(writeRow).join('');
  const { encode, encoding = 'latin1', name: charset } = random.pick(CHARSETS);
  return {
    people: inRows,
    file: { text, delimiter, encoding, headingRow: above.length + 1 },
    values: { ...values, ...(charset && { charset }), body: encode(text) },
  };
}

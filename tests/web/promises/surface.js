// What programs rely on besides HTTP: the flags, the library's headers, and the migrations.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const capture = (command, ...words) => execFileSync(command, words, { encoding: 'utf8' });
const firstGroups = (text, pattern) => [
  ...new Set([...text.matchAll(pattern)].map(([, group]) => group)),
];

/** As "serve --listen HOST:PORT (MORPION_LISTEN)", without the name of the value. */
function listFlags(binary) {
  return firstGroups(capture(binary, '--help'), /^ {2}(\w+) /gm).flatMap((command) =>
    firstGroups(capture(binary, command, '--help'), /^ {2}(--.*)$/gm).map(
      (flag) => `${command} ${flag.replace(/ [^ (]+ /, ' VALUE ')}`,
    ),
  );
}

export function listPublicHeaders(source) {
  const names = readdirSync(join(source, 'rules')).filter((name) => name.endsWith('.h'));
  return [...names.sort(), 'engine/engine.h'].map((name) => `rules/${name}`);
}

/** Types, members, constants and macros. Those of parameters may change. */
function listNames(source, header) {
  const code = readFileSync(join(source, header), 'utf8')
    .replace(/\/\*[^]*?\*\/|^#(include|ifndef).*|^static inline [^]*?^}/gm, '')
    .replace(/\((?!\*)[^()]*\)/g, '');
  return firstGroups(code, /\b([A-Z]\w+|[a-z]\w*(?=[;,[)]))/g).map((name) => `${header} ${name}`);
}

function listMigrations(source) {
  const folder = join(source, 'db/migrations');
  const digest = (name) =>
    createHash('sha256')
      .update(readFileSync(join(folder, name)))
      .digest('hex');
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.sql'))
    .sort()
    .map((name) => `${name} ${digest(name)}`);
}

/** Lists that may only grow. */
export function readSurface(source, binary) {
  const names = listPublicHeaders(source).flatMap((header) => listNames(source, header));
  return { flags: listFlags(binary), names, migrations: listMigrations(source) };
}

/** A C file that compiles and links only while each function keeps its type. It needs gcc. */
export function writeFunctionCheck(source, scratch) {
  const includes = listPublicHeaders(source)
    .map((header) => `#include <${header}>\n`)
    .join('');
  const listing = join(scratch, 'prototypes');
  const flags = ['-I', source, '-fsyntax-only', '-aux-info', listing, '-x', 'c', '-'];
  execFileSync('gcc', flags, { input: includes });
  const pattern = /\/rules\/.*\*\/ (?:extern|static) (.*?)(\w+) (\(.*?\));/g;
  const pointers = [...readFileSync(listing, 'utf8').matchAll(pattern)].map(
    ([, result, name, parameters]) => `${result}(*released_${name})${parameters} = ${name};\n`,
  );
  return `${includes}\n${pointers.join('')}`;
}

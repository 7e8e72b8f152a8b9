// Examples of requests and answers, as text.
import { resolve } from './description.js';

/** @import { Description, Route, Schema } from './description.js' */

const WIDTH = 52;

/**
 * JSON in which short lists and objects stay on one line, of which `used` columns are taken.
 * @param {unknown} value
 * @returns {string}
 */
export function formatJson(value, indent = '', used = indent.length) {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const [open, close] = isList ? '[]' : '{}';
  const inner = `${indent}  `;
  const members = Object.entries(value).map(([name, member]) => {
    const label = isList ? '' : `"${name}": `;
    return label + formatJson(member, inner, inner.length + label.length);
  });
  const line = open + members.join(', ') + close;
  if (line.length <= WIDTH - used && !line.includes('\n')) return line;
  return `${open}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${close}`;
}

/**
 * The schema's own example. A list without one shows its item's.
 * @param {Description} api
 * @param {Schema} schema
 * @returns {unknown}
 */
export function exampleOf(api, schema) {
  const { examples, properties } = resolve(api, schema);
  const item = properties?.items?.items;
  return examples?.[0] ?? (item && { items: [exampleOf(api, item)], next_cursor: null });
}

/** @param {string} text */
const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** The name of the file to send, if the route takes nothing else. @param {Route} route */
const fileOf = ({ takesOnlyFile, parameters }) =>
  takesOnlyFile && (parameters.find(({ name }) => name === 'filename')?.example ?? 'FILE');

/** @param {Route} route */
function targetOf({ path, parameters, takesOnlyFile }) {
  const examples = new Map(parameters.map(({ name, example }) => [name, example]));
  const query = parameters
    .filter((parameter) => parameter.in === 'query')
    .filter(({ name, required }) => required || (takesOnlyFile && name === 'filename'))
    .map(({ name, example }) => `${name}=${example}`);
  const filled = path.replace(/{(\w+)}/g, (_, name) => String(examples.get(name)));
  return query.length ? `${filled}?${query.join('&')}` : filled;
}

/** The shell variable that holds the route's token, if it wants one. @param {Route} route */
function tokenOf({ security }) {
  if (security.some((way) => way.adminToken) && !security.some((way) => way.playerToken)) return '$ADMIN_TOKEN';
  return security.every((way) => Object.keys(way).length) ? '$TOKEN' : undefined;
}

/** @param {Description} api @param {Route} route @param {string} origin */
export function curlOf(api, route, origin) {
  const example = route.body && formatJson(exampleOf(api, route.body), '  ', 8);
  const body = example === '{}' ? undefined : example;
  const file = fileOf(route);
  const url = origin + targetOf(route);
  const token = tokenOf(route);
  const words = ['curl'];
  if (route.answers.some(({ content }) => content?.['text/event-stream'])) words.push('-N');
  if (route.method !== (body || file ? 'POST' : 'GET')) words.push('-X', route.method);
  words.push(/[?[]/.test(url) ? quote(url) : url);
  const lines = [words.join(' ')];
  if (token) lines.push(`-H "Authorization: Bearer ${token}"`);
  if (body) lines.push(`-d ${quote(body)}`);
  if (file) lines.push(`--data-binary @${file}`);
  return lines.join(' \\\n  ');
}

/** What a reader must replace in the example's path. An id is made up, and a name may be anybody's.
 * @param {Route} route */
export function standInsOf({ parameters }) {
  return parameters
    .filter((one) => one.in === 'path' && !['game', 'filename'].includes(one.name))
    .map(({ example, description }) => {
      const [what] = description.split(/[,.]/);
      return `Replace \`${example}\` with ${what[0].toLowerCase()}${what.slice(1)}.`;
    })
    .join(' ');
}

// The entry of one route.
import { h } from '../core/dom.js';
import { fieldsOf } from './description.js';
import { curlOf, exampleOf, formatJson, standInsOf } from './examples.js';
import { fieldList, typeOf } from './schemas.js';
import { foldedListing, inline, listing, prose } from './text.js';

/** @import { Description, Route } from './description.js' */

/** "playerToken" gives "player token". @param {string} scheme */
export const tokenName = (scheme) =>
  scheme.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace('url', 'URL');

/** @param {Route} route */
export const methodBadge = ({ method }) => h('span', `method ${method.toLowerCase()}`, method);

/** @param {Route} route */
function access({ security }) {
  const schemes = security.flatMap((way) => Object.keys(way));
  const links = schemes.flatMap((scheme, index) => [
    index ? ' or ' : '',
    h('a', { href: '#tokens' }, tokenName(scheme)),
  ]);
  return h('p', 'access', schemes.length < security.length ? 'Optional: ' : 'Needs: ', links);
}

/** @param {Description} api @param {Route} route */
function inputs(api, { parameters, body }) {
  const placed = (/** @type {string} */ place) => parameters.filter((one) => one.in === place);
  const groups = {
    Path: placed('path'),
    Body: body ? fieldsOf(api, body) : [],
    Query: placed('query'),
    Headers: placed('header'),
  };
  return Object.entries(groups).flatMap(([title, fields]) => {
    const noted = fields.map((field) => ({ ...field, note: field.required && 'required' }));
    return fields.length ? [h('h4', '', title), fieldList(api, noted)] : [];
  });
}

/** @param {Description} api @param {Route['answers'][number]} answer */
function success(api, { description, content = {}, headers = {} }) {
  const forms = Object.entries(content).map(([type, { schema }]) => [
    h('code', '', type),
    ...(schema.$ref ? [' ', ...typeOf(api, schema)] : []),
  ]);
  const facts = [...forms, ...Object.keys(headers).map((name) => [`${name} header`])];
  const line = facts.flatMap((fact, index) => (index ? [' · ', ...fact] : fact));
  return [...prose(description), line.length > 0 && h('p', 'limits', line)];
}

/** A refusal's description is its codes. @param {string} description */
function refusal(description) {
  return inline(description).map((part) =>
    typeof part === 'string' ? part : h('a', { href: `#error-${part.textContent}` }, part),
  );
}

/** @param {Description} api @param {Route} route */
function answers(api, route) {
  const rows = route.answers
    .filter(({ status }) => status !== 'default')
    .map((answer) => {
      const good = Number(answer.status) < 400;
      const told = good ? success(api, answer) : refusal(answer.description);
      return h('div', '', h('dt', good ? 'good' : '', answer.status), h('dd', '', told));
    });
  return h('dl', 'answers', rows);
}

/** @param {Description} api @param {Route} route */
function samples(api, route) {
  const [{ status, content = {} }] = route.answers;
  const [media] = Object.values(content);
  const value = media && exampleOf(api, media.schema);
  const answer = value ? formatJson(value) : media?.example;
  const standIns = standInsOf(route);
  return h(
    'div',
    'samples',
    h('div', 'listing curl', listing(curlOf(api, route, location.origin))),
    standIns && h('p', 'stand-ins', inline(standIns)),
    answer && foldedListing(`Example answer (${status})`, answer.trim()),
  );
}

/** @param {Description} api @param {Route} route */
export function routeEntry(api, route) {
  return h(
    'article',
    { id: route.operationId },
    h('h3', '', h('a', { href: `#${route.operationId}` }, route.summary)),
    h('p', 'route', methodBadge(route), ' ', h('code', '', route.path)),
    samples(api, route),
    h(
      'div',
      'explanation',
      prose(route.description),
      access(route),
      inputs(api, route),
      h('h4', '', 'Answers'),
      answers(api, route),
    ),
  );
}

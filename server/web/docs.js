// Lays out the reference from /openapi.json.
import { h } from './core/dom.js';
import { recall } from './core/storage.js';
import { nameOf, problemsOf, routesOf } from './docs/description.js';
import { methodBadge, routeEntry, tokenName } from './docs/routes.js';
import { hasEntry, objectEntry } from './docs/schemas.js';
import { inline, prose } from './docs/text.js';

/** @import { Child } from './core/dom.js' */
/** @import { Description, Route } from './docs/description.js' */
/** @typedef {{title: string, content: Child[], routes?: Route[]}} Chapter */

/** @param {Description} api @returns {Chapter} */
function tokens(api) {
  const rows = Object.entries(api.components.securitySchemes).map(([name, { description }]) =>
    h('div', '', h('dt', '', h('strong', '', tokenName(name))), h('dd', '', inline(description))),
  );
  const lead =
    'A token goes in the header `Authorization: Bearer TOKEN`, or in the URL as `access_token`. ' +
    'The examples take theirs from the shell variables `TOKEN` and `ADMIN_TOKEN`. ' +
    'Set `TOKEN` to the `token` that registering answers with.';
  return { title: 'Tokens', content: [prose(lead), h('dl', 'fields', rows)] };
}

/** @param {Description} api @returns {Chapter} */
function errors(api) {
  const rows = problemsOf(api).map(({ summary, value: { status, code } }) =>
    h(
      'div',
      { id: `error-${code}` },
      h('dt', '', h('span', 'type', status), ' ', h('code', '', code)),
      h('dd', '', inline(summary)),
    ),
  );
  const problem = h('a', { href: '#object-Problem' }, 'Problem');
  return {
    title: 'Errors',
    content: [
      h('p', '', 'An error is a ', problem, ' with one of these codes.'),
      prose(api.components.responses.OtherProblem.description),
      h('dl', 'fields codes', rows),
    ],
  };
}

/** Bodies are shown with their routes. @param {Description} api @param {Route[]} routes */
function objects(api, routes) {
  const bodies = new Set(routes.map(({ body }) => body && nameOf(body)));
  const entries = Object.entries(api.components.schemas)
    .filter(([name, schema]) => hasEntry(schema) && !bodies.has(name))
    .map(([name, schema]) => objectEntry(api, name, schema));
  return { title: 'Objects', content: entries };
}

/** @param {Description} api @returns {Chapter[]} */
function chaptersOf(api) {
  const all = routesOf(api);
  const tagged = api.tags.map(({ name, description }) => {
    const routes = all.filter(({ tags }) => tags.includes(name));
    const entries = routes.map((route) => routeEntry(api, route));
    return { title: name, routes, content: [prose(description), entries] };
  });
  return [tokens(api), ...tagged, errors(api), objects(api, all)];
}

/** @param {Chapter} chapter */
function contentsItem({ title, routes }) {
  const links = routes?.map((route) =>
    h('li', '', h('a', { href: `#${route.operationId}` }, methodBadge(route), ' ', route.summary)),
  );
  return h(
    'li',
    '',
    h('a', { href: `#${title.toLowerCase()}` }, title),
    links && h('ul', '', links),
  );
}

/** Open beside the text, and folded above it. @param {Chapter[]} chapters */
function contents(chapters) {
  const details = h(
    'details',
    '',
    h('summary', '', 'Contents'),
    h('ul', '', chapters.map(contentsItem)),
  );
  const wide = matchMedia('(min-width: 56rem)');
  details.open = wide.matches;
  wide.addEventListener('change', () => (details.open = wide.matches));
  return details;
}

/** @param {Element} main @param {Description} api */
function show(main, api) {
  const chapters = chaptersOf(api);
  document.querySelector('nav')?.append(contents(chapters));
  main.append(
    ...prose(api.info.description),
    ...chapters.map(({ title, content }) =>
      h('section', { id: title.toLowerCase() }, h('h2', '', title), ...content),
    ),
  );
  // The browser looked for the address's target before there was one.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

document.documentElement.dataset.theme = recall('theme') ?? '';
const main = /** @type {Element} */ (document.querySelector('main'));
const api = await fetch('/openapi.json')
  .then((answer) => (answer.ok ? answer.json() : null))
  .catch(() => null);
if (api) show(main, api);
else main.append(h('p', { role: 'alert' }, 'The server did not answer. Reload to try again.'));

// A client made from the OpenAPI description, which fails on any answer that departs from it, or
// from the description of a release that knew the request.
import assert from 'node:assert/strict';

import { latest } from './releases.js';
import { today } from './schemas.js';

// Those of HTTP itself, of CORS and of browser security, which no operation lists.
const GENERAL_HEADERS = `access-control-allow-origin access-control-expose-headers cache-control
  connection content-encoding content-length content-security-policy content-type date keep-alive referrer-policy
  transfer-encoding vary x-content-type-options`.split(/\s+/);

function checkHeaders({ api, response, label }, headers) {
  const described = response.headers ?? {};
  const names = Object.keys(described).map((name) => name.toLowerCase());
  for (const name of api.closed ? headers.keys() : []) {
    assert.ok(GENERAL_HEADERS.includes(name) || names.includes(name), `${label}: header ${name}`);
  }
  for (const [name, header] of Object.entries(described)) {
    const { required, schema } = api.resolve(header);
    const text = headers.get(name);
    const value = schema.type === 'integer' ? Number(text) : text;
    if (text === null) assert.ok(!required, `${label} lacks the header ${name}`);
    else api.assertFits(value, schema, `${label}: ${name}`);
  }
}

/** Checks all but the body, and gives what the description expects of that. */
function checkHead(api, id, { status, headers }, type) {
  const { responses } = api.operations.get(id);
  const label = `${id} ${status}${api.closed ? '' : ', as released'}`;
  assert.ok(status >= 400 || responses[status], `${label} is not described`);
  const response = api.resolve(responses[status] ?? responses.default);
  assert.ok(type ? response.content?.[type] : !response.content, `${label}: the type ${type}`);
  const expectation = { api, response, label, media: response.content?.[type] };
  checkHeaders(expectation, headers);
  return expectation;
}

async function* readEvents(body, expectations) {
  let pending = '';
  for await (const text of body) {
    const blocks = (pending + text).split('\n\n');
    pending = blocks.pop();
    for (const block of blocks) {
      const fields = block.split('\n').map((line) => line.match(/^(\w+): (.*)$/).slice(1));
      const { event, id, data } = Object.fromEntries(fields);
      for (const { api, media, label } of expectations) {
        const schema = media['x-events'][event];
        assert.ok(schema || !api.closed, `${label}: the event ${event} is not described`);
        api.assertFits(JSON.parse(data), schema ?? true, `${label}: ${event}`);
      }
      yield { event, id, data: JSON.parse(data) };
    }
  }
}

/**
 * An answer without what CHANGELOG.md tells the latest release's programs to expect: the rows of
 * the organisers' standings for those who never took part, which have no rank and no seed.
 */
const withoutBreaks = (body) =>
  body?.items ? { ...body, items: body.items.filter((item) => item.seed !== null) } : body;

async function readBody(answer, type, expectations) {
  // Piped at once, since Node cancels a body that nobody holds when it collects the answer.
  if (type === 'text/event-stream')
    return readEvents(answer.body.pipeThrough(new TextDecoderStream()), expectations);
  const text = await answer.text();
  const checked = (value) => {
    for (const { api, media, label } of expectations)
      api.assertFits(api.closed ? value : withoutBreaks(value), media.schema, label);
    return value;
  };
  if (type === 'application/x-ndjson') {
    return text
      .split('\n')
      .slice(0, -1)
      .map((line) => checked(JSON.parse(line)));
  }
  return checked(type.endsWith('json') ? JSON.parse(text) : text);
}

const bodySchema = (operation) => operation.requestBody?.content['application/json']?.schema;

/** Any other body is a text or a file, and is sent as it is. */
const isJson = (body) => typeof body === 'object' && !Buffer.isBuffer(body);

/** A release promised nothing about a request that uses what came later. */
function knew(api, id, values) {
  const [then, now] = [api.operations.get(id), today.operations.get(id)];
  if (!then) return false;
  const isLater = ({ name }) => !then.parameters.some((parameter) => parameter.name === name);
  if (now.parameters.filter(isLater).some(({ name }) => name in values)) return false;
  const formatsOf = ({ parameters }) =>
    parameters.find(({ name }) => name === 'format')?.schema.enum ?? [];
  if (formatsOf(now).includes(values.format) && !formatsOf(then).includes(values.format))
    return false;
  const schema = isJson(values.body) && bodySchema(then);
  return !schema || !api.findFaults(values.body, schema).length;
}

/** Puts each argument where the operation wants it. */
export function buildRequest(operation, { token, body, ...values }) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const query = new URLSearchParams();
  let path = operation.path;
  for (const [name, value] of Object.entries(values)) {
    const place = operation.parameters.find((parameter) => parameter.name === name)?.in;
    if (place === 'path') path = path.replace(`{${name}}`, encodeURIComponent(value));
    else if (place === 'header') headers[name] = value;
    else query.set(name, value);
  }
  if (Buffer.isBuffer(body)) headers['Content-Type'] = 'text/csv';
  const text = isJson(body) ? JSON.stringify(body) : body;
  return { target: `${path}?${query}`, method: operation.method, headers, body: text };
}

/** What has been seen: "OPERATION STATUS TYPE" of each success, and the code of each problem. */
export const seen = new Set();

/**
 * Calls an operation, and gives the `status`, the checked `body` and the `headers`. `values` are
 * parameters by name, `token` and `body`. `method` replaces the right one, and `signal` the timeout.
 * A file is sent as a Buffer, and CSV then comes back as one. A server may bring its own `fetch`.
 */
export async function send(server, id, { method, signal, ...values } = {}) {
  const operation = today.operations.get(id);
  const { target, ...request } = buildRequest(operation, values);
  const answer = await (server.fetch ?? fetch)(server.url + target, {
    ...request,
    ...(method && { method }),
    signal: signal ?? AbortSignal.timeout(30_000),
  });
  const { status, headers } = answer;
  const type = status === 304 ? undefined : headers.get('Content-Type')?.split(';')[0];
  const apis = knew(latest.api, id, values) ? [today, latest.api] : [today];
  const expectations = apis.map((api) => checkHead(api, id, answer, type));
  const [{ response, label }] = expectations;
  const body =
    type === 'text/csv' && Buffer.isBuffer(values.body)
      ? Buffer.from(await answer.arrayBuffer())
      : type && (await readBody(answer, type, expectations));
  if (status < 400) {
    if (isJson(values.body))
      today.assertFits(values.body, bodySchema(operation), `${id}: the request`);
    seen.add(`${label} ${type ?? ''}`.trim());
  } else {
    assert.equal(body.status, status);
    assert.ok(response.description.includes(`\`${body.code}\``), `${label} lacks ${body.code}`);
    seen.add(body.code);
  }
  return { status, body, headers };
}

/** The same, expecting a status or a problem code. */
export async function call(server, id, expected, values) {
  const { status, body, headers } = await send(server, id, values);
  const outcome = status < 400 ? status : body.code;
  assert.equal(outcome, expected, `${id} ${status}: ${JSON.stringify(body)}`);
  return { body, headers };
}

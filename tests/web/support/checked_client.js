// A client made from the OpenAPI description, which fails on any answer that departs from it.
import assert from 'node:assert/strict';

import { assertFits, operations, resolve } from './schemas.js';

// Those of HTTP itself, of CORS and of browser security, which no operation lists.
const GENERAL_HEADERS = `access-control-allow-origin access-control-expose-headers cache-control
  connection content-length content-security-policy content-type date keep-alive referrer-policy
  transfer-encoding vary x-content-type-options`.split(/\s+/);

const namesCode = (response, code) => resolve(response).description.includes(`\`${code}\``);

function checkHeaders(answer, described, label) {
  const names = Object.keys(described).map((name) => name.toLowerCase());
  for (const name of answer.headers.keys()) {
    assert.ok(GENERAL_HEADERS.includes(name) || names.includes(name), `${label}: header ${name}`);
  }
  for (const [name, header] of Object.entries(described)) {
    const { required, schema } = resolve(header);
    const text = answer.headers.get(name);
    if (text === null) assert.ok(!required, `${label} lacks the header ${name}`);
    else assertFits(schema.type === 'integer' ? Number(text) : text, schema, `${label}: ${name}`);
  }
}

async function* readEvents(body, schemas, label) {
  let pending = '';
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    const blocks = (pending + text).split('\n\n');
    pending = blocks.pop();
    for (const block of blocks) {
      const fields = block.split('\n').map((line) => line.match(/^(\w+): (.*)$/).slice(1));
      const { event, id, data } = Object.fromEntries(fields);
      assert.ok(schemas[event], `${label}: the event ${event} is not described`);
      assertFits(JSON.parse(data), schemas[event], `${label}: ${event}`);
      yield { event, id, data: JSON.parse(data) };
    }
  }
}

async function readBody(answer, type, media, label) {
  if (type === 'text/event-stream') return readEvents(answer.body, media['x-events'], label);
  const text = await answer.text();
  const checked = (value) => (assertFits(value, media.schema, label), value);
  if (type === 'application/x-ndjson') {
    return text
      .split('\n')
      .slice(0, -1)
      .map((line) => checked(JSON.parse(line)));
  }
  return checked(type.endsWith('json') ? JSON.parse(text) : text);
}

/** Puts each argument where the operation wants it. */
function buildRequest(operation, { token, body, ...values }) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const query = new URLSearchParams();
  let path = operation.path;
  for (const [name, value] of Object.entries(values)) {
    const place = operation.parameters.find((parameter) => parameter.name === name)?.in;
    if (place === 'path') path = path.replace(`{${name}}`, encodeURIComponent(value));
    else if (place === 'header') headers[name] = value;
    else query.set(name, value);
  }
  const text = typeof body === 'object' ? JSON.stringify(body) : body;
  return { target: `${path}?${query}`, method: operation.method, headers, body: text };
}

/** What has been seen: "OPERATION STATUS TYPE" of each success, and the code of each problem. */
export const seen = new Set();

/**
 * Calls an operation, expecting a status or a problem code, and gives the checked `body` and the
 * `headers`. `values` are parameters by name, `token` and `body`. `method` replaces the right one.
 */
export async function call(server, id, expected, { method, ...values } = {}) {
  const operation = operations.get(id);
  const { target, ...request } = buildRequest(operation, values);
  const answer = await fetch(server.url + target, {
    ...request,
    ...(method && { method }),
    signal: AbortSignal.timeout(30_000),
  });
  const { status, headers } = answer;
  const label = `${id} ${status}`;
  const response = resolve(operation.responses[status] ?? operation.responses.default);
  checkHeaders(answer, response.headers ?? {}, label);

  const type = status === 304 ? undefined : headers.get('Content-Type')?.split(';')[0];
  assert.ok(type ? response.content?.[type] : !response.content, `${label}: the type ${type}`);
  const body = type && (await readBody(answer, type, response.content[type], label));
  assert.equal(status < 400 ? status : body.code, expected, `${label}: ${JSON.stringify(body)}`);
  if (status < 400) {
    assert.ok(operation.responses[status], `${label} is not described`);
    const schema = operation.requestBody?.content['application/json'].schema;
    if (values.body) assertFits(values.body, schema, `${id}: the request`);
    seen.add(`${label} ${type ?? ''}`.trim());
  } else {
    assert.equal(body.status, status);
    assert.ok(namesCode(response, body.code), `${label} does not list ${body.code}`);
    seen.add(body.code);
  }
  return { body, headers };
}

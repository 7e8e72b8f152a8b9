// The OpenAPI description, and checking values against its schemas.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

export const description = JSON.parse(
  readFileSync(new URL('../../../api/web/openapi.json', import.meta.url), 'utf8'),
);

/** What `node` refers to, overlaid with its own members. */
export function resolve(node) {
  if (!node?.$ref) return node;
  const { $ref, ...own } = node;
  const target = $ref
    .split('/')
    .slice(1)
    .reduce((at, name) => at[name], description);
  return { ...resolve(target), ...own };
}

/** By operationId. Each has its `method`, its `path`, and all its `parameters`. */
export const operations = new Map(
  Object.entries(description.paths).flatMap(([path, { parameters = [], ...methods }]) =>
    Object.entries(methods).map(([method, operation]) => [
      operation.operationId,
      {
        ...operation,
        method: method.toUpperCase(),
        path,
        parameters: [...parameters, ...(operation.parameters ?? [])].map(resolve),
      },
    ]),
  ),
);

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

// The published schemas are open, so that clients survive growth. Here they are closed, so that
// growth cannot go undescribed. Only a whole value is closed: its parts each know some fields.
function closeParts({ 'x-extensible-enum': known, ...schema }) {
  if (known) schema.enum = known;
  if (schema.$ref) schema.$ref = schema.$ref.replace('#/components/schemas/', '');
  if (schema.properties) schema.properties = mapValues(schema.properties, close);
  for (const key of ['items', 'additionalProperties']) schema[key] &&= close(schema[key]);
  for (const key of ['allOf', 'anyOf']) schema[key] &&= schema[key].map(closeParts);
  return schema;
}

function close(schema) {
  return schema === true ? schema : { ...closeParts(schema), unevaluatedProperties: false };
}

const ajv = addFormats(new Ajv({ strictTypes: false, allErrors: true }));
for (const [name, schema] of Object.entries(description.components.schemas)) {
  ajv.addSchema(closeParts(schema), name);
}

const validators = new Map();

export function assertFits(value, schema, label) {
  const key = JSON.stringify(schema);
  if (!validators.has(key)) validators.set(key, ajv.compile(close(schema)));
  const validate = validators.get(key);
  if (validate(value)) return;
  const faults = validate.errors.map(
    ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
  );
  assert.fail([label, ...faults, JSON.stringify(value)].join('\n'));
}

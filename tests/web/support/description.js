// An OpenAPI description, and checking values against its schemas.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

// Only a whole value is closed: its parts each know some fields.
function prepareParts({ 'x-extensible-enum': known, 'x-default': _, ...schema }, closed) {
  const [whole, part] = [prepare, prepareParts].map((step) => (inner) => step(inner, closed));
  // Its `type` says whether it may be null.
  if (known && closed) schema.enum = [...new Set([...known, null])];
  if (schema.$ref) schema.$ref = schema.$ref.replace('#/components/schemas/', '');
  if (schema.properties) schema.properties = mapValues(schema.properties, whole);
  for (const key of ['items', 'additionalProperties']) schema[key] &&= whole(schema[key]);
  if (schema.propertyNames) schema.propertyNames = part(schema.propertyNames);
  for (const key of ['allOf', 'anyOf']) schema[key] &&= schema[key].map(part);
  return schema;
}

function prepare(schema, closed) {
  if (schema === true) return schema;
  return { ...prepareParts(schema, closed), ...(closed && { unevaluatedProperties: false }) };
}

function listOperations(description, resolve) {
  return Object.entries(description.paths).flatMap(([path, { parameters = [], ...methods }]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path,
      parameters: [...parameters, ...(operation.parameters ?? [])].map(resolve),
    })),
  );
}

/**
 * The published schemas are open, so that clients survive growth. `closed` closes them, so that
 * growth cannot go undescribed.
 */
export function readDescription(file, { closed }) {
  const description = JSON.parse(readFileSync(file, 'utf8'));
  const answersIn = (node) => (node?.['x-on-request'] ? [node] : Object.values(node ?? {}).filter((inner) => typeof inner === 'object').flatMap(answersIn));
  for (const answer of answersIn(description)) Object.assign(answer.content, answer['x-on-request']);

  /** What `node` refers to, overlaid with its own members. */
  function resolve(node) {
    if (!node?.$ref) return node;
    const { $ref, ...own } = node;
    const target = $ref
      .split('/')
      .slice(1)
      .reduce((at, name) => at[name], description);
    return { ...resolve(target), ...own };
  }

  // Tidying a validator's code takes longer than all its runs in a test would gain.
  const code = { optimize: false };
  const ajv = addFormats(new Ajv({ strictTypes: false, allErrors: true, code }));
  for (const [name, schema] of Object.entries(description.components.schemas)) {
    ajv.addSchema(prepareParts(schema, closed), name);
  }
  const validators = new Map();

  function findFaults(value, schema) {
    const key = JSON.stringify(schema);
    if (!validators.has(key)) validators.set(key, ajv.compile(prepare(schema, closed)));
    const validate = validators.get(key);
    return (validate(value) ? [] : validate.errors).map(
      ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
    );
  }

  function assertFits(value, schema, label) {
    const faults = findFaults(value, schema);
    if (faults.length) assert.fail([label, ...faults, JSON.stringify(value)].join('\n'));
  }

  /** By operationId. Each has its `method`, its `path`, and all its `parameters`. */
  const operations = new Map(
    listOperations(description, resolve).map((operation) => [operation.operationId, operation]),
  );
  return { description, closed, operations, resolve, findFaults, assertFits };
}

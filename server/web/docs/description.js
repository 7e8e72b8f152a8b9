// Finding one's way in the OpenAPI description.

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [format]
 * @property {string} [description]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {string[]} [required]
 * @property {Schema} [items]
 * @property {Schema[]} [allOf]
 * @property {Schema[]} [anyOf]
 * @property {(string | null)[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [minLength]
 * @property {number} [maxLength]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {unknown} [default]
 * @property {unknown[]} [examples]
 */
/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} in
 * @property {boolean} [required]
 * @property {string} description
 * @property {Schema} schema
 * @property {string} [example]
 */
/** @typedef {{summary: string, value: {status: number, code: string}}} Refusal */
/** @typedef {{schema: Schema, example?: string, examples?: Record<string, Refusal>}} Media */
/** @typedef {{description: string, headers?: object, content?: Record<string, Media>,
 *   'x-on-request'?: Record<string, Media>}} Answer */
/**
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string[]} tags
 * @property {string} summary
 * @property {string} [description]
 * @property {Record<string, string[]>[]} [security]
 * @property {Parameter[]} [parameters]
 * @property {{content: Record<string, Media>}} [requestBody]
 * @property {Record<string, Answer>} responses
 */
/**
 * @typedef {object} Description
 * @property {{description: string}} info
 * @property {{name: string, description: string}[]} tags
 * @property {Record<string, string[]>[]} security
 * @property {Record<string, Record<string, Operation> & {parameters?: Parameter[]}>} paths
 * @property {{
 *   securitySchemes: Record<string, {description: string}>,
 *   responses: Record<string, Answer>,
 *   schemas: Record<string, Schema>,
 * }} components
 */
/** @typedef {ReturnType<typeof routesOf>[number]} Route */

/**
 * What `node` refers to, overlaid with its own members.
 * @template {object} T
 * @param {Description} api
 * @param {T & {$ref?: string}} node
 * @returns {T}
 */
export function resolve(api, node) {
  if (!node.$ref) return node;
  const names = node.$ref.split("/").slice(1);
  const target = names.reduce((at, name) => at[name], /** @type {any} */ (api));
  return { ...resolve(api, target), ...node, $ref: undefined };
}

/** The name of the schema that this one refers to. @param {Schema} schema */
export const nameOf = (schema) => schema.$ref?.split("/").at(-1);

/**
 * An object's fields, inherited ones first.
 * @param {Description} api
 * @param {Schema} schema
 * @returns {{name: string, schema: Schema, required: boolean}[]}
 */
export function fieldsOf(api, schema) {
  const { allOf = [], properties = {}, required = [] } = resolve(api, schema);
  return [
    ...allOf.flatMap((base) => fieldsOf(api, base)),
    ...Object.entries(properties).map(([name, field]) => ({
      name,
      schema: field,
      required: required.includes(name),
    })),
  ];
}

/** Every operation, with what it inherits and refers to filled in. @param {Description} api */
export function routesOf(api) {
  return Object.entries(api.paths).flatMap(([path, { parameters = [], ...methods }]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path,
      security: operation.security ?? api.security,
      parameters: [...parameters, ...(operation.parameters ?? [])].map((one) => resolve(api, one)),
      body: operation.requestBody?.content["application/json"]?.schema,
      takesOnlyFile: operation.requestBody && !operation.requestBody.content["application/json"],
      answers: Object.entries(operation.responses).map(([status, answer]) => ({
        status,
        ...withAllForms(resolve(api, answer)),
      })),
    })),
  );
}

/** One example for each error code, by status. @param {Description} api */
export function problemsOf(api) {
  return Object.values(api.components.responses)
    .flatMap(({ content }) => Object.values(content?.["application/problem+json"]?.examples ?? {}))
    .sort((a, b) => a.value.status - b.value.status);
}

/** @param {Answer} answer @returns {Answer} */
function withAllForms(answer) {
  return { ...answer, content: { ...answer.content, ...answer["x-on-request"] } };
}

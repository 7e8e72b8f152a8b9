// Types, lists of fields, and the entries of the Objects section.
import { h } from "../core/dom.js";
import { fieldsOf, nameOf, resolve } from "./description.js";
import { formatJson } from "./examples.js";
import { inline, listing, prose } from "./text.js";

/** @import { Description, Schema } from './description.js' */

/** Anything simpler is spelt out where it is used. @param {Schema} schema */
export const hasEntry = (schema) => Boolean(schema.properties || schema.anyOf);

/**
 * @param {Description} api
 * @param {Schema} schema
 * @returns {(Node | string)[]}
 */
export function typeOf(api, schema) {
  const name = nameOf(schema);
  const whole = resolve(api, schema);
  if (name && hasEntry(whole)) return [h("a", { href: `#object-${name}` }, name)];
  const { type = "any", format, items, additionalProperties: values } = whole;
  const options =
    whole.anyOf?.map((option) => typeOf(api, option)) ??
    [type].flat().map((kind) => {
      if (kind === "array" && items) return ["list of ", ...typeOf(api, items)];
      if (typeof values === "object") return ["map of ", ...typeOf(api, values)];
      return [kind === "string" && format === "date-time" ? "time" : kind];
    });
  return options.flatMap((option, index) => (index ? [" or ", ...option] : option));
}

/** @param {number | undefined} low @param {number | undefined} high */
function range(low, high, unit = "") {
  const [from, to] = [low, high].map((bound) => bound?.toLocaleString("en"));
  if (from && to) return (from === to ? from : `${from} to ${to}`) + unit;
  return from ? `from ${from}${unit}` : to && `at most ${to}${unit}`;
}

/** The values allowed, in Markdown. @param {Description} api @param {Schema} schema */
function limitsOf(api, schema) {
  /** @type {Schema & {'x-extensible-enum'?: string[]}} */
  const value = resolve(api, schema.items ?? schema);
  // An object without an entry of its own is told by its members' names.
  const members = Object.keys(schema.properties ?? {});
  const words = (value.enum ?? value["x-extensible-enum"] ?? members).filter(Boolean);
  return [
    words.map((word) => `\`${word}\``).join(" "),
    range(schema.minimum, schema.maximum),
    range(schema.minLength, schema.maxLength, " characters"),
    range(schema.minItems, schema.maxItems, " items"),
    ...Object.entries(schema).map(
      ([key, text]) => /^(x-)?default$/.test(key) && `default \`${text}\``,
    ),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Description} api
 * @param {{name: string, schema: Schema, note?: string | false, description?: string}[]} fields
 */
export function fieldList(api, fields) {
  const rows = fields.map(({ name, schema, note, description }) => {
    const whole = resolve(api, schema);
    const linked = schema.$ref && hasEntry(whole);
    const limits = !linked && limitsOf(api, whole);
    return h(
      "div",
      "",
      h(
        "dt",
        "",
        h("code", "", name),
        " ",
        h("span", "type", typeOf(api, schema)),
        " ",
        note && h("span", "note", note),
      ),
      h(
        "dd",
        "",
        prose(description ?? (linked ? schema : whole).description),
        limits && h("p", "limits", inline(limits)),
      ),
    );
  });
  return h("dl", "fields", rows);
}

/** @param {Description} api @param {string} name @param {Schema} schema */
export function objectEntry(api, name, schema) {
  const fields = fieldsOf(api, schema).map((field) => ({
    ...field,
    note: !field.required && "optional",
  }));
  return h(
    "article",
    { id: `object-${name}` },
    h("h3", "", name),
    h(
      "div",
      "explanation",
      prose(schema.description),
      fields.length ? fieldList(api, fields) : h("p", "", typeOf(api, schema)),
    ),
    schema.examples &&
      h("div", "samples", h("div", "listing", listing(formatJson(schema.examples[0])))),
  );
}

// Today's OpenAPI description.
import { readDescription } from './description.js';

export const today = readDescription(new URL('../../../api/openapi.json', import.meta.url), {
  closed: true,
});

export const { description, operations, resolve, assertFits } = today;

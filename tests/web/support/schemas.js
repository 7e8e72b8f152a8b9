// Today's OpenAPI description, as the build has joined it from its parts.
import { dirname, join } from 'node:path';

import { readDescription } from './description.js';
import { BINARY } from './server.js';

export const DESCRIPTION_FILE = join(dirname(BINARY), 'generated/openapi.json');

export const today = readDescription(DESCRIPTION_FILE, { closed: true });

export const { description, operations, resolve, assertFits } = today;

// What each release left in tests/released/.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { readDescription } from './description.js';

export const RELEASED = fileURLToPath(new URL('../../released', import.meta.url));

export function openRelease(name) {
  const path = (file) => join(RELEASED, name, file);
  return {
    name,
    path,
    read: (file) => JSON.parse(readFileSync(path(file), 'utf8')),
    /** Only the latest has a description. The earlier ones keep just their databases. */
    api: existsSync(path('openapi.json')) && readDescription(path('openapi.json'), { closed: false }),
  };
}

export const releases = (existsSync(RELEASED) ? readdirSync(RELEASED) : []).map(openRelease);
export const latest = releases.find(({ api }) => api);

// As much of `fetch` as the checked client uses. Node's own takes several times the processor time
// for a request, which would leave the servers waiting for the crowd.
import { request } from 'node:http';
import { Readable } from 'node:stream';

/** By events, since `node:stream/consumers` makes a Blob or a decoder for each answer. */
const readWhole = (answer) =>
  new Promise((resolve, reject) => {
    const parts = [];
    answer.on('data', (part) => parts.push(part));
    answer.on('end', () => resolve(Buffer.concat(parts))).on('error', reject);
  });

const viewOf = (headers) => ({
  get: (name) => headers[name.toLowerCase()] ?? null,
  keys: () => Object.keys(headers),
});

/** Any failure is an error with a `code`, such as ECONNRESET or ABORT_ERR. */
export const fetchThrough =
  (agent) =>
  (url, { body, ...options }) =>
    new Promise((resolve, reject) => {
      const answered = (answer) =>
        resolve({
          status: answer.statusCode,
          headers: viewOf(answer.headers),
          text: () => readWhole(answer).then(String),
          arrayBuffer: () => readWhole(answer),
          get body() {
            return Readable.toWeb(answer);
          },
        });
      const sent = request(url, { ...options, agent }, answered).on('error', reject);
      // Node would give the body of a DELETE no length, and so lose it.
      if (body) sent.setHeader('Content-Length', Buffer.byteLength(body));
      sent.end(body);
    });

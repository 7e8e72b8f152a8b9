// As much of `fetch` as the checked client uses. Node's own takes several times the processor time
// for a request, which would leave the servers waiting for the crowd.
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';

/** Any failure is an error with a `code`, such as ECONNRESET or ABORT_ERR. */
export const fetchThrough =
  (agent) =>
  (url, { body, ...options }) =>
    new Promise((resolve, reject) => {
      const answered = (answer) =>
        resolve({
          status: answer.statusCode,
          headers: new Headers(answer.headers),
          text: () => text(answer),
          arrayBuffer: () => buffer(answer),
          get body() {
            return Readable.toWeb(answer);
          },
        });
      request(url, { ...options, agent }, answered)
        .on('error', reject)
        .end(body);
    });

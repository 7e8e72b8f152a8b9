// Where the crowd's webhooks go. Each has a path of its own.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** `receive(key, message)` gives the status to answer with. */
export async function startReceiver(receive) {
  const server = createServer(async (request, response) => {
    // A sender that is killed leaves half a message.
    const message = await json(request).catch(() => null);
    response.writeHead(message ? receive(request.url.slice(1), message) : 400).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

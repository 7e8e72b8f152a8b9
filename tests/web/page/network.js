// A network between a browser and the server: it can be slow, and its connections can die without a word.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Each byte takes half of `latencyMs` to cross it, in either direction. The caller must `close` it. */
export async function startNetwork(serverUrl, latencyMs = 0) {
  const connections = [];

  function carry(from, to, connection) {
    // Timers of one length go off in the order in which they were set.
    const later = (act) => setTimeout(() => connection.isFrozen || act(), latencyMs / 2);
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => undefined);
  }

  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port: new URL(serverUrl).port, noDelay: true });
    const connection = { sockets: [near, far], isFrozen: false };
    connections.push(connection);
    carry(near, far, connection);
    carry(far, near, connection);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${relay.address().port}`,

    /** The connections that are open carry nothing more, and neither end is told. New ones work. */
    freeze() {
      for (const connection of connections) connection.isFrozen = true;
    },

    close() {
      relay.close();
      for (const socket of connections.flatMap(({ sockets }) => sockets)) socket.destroy();
    },
  };
}

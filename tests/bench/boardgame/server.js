// The reference for a pushed move's cost: boardgame.io with its in-memory store, on loopback.
import { createRequire } from "node:module";
import process from "node:process";

import { game } from "./game.js";

// The package's entry points are folders, which `import` cannot name.
const { Server } = createRequire(import.meta.url)("boardgame.io/server");

// It hands `port` to Node's listen() as it is, which is the only way to give it a host.
const { appServer } = await Server({ games: [game], origins: false }).run({
  port: { host: "127.0.0.1", port: 0 },
});
process.stdout.write(`listening on http://127.0.0.1:${appServer.address().port}\n`);

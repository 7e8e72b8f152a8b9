// A push service on loopback, with the browsers that subscribe to it. It refuses what a real one
// would, and reads each message with the http_ece package, as only the browser could.
import assert from 'node:assert/strict';
import { createECDH, createPublicKey, randomBytes, verify } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import ece from 'http_ece';

import { assertFits } from '../../support/schemas.js';

const PATIENCE_MS = 30_000;
const DAY_S = 24 * 3600;

const decode = (text) => Buffer.from(text, 'base64url');

/** Checks an Authorization header by RFC 8292, and gives its key and its claims. */
function checkVapid(header, audience, nowMs) {
  const [, head, body, signature, key] = header.match(/^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), k=([\w-]+)$/);
  const [x, y] = [decode(key).subarray(1, 33), decode(key).subarray(33)].map((half) => half.toString('base64url'));
  const signer = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const signed = Buffer.from(`${head}.${body}`);
  assert.ok(verify('sha256', signed, { key: signer, dsaEncoding: 'ieee-p1363' }, decode(signature)), 'the signature');
  assert.equal(JSON.parse(decode(head)).alg, 'ES256');
  const claims = JSON.parse(decode(body));
  assert.equal(claims.aud, audience);
  const lifeS = claims.exp - nowMs / 1000;
  assert.ok(nowMs === null || (lifeS > 0 && lifeS <= DAY_S), `the token lasts ${lifeS} s`);
  return { key, claims };
}

class Browser extends EventEmitter {
  /** What the service answers for it. With 0 it hangs. */
  status = 201;
  /** Further headers of that answer. */
  headers = {};
  /** How often the site has posted, whatever the answer. */
  calls = 0;
  /** Those not yet taken by `next`. Each has the message's members, and `text`, `headers` and `claims`. */
  messages = [];
  /** A type of message that is not to be kept. */
  ignored = null;
  #keys = createECDH('prime256v1');
  #auth = randomBytes(16);
  #siteKey;

  constructor(endpoint, siteKey) {
    super();
    this.#siteKey = siteKey;
    const keys = { p256dh: this.#keys.generateKeys('base64url'), auth: this.#auth.toString('base64url') };
    /** As a real one serialises. */
    this.subscription = { endpoint, expirationTime: null, keys };
  }

  /** Waits for the next message. */
  async next() {
    if (!this.messages.length) await once(this, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) });
    return this.messages.shift();
  }

  take(headers, body, nowMs) {
    const { key, claims } = checkVapid(headers.authorization, new URL(this.subscription.endpoint).origin, nowMs);
    if (this.#siteKey) assert.equal(key, this.#siteKey);
    assert.equal(headers['content-encoding'], 'aes128gcm');
    assert.match(headers.ttl, /^\d+$/);
    assert.match(headers.topic, /^[\w-]{1,32}$/);
    assert.match(headers.urgency, /^(very-low|low|normal|high)$/);
    assert.ok(body.length <= 4096);
    const text = ece.decrypt(body, { version: 'aes128gcm', privateKey: this.#keys, authSecret: this.#auth }).toString();
    const message = JSON.parse(text);
    assertFits(message, { $ref: '#/components/schemas/PushMessage' }, 'a push message');
    if (message.type === this.ignored) return;
    this.messages.push({ ...message, text, headers, claims });
    this.emit('message');
  }
}

/**
 * The caller must `close` it. A site reaches it with `flags`, and a `--public-url`.
 * `now` gives the date as the site has it. Without `checksDate`, a token's expiry is not checked.
 * `browser(siteKey)` subscribes a new browser, which then takes only what that key has signed.
 */
export async function startPushService({ now = Date.now, checksDate = true } = {}) {
  const browsers = [];
  const unanswered = new Set();
  const http = createServer(async (request, response) => {
    const browser = browsers[request.url.split('/').at(-1)];
    const { status, headers } = browser;
    const body = await buffer(request).catch(() => null);
    if (!body) return; // the site has been stopped
    browser.calls++;
    if (status === 201) browser.take(request.headers, body, checksDate ? now() : null);
    if (status) response.writeHead(status, headers).end();
    else unanswered.add(response.on('close', () => unanswered.delete(response)));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${http.address().port}`;
  return {
    flags: ['--push-allow', '127.0.0.1'],
    browser(siteKey) {
      browsers.push(new Browser(`${origin}/secret/${browsers.length}`, siteKey));
      return browsers.at(-1);
    },
    /** How many posts hang. */
    get openCount() {
      return unanswered.size;
    },
    close: () => http.close().closeAllConnections(),
  };
}

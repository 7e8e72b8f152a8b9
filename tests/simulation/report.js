// The log of a run, and the few lines of it that explain a fault.
import { buildRequest } from '../web/support/checked_client.js';
import { operations } from '../web/support/schemas.js';

const MOST_LINES = 30;

const shorten = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

function describeAnswer({ status, body, span }) {
  if (!status) return span.outcome === 'pending' ? 'no answer yet' : 'no answer';
  const brief =
    (status >= 400 && (body.rule ?? body.code)) ||
    [body?.id, body?.status, body?.version && `v${body.version}`].join(' ');
  return `${status} ${brief}`.trim();
}

function describe({ step, note, exchange }) {
  const place = String(step).padStart(6);
  if (note) return `${place}  -- ${note}`;
  const { 'Idempotency-Key': _, ...values } = exchange.values;
  const { method, target, body = '' } = buildRequest(operations.get(exchange.id), values);
  const sent = exchange.text ? JSON.stringify(exchange.text) : body;
  const request = `${method} ${target.replace(/\?$/, '')} ${shorten(sent, 260)}`.trim();
  return `${place}  ${exchange.caller.name}: ${request} -> ${describeAnswer(exchange)}`;
}

/** Of a player, only their account and their dealings tell. Their play elsewhere would drown those. */
function tellsOf({ id: operation, caller, values, about, body }, id) {
  if (values.id === id || body?.id === id) return true;
  const isElsewhere = /^\/v1\/(match|tournaments)/.test(operations.get(operation).path);
  if (/Roster|Slip|Program|^report/.test(operation)) return about.includes(id);
  if (isElsewhere) return body?.tournament === id && operation !== 'playMove';
  return caller.player === id || about.includes(id);
}

export class Log {
  step = 0;
  #entries = [];

  /** Reads are left out, as they change nothing; but a stream or a poll makes a player present. */
  add(exchange) {
    const changes = operations.get(exchange.id).method !== 'GET' && exchange.id !== 'gradeList';
    if (changes || /^(watch|await)/.test(exchange.id))
      this.#entries.push({ step: this.step, exchange });
  }

  note(note) {
    this.#entries.push({ step: this.step, note });
  }

  /**
   * The latest requests that touch any of the ids, and the mishaps among them. Each id gets a share
   * of the lines, so that a busy player does not crowd out a match.
   */
  about(ids) {
    const chosen = new Set();
    const requests = this.#entries.filter(({ exchange }) => exchange);
    for (const id of ids) {
      const telling = requests.filter(({ exchange }) => tellsOf(exchange, id));
      const share = Math.ceil(MOST_LINES / ids.length);
      const withoutMoves = telling.filter(({ exchange }) => exchange.id !== 'playMove');
      for (const entry of [...withoutMoves.slice(-share), ...telling.slice(-3)]) chosen.add(entry);
    }
    const first = Math.max(
      0,
      this.#entries.findIndex((entry) => chosen.has(entry)),
    );
    const mishaps = this.#entries.slice(first).filter(({ note }) => note);
    for (const entry of mishaps.slice(-MOST_LINES / 2)) chosen.add(entry);
    return this.#entries.filter((entry) => chosen.has(entry)).map(describe);
  }
}

/** How often each operation succeeded, and each other thing of note happened. */
export class Tally extends Map {
  count(name, times = 1) {
    this.set(name, (this.get(name) ?? 0) + times);
  }
}

export function describePlan({ seed, database, membersOnly, rateLimit, webhooks, push, favourites }) {
  const unusual = [
    membersOnly && 'members only',
    !rateLimit && 'no limits',
    !webhooks && 'no webhooks',
    !push && 'no push',
  ];
  const site = [database, ...unusual.filter(Boolean)].join(', ');
  return `seed ${seed} (${site}; favours ${favourites.join(', ')})`;
}

export function describeFault({ plan, log, model }, { kind, detail, about }) {
  const named = about.map((id) =>
    model.players.has(id) ? `${id} (${model.players.get(id).name})` : id,
  );
  return [
    `FAULT: ${kind}`,
    `  ${shorten(detail, 1500)}`,
    `  at step ${log.step} of ${describePlan(plan)}`,
    `  to repeat it: ./run simulate ${plan.seed}`,
    `  what happened to ${named.join(', ') || 'the site'}:`,
    ...log.about(about),
  ].join('\n');
}

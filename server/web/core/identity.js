// Becoming, changing and ceasing to be a player, and acting as one.
import { ApiError, get, request, twice } from "./api.js";
import { Channel } from "./channel.js";
import { link } from "./controls.js";
import { nameOf, t, typedName } from "./i18n.js";
import { confirm, tell } from "./messages.js";
import { address } from "./router.js";
import { amendSession, noteSuspension, session, setSession, signedOutName } from "./session.js";
import { refreshSite, siteTexts } from "./site.js";
import { recall, remember } from "./storage.js";

/** @import { Player, Schemas, Session } from './types.js' */

/** The player's account, each time that it is read. @type {Channel<Player>} */
export const accountReadings = new Channel();

/** Whether the account outlives this browser's token. A pupil has a slip, or can be given one.
 * @param {Player} me */
export const hasWayBack = (me) =>
  Boolean(me.has_password || me.has_recovery_code || me.enrolled_by_id);

/** Whether a visitor can become a player. */
export const takesNewPlayers = () => refreshSite().then(() => siteTexts()?.registration === "open");

/** The id of an account that was made here, just before it is signed in to. @type {Channel<string>} */
export const newcomers = new Channel();

/** A guest who is not signed in yet. @type {Promise<Session> | null} */
let newcomer = null;

function newGuest() {
  newcomer ??= request("POST", "/players", { token: null }).then(
    ({ id, name, token }) => ({ id, name, token }),
    (error) => {
      newcomer = null;
      const isClosed = error.status === 401 || error.status === 403;
      throw isClosed ? new ApiError(403, { code: "registration_closed" }) : error;
    },
  );
  return newcomer;
}

/** A visitor becomes a guest, but someone who was signed out is asked first. */
async function requirePlayer() {
  if (session()) return;
  const former = signedOutName();
  if (former) {
    if (!(await takesNewPlayers())) throw new ApiError(401, { code: "unauthorized" });
    const signIn = link(t("account.sign_in"), address("account"), "button");
    await confirm(t("account.as_guest"), t("account.signed_out", { name: nameOf(former) }), signIn);
  }
  const guest = await newGuest();
  newcomer = null;
  if (session()) return;
  newcomers.send(guest.id);
  setSession(guest, true);
}

/** @param {string} method @param {string} path @param {import('./api.js').Options} [options] */
export async function requestAsPlayer(method, path, options) {
  await requirePlayer();
  return request(method, path, options).catch(async (error) => {
    if (error.status !== 401 || session()) throw error;
    await requirePlayer();
    return request(method, path, options);
  });
}

/** @param {string} path @param {object} [body] */
export const post = (path, body) => requestAsPlayer("POST", path, { body });

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Posts what must happen once, even if an answer is lost.
 * @param {string} path @param {object} body @param {number} [timeoutMs] */
export function create(path, body, timeoutMs) {
  const key = newKey();
  return twice(() => requestAsPlayer("POST", path, { body, key, timeoutMs }));
}

/** Another device may have changed the name, and a suspension may have begun or ended.
 * core/live.js asks when the player's stream is refused. */
export async function refreshName() {
  const token = session()?.token;
  if (!token) return;
  /** @type {Player} */
  const me = await request("GET", "/me", { token }).catch((error) => {
    if (error.code === "suspended") noteSuspension(token, error.problem);
    throw error;
  });
  amendSession(token, { name: me.name });
  noteSuspension(token, null);
  if (session()?.token === token) accountReadings.send(me);
}

/** Gives a general refusal the words that fit a form. @param {string} code @param {string} exact */
export const reword = (code, exact) => (/** @type {ApiError} */ error) => {
  throw error.code === code ? new ApiError(error.status, { code: exact }) : error;
};

/** The passwords that were sent and not answered, and so may be the current one. @type {Set<string>} */
const unanswered = new Set();

/** @param {string} token @param {Record<string, string | undefined>} body @returns {Promise<Player>} */
async function patch(token, body) {
  let refusal;
  for (const current_password of [body.current_password, ...unanswered]) {
    try {
      const player = await request("PATCH", "/me", { token, body: { ...body, current_password } });
      unanswered.clear();
      return player;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.passing && body.password) unanswered.add(body.password);
      if (error.code !== "forbidden" && error.problem.field !== "current_password") throw error;
      refusal = new ApiError(error.status, { code: "wrong_current_password" });
    }
  }
  throw refusal;
}

/** @param {Session} player @param {Record<string, string | undefined>} body */
export async function changeAccount({ token }, body) {
  const me = await twice(() => patch(token, body));
  // A new password ends every other token, the stream's included.
  amendSession(token, { name: me.name, ...(body.password && { eventsToken: undefined }) });
  if (session()?.token === token) accountReadings.send(me);
}

/**
 * By way of a guest, whose change of name can be repeated. A registration could not: once its answer
 * is lost, the name is taken by a player to whom nobody has the token.
 * @param {Record<string, string | undefined>} body
 */
export async function signUp(body, inPassing = false) {
  const guest = await twice(newGuest);
  const { name } = await twice(() => patch(guest.token, body));
  newcomer = null;
  newcomers.send(guest.id);
  setSession({ ...guest, name }, inPassing);
}

/** Asks before an account is left that has something to lose, and no way back. */
async function confirmLeaving() {
  const left = session();
  if (!left) return;
  // The old name may be somebody else's by now. A token that has ended leaves nobody to lose.
  const me = await request("GET", "/me", { token: left.token }).catch(async (error) => {
    // The server tells nothing of a suspended account, so only its player knows what is at stake.
    if (error.code === "suspended")
      await confirm(t("account.sign_in"), t("account.suspended.ask", { name: nameOf(left.name) }));
    else if (error.status !== 401) throw error;
  });
  if (!me || hasWayBack(me)) return;
  const lists = await Promise.all([
    get("/matches", { player: me.name, limit: 1 }),
    // A teacher who tries out a slip may never have played.
    get("/tournaments", { organiser: me.name, limit: 1 }),
  ]);
  if (lists.some(({ items }) => items.length))
    await confirm(t("account.sign_in"), t("account.sign_in.ask", { name: nameOf(me.name) }));
}

/** A suspended player is signed in too, to take their data or to leave.
 * @param {Schemas['Token']} made */
async function enter({ token, name, player_id: id }) {
  const answer = await request("GET", "/me", { token }).catch((error) => error);
  setSession({ id, name, token });
  noteSuspension(token, answer.code === "suspended" ? answer.problem : null);
}

/** @param {Record<string, string>} values */
export async function signIn({ name, password }) {
  await confirmLeaving();
  const body = { name: typedName(name), password };
  await request("POST", "/tokens", { body, token: null }).then(
    enter,
    reword("unauthorized", "wrong_password"),
  );
}

/** It is kept for every try, since only it can fetch a lost answer to a code that is used up. */
const recoveryKey = newKey();

/** @param {Record<string, string>} values */
export async function signInByRecoveryCode({ name, recovery_code }) {
  await confirmLeaving();
  const body = { name: typedName(name), recovery_code };
  await twice(() => request("POST", "/tokens", { body, token: null, key: recoveryKey })).then(
    enter,
    reword("unauthorized", "wrong_recovery_code"),
  );
}

/** Gives the id of the event that the slip was made for. @param {Schemas['Token']} made */
async function welcome(made) {
  await enter(made);
  tell(t("account.welcome", { name: nameOf(made.name) }));
  return made.tournament;
}

/**
 * With a token of its own, so that signing out of a shared computer leaves the slip good.
 * Gives the id of the event that the slip was made for, unless the pupil was signed in already.
 * @param {string} slipToken @returns {Promise<string | null>}
 */
export async function signInBySlip(slipToken) {
  // Other characters may not fit in a header, which would look like a network that is down.
  if (!/^[\w-]{1,200}$/.test(slipToken)) throw new ApiError(401, { code: "dead_link" });
  const pupil = await request("GET", "/me", { token: slipToken }).catch((error) =>
    error.code === "suspended" ? null : reword("unauthorized", "dead_link")(error),
  );
  if (pupil && pupil.id === session()?.id) return null;
  await confirmLeaving();
  return request("POST", "/tokens", { token: slipToken }).then(welcome);
}

/**
 * Gives the id of the event that the slip was made for.
 * @param {string} code @returns {Promise<string | null>}
 */
export async function signInByCode(code) {
  await confirmLeaving();
  return request("POST", "/tokens", { body: { code }, token: null }).then(
    welcome,
    reword("unauthorized", "wrong_code"),
  );
}

/** Ends the tokens of those who have signed out. Gives whether none is left. */
export async function endOldTokens() {
  /** @returns {string[]} */
  const owed = () => recall("ending") ?? [];
  for (const token of owed()) {
    const failure = await request("DELETE", "/tokens/current", { token }).catch((error) => error);
    if (!failure?.passing)
      remember(
        "ending",
        owed().filter((other) => other !== token),
      );
  }
  return !owed().length;
}

/** @param {Session} player */
export async function signOut({ token }) {
  remember("ending", [...(recall("ending") ?? []), token]);
  setSession(null);
  tell(t((await endOldTokens()) ? "account.left" : "account.left_offline"));
}

/** @param {string} method @param {string} path @param {string} token @param {string} [password] */
const requestWithPassword = (method, path, token, password) =>
  request(method, path, { token, body: { current_password: password || undefined } }).catch(
    reword("forbidden", "wrong_current_password"),
  );

/** @param {Session} player @param {string} [password] @returns {Promise<Schemas['RecoveryCode']>} */
export const newRecoveryCode = ({ token }, password) =>
  twice(() => requestWithPassword("POST", "/me/recovery-code", token, password));

/** @param {Session} player @param {string} [password] */
export async function removeAccount({ token }, password) {
  let tries = 0;
  function remove() {
    tries++;
    return requestWithPassword("DELETE", "/me", token, password);
  }
  // If the first answer was lost, the token has gone with its player.
  await twice(remove).catch((error) => {
    if (error.status !== 401 || tries === 1) throw error;
  });
  setSession(null);
  tell(t("account.deleted"));
}

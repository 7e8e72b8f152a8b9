// One server and one browser for a test file, and people who visit it.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import {
  PLAIN_HOST,
  REVIEW_PATIENCE_MS,
  accessibilityFaults,
  startBrowser,
} from "../support/browser.js";
import { startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { startNetwork } from "./network.js";

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };
const PATIENCE_MS = Number(process.env.PAGE_PATIENCE_MS ?? 30_000);
const DOUBLE_CLICK_GAP_MS = 200;
/** Chromium logs each refused or lost request, whether or not the page expects it. */
const FAILED_REQUEST = /^Failed to load resource/;
/** What follows the edition is the script's path among the sources. */
const SCRIPT = /\/web\/\w+\/(.+\.js)$/;

function answerWithSource(route) {
  const [, name] = route.request().url().match(SCRIPT);
  const source = new URL(`../../../server/web/${name}`, import.meta.url);
  return route.fulfill({ path: fileURLToPath(source) });
}

/** Runs in each new page. For `storageState`, Playwright would start one more process to do this. */
function signInOnce({ url, player }) {
  if (location.origin !== url || localStorage.getItem("test.signedIn")) return;
  localStorage.setItem("test.signedIn", "true");
  localStorage.setItem("morpion.session", JSON.stringify(player));
}

/**
 * Runs in each new page, which ignores a click that comes too soon after a control has appeared or
 * after another click. So that no test need wait, each click seems a second later than it is.
 */
function postdateClicks() {
  let aheadMs = 0;
  const postdate = (event) =>
    Object.defineProperty(event, "timeStamp", { value: event.timeStamp + (aheadMs += 1000) });
  addEventListener("click", postdate, { capture: true });
}

/** Runs in the page. */
function setHidden(hidden) {
  Object.defineProperties(document, {
    hidden: { value: hidden, configurable: true },
    visibilityState: { value: hidden ? "hidden" : "visible", configurable: true },
  });
  document.dispatchEvent(new Event("visibilitychange"));
}

class Visitor {
  /** Script errors and broken policies. */
  faults = [];
  failedRequests = [];

  /** `url` is where this visitor finds the site, and `network` what lies between, if anything. */
  constructor(page, url, network) {
    this.page = page;
    this.url = url;
    this.network = network;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => {
      if (message.type() !== "error") return;
      const list = FAILED_REQUEST.test(message.text()) ? this.failedRequests : this.faults;
      list.push(`${message.text()} ${message.location().url}`);
    });
  }

  async open(route) {
    await this.page.goto(`${this.url}/#/${route}`);
    await this.page.locator("main h1").waitFor();
  }

  control(name) {
    const { page } = this;
    const by = (role) => page.getByRole(role, { name, exact: true });
    return by("button").or(by("link"));
  }

  /** Clicks until the page takes it, which it does not on a control that is only just there. */
  async press(locator) {
    const ignored = () => this.page.evaluate(() => window.lastClick?.defaultPrevented);
    for (let tries = 0; tries < 100; tries++) {
      await locator.click();
      if (!(await ignored().catch(() => false))) return;
      await sleep(100);
    }
    assert.fail(`the page ignores clicks on ${locator}`);
  }

  click(name) {
    return this.press(this.control(name).first());
  }

  /** Two clicks on one spot, with whatever `between` waits for. It needs `timedClicks`. */
  async doubleClick(name, between) {
    await this.click(name);
    const { x, y, firstMs } = await this.page.evaluate(() => {
      const { clientX, clientY, timeStamp } = window.lastClick;
      return { x: clientX, y: clientY, firstMs: performance.timeOrigin + timeStamp };
    });
    await between();
    // Stamped with its time, so that a busy machine cannot make it a click of its own.
    const timestamp = (firstMs + DOUBLE_CLICK_GAP_MS) / 1000;
    const second = { x, y, timestamp, button: "left", clickCount: 1 };
    const devtools = await this.page.context().newCDPSession(this.page);
    for (const type of ["mousePressed", "mouseReleased"])
      await devtools.send("Input.dispatchMouseEvent", { type, ...second });
  }

  agree(name) {
    return this.press(this.page.getByRole("dialog").getByRole("button", { name }));
  }

  async confirm(name) {
    await this.click(name);
    await this.agree(name);
  }

  /** Lets the server take the next such request, and loses its answer. */
  loseAnswer(url, method) {
    let lost = false;
    return this.page.route(url, (route) => {
      if (lost || route.request().method() !== method) return route.fallback();
      lost = true;
      return route.fetch().then(() => route.abort());
    });
  }

  /** A headless browser calls every tab visible. */
  hide() {
    return this.page.evaluate(setHidden, true);
  }

  /** Undoes `hide`. */
  show() {
    return this.page.evaluate(setHidden, false);
  }

  async secondTab() {
    return new Visitor(await this.page.context().newPage(), this.url, this.network);
  }

  async isInView(selector) {
    const box = await this.page.locator(selector).first().boundingBox();
    const { height } = this.page.viewportSize();
    assert.ok(
      box.y >= -1 && box.y + box.height <= height + 1,
      `${selector}: ${JSON.stringify(box)}`,
    );
  }

  fill(label, value) {
    return this.page.getByLabel(label).first().fill(value);
  }

  sees(text, within = "body") {
    return this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until no such thing is to be seen. */
  lacks(locator) {
    return locator.filter({ visible: true }).first().waitFor({ state: "detached" });
  }

  has(selector) {
    return this.page.locator(selector).first().waitFor({ state: "attached" });
  }

  hasReview() {
    return this.page.locator(".curve").waitFor({ state: "attached", timeout: REVIEW_PATIENCE_MS });
  }

  reaches(ply) {
    return this.has(`.match[data-ply="${ply}"]`);
  }

  square(name) {
    return this.page.locator(`.table [data-square="${name}"]`);
  }

  async matchId() {
    await this.has(".match[data-status]");
    return this.page.url().split("/").at(-1);
  }

  /** Clicks the pawn, the square and the choice, as far as the board asks for them. */
  async play(move) {
    const [path, choice] = move.split(":");
    const [to, from] = path.split("-").reverse();
    await this.has('.table .square[aria-disabled="false"]');
    if (from && (await this.square(from).getAttribute("aria-pressed")) !== "true")
      await this.press(this.square(from));
    await this.press(this.square(to));
    if (!choice || !(await this.page.locator(".overlay .cancel").count())) return;
    await (choice.length > 2 ? this.click(`Shift ${choice}`) : this.press(this.square(choice)));
  }

  async isAccessible() {
    assert.deepEqual(await accessibilityFaults(this.page), [], this.page.url());
    const overflow = await this.page.evaluate(
      () => document.documentElement.scrollWidth - innerWidth,
    );
    assert.ok(overflow <= 0, `${this.page.url()} is ${overflow} pixels too wide`);
  }
}

/** A server for the file's tests, and ways to set scenes through its API. */
export function useServer(serverOptions) {
  const site = {
    async api(path, { token, body, method = body ? "POST" : "GET" } = {}) {
      const response = await fetch(`${site.server.url}/v1${path}`, {
        method,
        // A kept connection would not outlive a restart.
        headers: { Connection: "close", ...(token && { Authorization: `Bearer ${token}` }) },
        body: body && JSON.stringify(body),
      });
      const answer = response.status === 204 ? {} : await response.json();
      assert.ok(response.ok, `${path}: ${answer.detail}`);
      return answer;
    },

    player: (name) => site.api("/players", { token: serverOptions?.adminToken, body: { name } }),

    rename: ({ token }, name) => site.api("/me", { token, method: "PATCH", body: { name } }),

    act: ({ token }, path, body = {}) => site.api(path, { token, body }),

    /** Gives its id, once `entrants` have joined. */
    async tournament(organiser, settings, entrants = []) {
      const usual = {
        name: "Cup",
        game: "ultimate",
        format: "knockout",
        clock: { initial_ms: 240_000 },
      };
      const { id } = await site.act(organiser, "/tournaments", { ...usual, ...settings });
      for (const entrant of entrants) await site.act(entrant, `/tournaments/${id}/join`);
      return id;
    },

    /** Waits for a tournament's game to be under way, and gives its id and who has each side. */
    async gameIn(tournament, entrants) {
      let game;
      await until(async () => {
        [game] = (await site.api(`/matches?tournament=${tournament}&status=active`)).items;
        return game;
      });
      const at = (side) => entrants.find(({ id }) => id === game.player_ids[side][0]);
      return { id: game.id, x: at("x"), o: at("o") };
    },

    /** An active match in which `x` and `o` have played `moves`. */
    async match(x, o, settings, moves = []) {
      const { id } = await site.api("/matches", {
        token: x.token,
        body: { ...settings, side: "x" },
      });
      await site.api(`/matches/${id}/join`, { token: o.token, body: {} });
      for (const [ply, move] of moves.entries()) await site.move(ply % 2 ? o : x, id, move);
      return id;
    },

    move: ({ token }, id, move) => site.api(`/matches/${id}/moves`, { token, body: { move } }),
  };
  before(async () => (site.server = await startServer(serverOptions)));
  after(() => site.server?.close());
  return site;
}

/** With `timedClicks`, the page is told the true time of each click, and may ignore it. */
export function useSite(serverOptions, { timedClicks = false, ...browserOptions } = {}) {
  // Hooks run in the order in which they are added, so the browser is gone before its server.
  after(() => site.browser?.close());
  const site = useServer(serverOptions);
  before(async () => (site.browser = await startBrowser(browserOptions)));

  return Object.assign(site, {
    /**
     * A browser of its own, closed with the test, which fails if the console shows an error.
     * With `unbundled`, it runs the page's sources, and `pageModule` can reach each of them.
     * With `latencyMs`, even 0, it has a `network` of its own, which adds that to each round trip.
     * With `plainHttp`, the page is no secure context, and so has no Web Locks or service workers.
     */
    async visitor(
      t,
      { as: player, expectFailedRequests, unbundled, latencyMs, plainHttp, ...options } = {},
    ) {
      const network = latencyMs >= 0 ? await startNetwork(site.server.url, latencyMs) : undefined;
      const address = new URL((network ?? site.server).url);
      if (plainHttp) address.hostname = PLAIN_HOST;
      const url = address.origin;
      const context = await site.browser.newContext({
        locale: "en-GB",
        reducedMotion: "reduce",
        // The wide layout at its smallest, since painting takes most of the time.
        viewport: { width: 900, height: 640 },
        ...options,
      });
      if (player) await context.addInitScript(signInOnce, { url, player });
      if (!timedClicks) await context.addInitScript(postdateClicks);
      if (unbundled) await context.route(SCRIPT, answerWithSource);
      await context.addInitScript(() => {
        addEventListener("click", (event) => (window.lastClick = event), { capture: true });
        // Under another address it would be a second copy, with a state of its own.
        window.pageModule = (path) => import(new URL(path, document.querySelector("script").src));
      });
      const visitor = new Visitor(await context.newPage(), url, network);
      t.after(async () => {
        const errors = [...visitor.faults, ...(expectFailedRequests ? [] : visitor.failedRequests)];
        await context.close();
        network?.close();
        assert.deepEqual(errors, []);
      });
      return visitor;
    },
  });
}

// WebKit, the engine of Safari and of every browser on an iPhone. WebKitWebDriver drives its
// MiniBrowser, by the W3C's WebDriver protocol. That has no headless mode, so Xvfb lends it a screen.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { findProgram } from "../support/browser.js";
import { until } from "../support/until.js";
import { watchForErrors } from "./errors.js";

const PATIENCE_MS = 60_000;
/** What WebDriver calls the id of an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
/** The page has drawn the element again since it was found, or is not ready for it yet. */
const PASSING = /^(stale element|element (not interactable|click intercepted))/;
/** With its usual toolbar, the window cannot be as narrow as a phone. */
const NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; }";

async function freePort() {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  await once(holder.close(), "close");
  return port;
}

/** Runs in the page: the first such element that is to be seen, and that holds the `text`, if any. */
function findShown(selector, text) {
  const isWanted = (element) =>
    element.checkVisibility() &&
    (!text || [element.innerText?.trim(), element.ariaLabel].includes(text));
  return [...document.querySelectorAll(selector)].find(isWanted);
}

class Visitor {
  constructor(send, url) {
    this.send = send;
    this.url = url;
  }

  /** Runs a function in the page, and gives its result. */
  evaluate(work, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  /** The same until the result is truthy. */
  async waitFor(work, ...args) {
    let result;
    await until(async () => (result = await this.evaluate(work, ...args))).catch(async (cause) => {
      const shown = await this.evaluate(() => `${location.hash}\n${document.body.innerText}`);
      assert.fail(`${cause.name} while waiting for ${args.join(" ") || work}, at ${shown}`);
    });
    return result;
  }

  async open(route) {
    await this.send("POST", "/url", { url: `${this.url}/#/${route}` });
    await this.has("main h1");
  }

  async reload() {
    await this.send("POST", "/refresh", {});
    await this.has("main h1");
  }

  has(selector, text = "") {
    return this.waitFor(findShown, selector, text);
  }

  sees(text) {
    return this.waitFor((wanted) => document.body.innerText.includes(wanted), text);
  }

  /**
   * Clicks until the page takes it, which it does not on a control that is only just there. A click
   * that misses, because the control has moved under the pointer, is not tried again.
   */
  async press(selector, text) {
    await this.evaluate(() => {
      window.lastClick = null;
      addEventListener("click", (event) => (window.lastClick = event), { capture: true });
    });
    let refusal = "the page ignores the click";
    const isTaken = async () => {
      const { [ELEMENT]: id } = await this.has(selector, text);
      await this.send("POST", `/element/${id}/click`, {}).catch((error) => {
        if (!PASSING.test((refusal = error.message))) throw error;
      });
      return this.evaluate(() => window.lastClick?.defaultPrevented === false);
    };
    await until(isTaken).catch((cause) => {
      throw new Error(`${selector} ${text ?? ""}: ${refusal}`, { cause });
    });
  }

  click(name) {
    return this.press("button, a, summary, label", name);
  }

  /** Types over what the field holds, key by key, and leaves the focus there. */
  async type(selector, text) {
    const field = await this.has(selector);
    await this.evaluate((input) => [input.focus(), input.select()], field);
    const keys = [...text].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    await this.send("POST", "/actions", { actions: [{ type: "key", id: "keys", actions: keys }] });
  }

  /** Drags the mouse from the middle of one element to that of another. */
  async drag(from, to) {
    const move = async (selector) => {
      return { type: "pointerMove", origin: await this.has(selector), x: 0, y: 0, duration: 50 };
    };
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [await move(from), down, await move(to), up];
    await this.send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async resize(width, height) {
    await this.send("POST", "/window/rect", { width, height });
    await this.waitFor((wanted) => innerWidth === wanted, width);
  }
}

/** Gives the screen's name, as DISPLAY wants it. */
async function startScreen(start) {
  const screen = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1000x24"]);
  const [number] = await once(createInterface(screen.stdout), "line");
  return `:${number}`;
}

/** A browser of its own, with nothing stored. It ends with the test, which fails if a script has. */
export async function visitInWebKit(t, serverUrl) {
  const home = await mkdtemp(join(tmpdir(), "morpion-"));
  const { url, errors, close } = await watchForErrors(serverUrl);
  const programs = [];
  let session = "";
  t.after(async () => {
    if (session) await send("DELETE", "").catch((error) => errors.push(error.message));
    for (const { child, ended } of programs.reverse()) await (child.kill() && ended);
    close();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
    assert.deepEqual(errors, []);
  });

  function start(name, words, env) {
    const child = spawn(findProgram([name]), words, { env, stdio: ["ignore", "pipe", "ignore"] });
    programs.push({ child, ended: once(child, "exit") });
    return child;
  }

  const port = await freePort();
  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, {
      method,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  await mkdir(join(home, ".config/gtk-3.0"), { recursive: true });
  await writeFile(join(home, ".config/gtk-3.0/gtk.css"), NARROW_TOOLBAR);
  start("WebKitWebDriver", [`--port=${port}`], {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: await startScreen(start),
    // There is no graphics card, and no desktop to tell of the page.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    NO_AT_BRIDGE: "1",
  });
  await until(() => send("GET", "/status").catch(() => false));
  const { sessionId } = await send("POST", "/session", { capabilities: {} });
  session = `/session/${sessionId}`;
  return new Visitor(send, url);
}

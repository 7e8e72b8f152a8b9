// Accounts, and the notices that reach a player who is not looking.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startPushService } from "./features/push/service.js";
import { adminToken, teacher } from "./page/classes.js";
import { equipForPush } from "./page/push.js";
import { PHONE, useSite } from "./page/site.js";
import { until } from "./support/until.js";

const REFUSED = { expectFailedRequests: true };
const settings = { adminToken, flags: ["--admin-token", adminToken] };
const site = useSite(settings, { whole: true });

function restartWith(...flags) {
  settings.flags = ["--admin-token", adminToken, ...flags];
  return site.server.restart();
}

async function signIn(visitor, name, password) {
  const form = visitor.page.locator('form:has([autocomplete="current-password"])');
  await form.getByLabel("Name").fill(name);
  await form.getByLabel("Password").fill(password);
  await visitor.press(form.getByRole("button"));
}

test("a guest is offered a password once, and is known by the name that is shown", async (t) => {
  const [guest, ines] = [await site.player(), await site.player("Inès")];
  const number = guest.name.split("-")[1];
  const id = await site.match(guest, ines, { game: "ultimate" }, ["e5", "d4"]);
  const phone = await site.visitor(t, { as: guest, ...PHONE, latencyMs: 30, plainHttp: true });
  const tip = phone.page.locator(".tip");
  await phone.open(`match/${id}`);
  await phone.play("b2");
  await phone.reaches(3);
  assert.equal(await tip.count(), 0);
  await site.act(ines, `/matches/${id}/resign`);
  await phone.click("Set one");
  await phone.sees("Notifications need HTTPS");
  assert.equal(await phone.page.getByLabel("Notify me").count(), 0);
  await phone.open(`match/${id}`);
  await phone.page.reload();
  await phone.sees("You won");
  await phone.has(".versus"); // it is asked for by name, so it must not cross the rename

  // The link was drawn before the rename, and the old name is somebody else's by the click.
  const link = await phone.page.getByRole("link", { name: "Inès" }).getAttribute("href");
  assert.equal(await tip.count(), 0);
  await site.rename(ines, "Inga");
  await site.player("Inès");
  await phone.open(link.slice(2));
  await phone.sees("Inga", "h1");

  await phone.open("account");
  await phone.has(`input[value="Guest #${number}"]`);
  await phone.fill("New password", "open sesame");
  await phone.click("Save");
  await phone.agree("Not now");
  await phone.has('input[name="current_password"]'); // until then, signing out asks first
  await phone.click("Sign out");
  await phone.sees("Choose a name");
  await signIn(phone, `invité # ${number}`, "open sesame");
  await phone.sees(`Guest #${number}`, "header");

  await phone.open("players");
  const found = phone.page.locator("[aria-live] .entry bdi");
  const computers = [1, 2, 3, 4, 5, 6, 7, 8].map((level) => `Computer (level ${level})`);
  for (const [typed, names] of [
    [`Invité #${number}`, [`Guest #${number}`]],
    ["ordi", computers],
    ["in", ["Inès", "Inga", `Guest #${number}`]],
    ["Guest #999", []],
    ["gue", [`Guest #${number}`]],
    ["Computer (level 2)", [computers[1]]],
  ]) {
    await phone.fill("The beginning", typed);
    await until(async () => String(await found.allTextContents()) === String(names));
  }
  await phone.press(found);
  await phone.sees("Computer (level 2)", "h1");
  await phone.page.goBack();
  await found.waitFor();
  assert.equal(await phone.page.getByLabel("The beginning").inputValue(), "Computer (level 2)");
  await phone.open(`player/${encodeURIComponent("Ordinateur (niveau 3)")}`);
  await phone.sees("Computer (level 3)", "h1");
});

test("a classroom's computer: a mistyped slip, the next pupil, a suspension", async (t) => {
  const curie = await teacher(site, "Curie");
  const cup = await site.tournament(curie);
  const rows = ["Ann", "Ben"];
  const { items } = await site.act(curie, `/tournaments/${cup}/roster?public_names=true`, { rows });
  const [ann, ben] = items;
  await site.match(ann, curie, { game: "tempest" });
  const desk = await site.visitor(t, {
    as: { ...ann, id: ann.player_id, name: "Ann" },
    ...REFUSED,
  });
  for (const mistake of ["x", "%E2%80%A6"]) {
    const mistyped = `sign-in/${ben.token.slice(0, -2)}${mistake}/${cup}`;
    await desk.open(mistyped);
    await desk.sees("It is mistyped");
    await until(() => desk.page.url().endsWith(mistyped));
  }
  // Ann has a match and no password, but nothing is asked: her slip brings her back.
  await desk.open(`sign-in/${ben.token}/${cup.slice(1)}`);
  await desk.sees("Ben", "header");
  await desk.sees("You are entered.");
  assert.ok(desk.page.url().endsWith(`#/tournament/${cup}`));

  const suspend = (suspended) =>
    site.api("/players/Ben", { token: adminToken, method: "PATCH", body: { suspended } });
  await suspend(true);
  await desk.sees("Your account is suspended", ".banners");
  await suspend(false);
  await desk.sees("You are entered.");
  await desk.lacks(desk.page.getByText("Your account is suspended"));
  await suspend(true);
  await desk.page.reload();
  await desk.click("Your account");
  const { token } = await desk.page.evaluate(() => JSON.parse(localStorage["morpion.session"]));
  await desk.control("Sign out").waitFor();
  assert.equal(await desk.page.getByText("Connection lost").count(), 0);
  await desk.confirm("Sign out");
  await desk.sees("You have signed out.");
  await suspend(false);
  await assert.rejects(site.api("/me", { token }), /has been ended/);

  await desk.sees("just play, as a guest");
  for (const flags of [["--members-only"], ["--registration", "closed"]]) {
    await restartWith(...flags);
    await desk.page.reload();
    await desk.sees("With a slip");
    assert.equal(await desk.page.getByText(/as a guest|Choose a name/).count(), 0);
  }
});

test("a closed phone is told of a game over days, and the next player is not", async (t) => {
  const service = await startPushService();
  t.after(service.close);
  await restartWith(...service.flags, "--public-url", "https://games.example");
  const password = "open sesame";
  const register = (name) => site.api("/players", { body: { name, password } });
  const [zoe, max] = await Promise.all([register("Zoé"), register("Max")]);
  const days = { game: "ultimate", clock: { per_move_ms: 3 * 86_400_000 } };
  const invite = async () => (await site.act(max, "/matches", { ...days, opponent: "Zoé" })).id;
  const game = await site.match(zoe, max, days);
  const phone = await site.visitor(t, {
    as: zoe,
    ...PHONE,
    ...REFUSED,
    viewport: { width: 360, height: 640 },
    permissions: ["notifications"],
  });
  const push = await equipForPush(phone, service);
  const subscribed = () => phone.page.waitForResponse((r) => r.request().method() === "PUT");
  const after = async (change) => (await Promise.all([subscribed(), change()]))[0];

  await t.test("it is offered after a move, and a message comes with the page closed", async () => {
    await phone.open(`match/${game}`);
    await phone.play("e5");
    await phone.click("Notify me");
    await phone.sees("even with the page closed");
    await phone.page.goto("about:blank");
    const id = await invite();
    await push.deliver(await push.browser.next());
    await push.shows([`#/match/${id} Max invites you to play.`]);
    await phone.open(`match/${id}`);
    await push.shows([]);
  });

  await t.test("a tab and a push tell it once, and a tap stays on this site", async () => {
    await phone.hide();
    const id = await invite();
    const told = [`#/match/${id} Max has sent you an invitation.`];
    await push.shows(told);
    const message = await push.browser.next();
    await push.deliver(message);
    await until(async () => (await push.notifications())[0]?.silent);
    await push.shows(told);
    await push.tap(`#/match/${id}`);
    await phone.page.waitForURL(`${phone.url}/#/match/${id}`);
    // It has been dismissed, and stays so.
    await push.deliver(message);
    const stray = { title: "Stray", body: "Elsewhere", url: "https://games.example/#/sign-in/a" };
    await push.deliver({ text: JSON.stringify(stray) });
    await push.shows(["#/ Elsewhere"]);
    await push.tap("#/");
    await phone.page.waitForURL(`${phone.url}/#/`);
  });

  await t.test("it follows the language, the site's key and the browser's own change", async () => {
    const first = push.browser;
    push.key = Buffer.alloc(65, 4).toString("base64url");
    await after(() => phone.click("Français"));
    assert.notEqual(push.browser, first);
    const tops = await phone.page
      .locator("nav a")
      .evaluateAll((all) => all.map((a) => a.offsetTop));
    assert.deepEqual(tops, Array(6).fill(tops[0]));
    await phone.page.goto("about:blank");
    await push.renew();
    await invite();
    const message = await push.browser.next();
    assert.equal(message.body, "Max vous invite à jouer.");
    await push.deliver(message);
    await until(async () => (await push.notifications()).length);
    await after(() => phone.open("account"));
    await after(() => phone.click("English"));
  });

  await t.test("it ends with the token, the switch and the player", async () => {
    const { token } = await site.api("/tokens", { body: { name: "Zoé", password } });
    const body = { password, current_password: password };
    await site.api("/me", { token, method: "PATCH", body });
    await phone.sees("has been signed out");
    await until(() => !push.browser);
    await push.shows([]);
    await after(() => signIn(phone, "Zoé", password));
    await phone.open("account");
    const box = phone.page.getByLabel("Notify me");
    const ended = phone.page.waitForResponse((r) => r.request().method() === "DELETE" && r.ok());
    await box.uncheck();
    await ended;
    await until(() => !push.browser);
    await after(() => box.check());
    await phone.isAccessible();

    await phone.hide();
    await invite();
    const underWay = await push.browser.next();
    await phone.show();
    await phone.page.context().setOffline(true);
    await phone.click("Sign out");
    await until(() => !push.browser);
    await phone.page.context().setOffline(false);
    await push.deliver(underWay);
    await signIn(phone, "Max", password);
    await phone.sees("Max", "header");
    await phone.open("account");
    await box.waitFor();
    assert.deepEqual([await box.isChecked(), push.browser], [false, null]);
    assert.deepEqual(await push.notifications(), []);
  });

  await t.test("a site without push, and an iPhone, say what is missing", async () => {
    await restartWith();
    await phone.page.getByLabel("Notify me").check();
    await phone.sees("only while its tab is open");
    assert.equal(push.browser, null);
    await phone.page.addInitScript(() => {
      delete window.Notification;
      navigator.standalone = false;
    });
    await phone.page.reload();
    await phone.sees("Add to Home Screen");
  });
});

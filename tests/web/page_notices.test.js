// Accounts, and the notices that reach a player who is not looking.
import assert from "node:assert/strict";
import { test } from "node:test";

import { adminToken, teacher } from "./page/classes.js";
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
  const desk = await site.visitor(t, { as: { ...ann, id: ann.player_id, name: "Ann" }, ...REFUSED });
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

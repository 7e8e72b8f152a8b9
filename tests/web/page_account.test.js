// Devices, recovery codes, and what a suspended player can still do.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { adminToken } from "./page/classes.js";
import { PHONE, useSite } from "./page/site.js";

const REFUSED = { expectFailedRequests: true };
const CONTACT = "club@example.org";
const site = useSite({ adminToken, flags: ["--admin-token", adminToken] });

const asAdmin = (path, body) => site.api(path, { token: adminToken, method: "PATCH", body });

async function takeCode(visitor) {
  const code = await visitor.page.locator(".recovery-code").textContent();
  await visitor.agree("I have written it down");
  return code;
}

test("a code is offered with a password, and brings its player back without it", async (t) => {
  await asAdmin("/site", { contact: CONTACT });
  const phone = await site.visitor(t, { ...PHONE, ...REFUSED });
  await phone.open("account");
  const signUp = phone.page.locator("form").last();
  await signUp.getByLabel("Name").fill("Ada");
  await signUp.getByLabel("Password").fill("open sesame");
  await phone.click("Choose a name");
  await phone.agree("Get a code");
  const first = await takeCode(phone);
  await phone.sees("Play the computer");

  const signIn = () => site.api("/tokens", { body: { name: "Ada", password: "open sesame" } });
  const others = [await signIn(), await signIn()];
  await phone.open("account");
  await phone.sees("This device");
  await phone.isAccessible();
  await phone.confirm("Disconnect");
  await phone.lacks(phone.page.locator(".device").nth(2));
  await phone.confirm("Disconnect all the others");
  await phone.sees("Disconnected.");
  await phone.lacks(phone.page.locator(".device").nth(1));
  for (const { token } of others) await assert.rejects(site.api("/me", { token }), /been ended/);

  const password = phone.page.getByRole("dialog").getByLabel("Current password");
  await phone.click("Replace the code");
  await password.fill("wrong");
  await phone.agree("Replace the code");
  await phone.sees("That is not your current password.", "dialog");
  await password.fill("open sesame");
  await phone.agree("Replace the code");
  const second = await takeCode(phone);
  await phone.click("Sign out");

  await phone.click("Forgot your password?");
  await phone.sees(CONTACT, "main");
  await phone.fill("Name", "ada");
  await phone.fill("Recovery code", first);
  await phone.click("Use this code");
  await phone.sees("do not go together");
  await phone.loseAnswer("**/v1/tokens", "POST");
  await phone.fill("Recovery code", second.toLowerCase());
  await phone.click("Use this code");
  await phone.sees("Choose a new password", "h1");
  await phone.fill("New password", "another secret");
  await phone.click("Save");
  await phone.agree("Get a code");
  const third = await takeCode(phone);
  await phone.sees("Signed in with a recovery code");
  await site.api("/tokens", { body: { name: "Ada", password: "another secret" } });
  await site.api("/tokens", { body: { name: "Ada", recovery_code: third } });
});

test("a suspended player signs in, is told why, takes their data and leaves", async (t) => {
  await asAdmin("/site", { contact: CONTACT });
  await site.api("/players", { body: { name: "Ben", password: "open sesame" } });
  await asAdmin("/players/Ben", { suspended: true, reason: "<b>Insults</b>" });
  const desk = await site.visitor(t, REFUSED);
  await desk.open("account");
  await desk.fill("Name", "Ben");
  await desk.fill("Password", "open sesame");
  await desk.page.keyboard.press("Enter");
  await desk.sees("The reason: <b>Insults</b>", ".banners");
  await desk.sees(CONTACT, "main");

  const saved = desk.page.waitForEvent("download");
  await desk.click("Download my data");
  const data = JSON.parse(await readFile(await (await saved).path(), "utf8"));
  assert.equal(data.account.name, "Ben");

  await desk.confirm("Delete account");
  await desk.sees("That is not your current password.", "dialog");
  await desk.fill("Your password", "open sesame");
  await desk.agree("Delete account");
  await desk.sees("Your account has been deleted.");
  await assert.rejects(site.api("/players/Ben"), /no player/);
});

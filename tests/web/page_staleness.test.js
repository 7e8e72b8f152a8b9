// No screen stays out of date: late answers, other tabs and other devices.
import assert from "node:assert/strict";
import { test } from "node:test";

import { useSite } from "./page/site.js";

const site = useSite();
const pair = () => Promise.all([site.player(), site.player()]);
const LOSSY = { expectFailedRequests: true };

test("the account screen follows another tab, and its open question ends", async (t) => {
  const [ada] = await Promise.all(
    ["Tab A", "Tab B"].map((name) =>
      site.api("/players", { body: { name, password: "open sesame" } }),
    ),
  );
  const first = await site.visitor(t, { as: ada, ...LOSSY });
  const second = await first.secondTab();
  await Promise.all([first.open("account"), second.open("account")]);
  await first.click("Delete account");
  await first.sees("Delete the account of Tab A");
  await second.click("Sign out");
  await second.sees("Choose a name");
  await second.fill("Name", "Tab B");
  await second.fill("Password", "open sesame");
  await second.page.keyboard.press("Enter");
  await first.has('input[value="Tab B"]');
  assert.equal(await first.page.locator("dialog").count(), 0);
  await first.click("Delete account");
  await first.page.getByRole("dialog").getByLabel("Current password").fill("open sesame");
  await first.agree("Delete account");
  await first.sees("Your account has been deleted.");
  assert.equal((await site.api("/players/Tab A")).id, ada.id);
});

test("an invitation reaches a device that knows an old name", async (t) => {
  const [host, guest] = await pair();
  const device = await site.visitor(t, { as: guest });
  const streaming = device.page.waitForResponse(/\/me\/events/);
  await device.open("rules");
  await streaming;
  await site.api("/me", { token: guest.token, method: "PATCH", body: { name: "Renamed" } });
  await site.act(host, "/matches", { game: "ultimate", side: "o", opponent: "Renamed" });
  await device.sees("has sent you an invitation");
  await device.click("Go to it");
  await device.sees("invites you to play as X");
  await device.click("Accept");
  await device.sees("Your turn");
  await device.sees("Renamed", "header");
});

test("the list of tournaments refreshes, and a cancelled one has nothing live", async (t) => {
  const [x, o] = await pair();
  const visitor = await site.visitor(t);
  await visitor.open("tournaments");
  const id = await site.tournament(x, { name: "Late cup" }, [x, o]);
  for (const action of ["start", "cancel"]) await site.act(x, `/tournaments/${id}/${action}`);
  await visitor.press(visitor.page.getByRole("link", { name: /Late cup/ }));
  assert.match(
    await visitor.page.locator(".pairing").innerText(),
    /^\D+\d+\s–\s[^–]+Game 1\sCancelled$/,
  );
});

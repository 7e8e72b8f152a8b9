// What the admin writes about the site, and what a player is told of a moderator's rename.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useSite } from "./page/site.js";

const adminToken = "the-admins-own-token";
const site = useSite({ adminToken, flags: ["--admin-token", adminToken] });
const change = (path, body) => site.api(path, { token: adminToken, body, method: "PATCH" });

test("the site's texts stay text, and a banner stays away once it has been read", async (t) => {
  const name = "<i>The</i> noughts and crosses club of Saint-Remy-en-Bouzemont";
  const notice = "<b>Down</b> at noon";
  const privacy = `First <b>paragraph</b>\n\n${"long".repeat(40)}`;
  await change("/site", { name: name.slice(0, 60), notice, privacy, contact: "help@club.example" });
  const player = await site.player("Rude");
  await change("/players/Rude", { name: "Kind", reason: "It was <rude>." });

  const visitor = await site.visitor(t, { as: player, ...PHONE, expectFailedRequests: true });
  const banner = (text) => visitor.page.locator(".notice", { hasText: text });
  await visitor.open("");
  await visitor.sees("<i>The</i>", "header");
  await visitor.sees("A moderator has changed your name. The reason: It was <rude>.");
  await visitor.press(banner("changed your name").getByRole("button"));
  await visitor.press(banner(notice).getByRole("button"));
  await visitor.click("Privacy");
  await visitor.sees("First <b>paragraph</b>", "main");
  await visitor.sees("help@club.example", "main");
  await visitor.isAccessible();
  assert.match(await visitor.page.title(), /^Privacy · <i>The/);

  await visitor.page.reload();
  await visitor.sees("Kind", "header");
  await visitor.sees("<i>The</i>", "header");
  assert.equal(await visitor.page.locator(".notice").count(), 0);
  await change("/site", { notice: "Back at one" });
  await visitor.click("Contact");
  await banner("Back at one").waitFor();

  await visitor.open("account");
  await visitor.fill("Name", "The Admin");
  await visitor.page.keyboard.press("Enter");
  await visitor.sees("could pass for somebody who runs the site");
});

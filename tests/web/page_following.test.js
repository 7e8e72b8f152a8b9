// Following, and choosing who may invite you.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useSite } from "./page/site.js";

const site = useSite();

test("a followed player who comes online is one click from an invitation", async (t) => {
  const [ada, bob] = await Promise.all(["ada", "bob"].map(site.player));
  const visitor = await site.visitor(t, { as: ada, ...PHONE, expectFailedRequests: true });
  const { page } = visitor;
  await page.clock.install();
  await visitor.open("player/bob");
  await visitor.click("Follow");
  await visitor.control("Unfollow").waitFor();
  await visitor.open("");
  await visitor.sees("Nobody whom you follow is online.");

  const stream = new AbortController();
  t.after(() => stream.abort());
  const headers = { Authorization: `Bearer ${bob.token}` };
  await fetch(`${site.server.url}/v1/me/events`, { headers, signal: stream.signal });
  await page.clock.fastForward(11000);
  await page.getByRole("group", { name: "bob" }).waitFor();
  await visitor.isAccessible();

  const choose = (invitations_from) =>
    site.api("/me", { token: bob.token, method: "PATCH", body: { invitations_from } });
  await choose("nobody");
  await visitor.click("Challenge: Tempest");
  await visitor.sees("That player does not take invitations from you.");
  await choose("anybody");
  await site.rename(bob, "robert");
  await visitor.click("Challenge: Tempest");
  const match = await site.api(`/matches/${await visitor.matchId()}`);
  assert.deepEqual([match.game, match.invited], ["tempest", ["robert"]]);

  await visitor.open("players");
  await visitor.click("Unfollow");
  await visitor.sees("To follow a player, go to their page.");
  assert.deepEqual((await site.api("/me/follows", { token: ada.token })).items, []);
});

test("a pupil sees that only their class may invite them, and may choose otherwise", async (t) => {
  const teacher = await site.player("teacher");
  const cup = await site.tournament(teacher, {});
  const { items } = await site.act(teacher, `/tournaments/${cup}/roster`, {
    rows: [{ label: "Cy" }],
  });
  const pupil = { id: items[0].player_id, name: items[0].player, token: items[0].token };
  const visitor = await site.visitor(t, { as: pupil });
  await visitor.open("account");
  await visitor.sees("Only your classmates and your teachers.");
  await visitor.page.getByRole("radio", { name: "Those I follow" }).check();
  await visitor.click("Apply");
  await visitor.sees("Saved");
  assert.equal((await site.api("/me", { token: pupil.token })).invitations_from, "followed");
});

// Finding other players, their ratings, and blocking them.
import { test } from "node:test";

import { PHONE, useSite } from "./page/site.js";
import { until } from "./support/until.js";

const site = useSite();

test("a player's own tournaments include those that are over", async (t) => {
  const [eve, max] = [await site.player("Eve"), await site.player("Max")];
  const cup = await site.tournament(eve, { name: "Over" }, [eve, max]);
  await site.act(eve, `/tournaments/${cup}/start`);
  await site.act(max, `/tournaments/${cup}/withdraw`);
  await until(async () => (await site.api(`/tournaments/${cup}`)).status === "finished");
  const visitor = await site.visitor(t, { as: max });
  await visitor.open("tournaments");
  await visitor.sees("Over", "section");
});

test("a player is found, graphed and blocked", async (t) => {
  const [ada, zoe] = [await site.player("Ada"), await site.player("Zoé")];
  const ids = [];
  const moves = "f7 h2 d4 b3 f8 i5 i4 g3 a8 c5 g5 b6".split(" ");
  for (const loser of [zoe, ada]) {
    ids.push(await site.match(ada, zoe, { game: "ultimate", rated: true }, moves));
    await site.act(loser, `/matches/${ids.at(-1)}/resign`);
  }
  await site.tournament(zoe, { name: "Ours" }, [ada]);
  const other = await site.visitor(t, { as: zoe, locale: "fr-FR", expectFailedRequests: true });
  await other.open(`match/${ids[0]}`);
  await other.sees("+162", ".seat-x");
  const visitor = await site.visitor(t, { as: ada, ...PHONE });
  await visitor.open("tournaments");
  await visitor.sees("Ours", "section");
  await visitor.open("players");
  await visitor.sees("Zoé", ".pair");
  await visitor.fill("The beginning", "ZOE");
  await visitor.press(visitor.page.locator("[aria-live] .entry"));
  await visitor.sees("over 2 rated matches");
  await visitor.isAccessible();
  await visitor.click("Block");
  await visitor.sees("Unblock");
  await other.open("player/Ada");
  await other.press(other.page.locator("section .row .button").first());
  await other.click("Commencer");
  await other.sees("Ce joueur n’accepte pas de parties avec vous.");
});

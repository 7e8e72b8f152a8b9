// Deadlines and calls can be seen, and what a screen says of a result is true.
import assert from "node:assert/strict";
import { test } from "node:test";

import { TEMPEST, ULTIMATE } from "./page/games.js";
import { PHONE, useSite } from "./page/site.js";

const site = useSite({}, { whole: true });
const players = (...names) => Promise.all(names.map(site.player));
const pair = () => players(undefined, undefined);
const matchOf = async (id, status = "active") =>
  (await site.api(`/matches?tournament=${id}&status=${status}`)).items[0];

test("a first move and a break count down, and a loser reads that they are out", async (t) => {
  const four = await players("One", "Two", "Three", "Four");
  const id = await site.tournament(
    four[0],
    { first_move_ms: 120_000, round_delay_ms: 600_000 },
    four,
  );
  const phone = await site.visitor(t, { as: four[0], ...PHONE });
  await phone.open("rules");
  await site.act(four[0], `/tournaments/${id}/start`);
  await phone.click("Go to it");
  await phone.sees(/^Move within 1:\d\d, or you forfeit/);
  await phone.sees(/^1:\d\d$/, ".seat-x .clock");
  await phone.sees("2:00", ".seat-o .clock");
  await phone.isInView(".first-move");
  await site.act(four[0], `/matches/${await phone.matchId()}/resign`);
  // Draws until the pairing is over, which takes three games.
  for (let match; (match = await matchOf(id));)
    await site.act(four[0], `/matches/${match.id}/adjudicate`, { winner: null });
  await phone.click("Standings");
  await phone.sees("You have been knocked out.");
  await phone.sees(/The next round starts in 9:\d\d/);
  await phone.sees("Tied: Two goes through on seeding.");
  await phone.isAccessible();
});

test("an offer is in view on a phone, and the board on one that lies on its side", async (t) => {
  const [x, o] = await pair();
  const id = await site.match(x, o, TEMPEST.settings, TEMPEST.moves.slice(0, 6));
  const phone = await site.visitor(t, { as: x, ...PHONE });
  await phone.open(`match/${id}`);
  await site.act(o, `/matches/${id}/draw`, { action: "offer" });
  await phone.isInView(".offer");
  await phone.play(TEMPEST.moves[6]);
  await phone.reaches(7);
  await site.move(o, id, TEMPEST.moves[7]);
  await phone.sees("X moved from a2 to c2", ".earlier");
  await phone.page.setViewportSize({ width: 720, height: 360 });
  await phone.page.locator(".board").evaluate((board) => board.scrollIntoView());
  await phone.isInView(".board");
});

test("a timed link starts no clock until its maker, called from a hidden tab, is back", async (t) => {
  const host = await site.visitor(t, {
    as: await site.player("Host"),
    permissions: ["notifications"],
    // This site has no push, and says so with a 404.
    expectFailedRequests: true,
  });
  await host.page.addInitScript(() => {
    window.alerts = [];
    ServiceWorker.prototype.postMessage = ({ body }) => window.alerts.push(body);
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.alerts.push("tone");
      start.call(this, when);
    };
  });
  await host.open("new/ultimate");
  await host.page.getByLabel("A friend").check();
  await host.page.getByLabel("X, first").check();
  await host.page.getByLabel("Clock").selectOption("3+2");
  await host.click("Start");
  await host.page.getByLabel("Call me with a sound").check();
  await host.page.getByLabel("Notify me").check();
  await host.sees("only while its tab is open");
  const link = await host.page.getByLabel("Link to share").inputValue();
  await host.page.evaluate(() => (window.alerts = []));
  await host.hide();

  const friend = await site.visitor(t);
  await friend.page.goto(link);
  await friend.click("Join as O");
  await friend.sees("Waiting for Host to start");
  await host.page.waitForFunction(() => window.alerts.length === 3, null, { polling: 100 });
  assert.match(
    (await host.page.evaluate(() => window.alerts)).join(),
    /^tone,tone,Your invitation was accepted/,
  );
  await host.show();
  await friend.sees("Host to move");
});

test("a spectator is called to their own game, and told of a refusal", async (t) => {
  const [me, rival, x, o] = await players("Fan", "Rival", undefined, undefined);
  const visitor = await site.visitor(t, { as: me });
  await visitor.open(`match/${await site.match(x, o, ULTIMATE.settings)}`);
  const { id } = await site.act(rival, "/matches", { game: "ultimate", opponent: "Fan" });
  await visitor.sees("Rival has sent you an invitation.");
  await site.act(rival, `/matches/${id}/abort`);
  await visitor.sees("Match called off by Rival");
  await site.match(me, rival, { game: "ultimate", clock: { initial_ms: 600_000 } });
  await visitor.sees("Your clock is running");
});

test("the running score leaves out double forfeits and teams", async (t) => {
  const [ada, bob, cy, di] = await players("Ada", "Bob", "Cy", "Di");
  const cup = await site.tournament(cy, { format: "round_robin", first_move_ms: 100 }, [ada, bob]);
  await site.act(cy, `/tournaments/${cup}/start`);
  while (!(await matchOf(cup, "finished")));
  const teams = await site.act(ada, "/matches", { game: "ultimate", side: "x", team_size: 2 });
  for (const [player, side] of [
    [cy, "x"],
    [bob, "o"],
    [di, "o"],
  ])
    await site.act(player, `/matches/${teams.id}/join`, { side });
  await site.act(ada, `/matches/${teams.id}/resign`);
  const id = await site.match(ada, bob, ULTIMATE.settings);
  await site.act(bob, `/matches/${id}/resign`);
  const visitor = await site.visitor(t, { as: ada });
  await visitor.open(`match/${id}`);
  await visitor.sees("Ada 1 – 0 Bob", ".versus");
  await visitor.click("Bob");
  await visitor.sees("Ada won", ".entries");
  await visitor.open(`tournament/${cup}`);
  await visitor.sees("Forfeited by Ada and Bob.");
});

test("people's games stay above the computer's, and the last to end comes first", async (t) => {
  const [early, late, idler] = await players("Early", "Late", undefined);
  const [long, short] = [
    await site.match(early, idler, ULTIMATE.settings),
    await site.match(late, idler, ULTIMATE.settings),
  ];
  await site.match(early, late, ULTIMATE.settings);
  for (const id of [short, long]) await site.act(idler, `/matches/${id}/resign`);
  for (let i = 0; i < 31; i++)
    await site.act(idler, "/matches", { game: "ultimate", side: "x", computer: 1 });
  const visitor = await site.visitor(t);
  await visitor.open("watch");
  await visitor.sees("Early to move", "section:first-of-type");
  await visitor.sees("Early won", "section:nth-of-type(3) li:first-child");
});

test("an open tournament asks for a name, and one by invitation offers no way in", async (t) => {
  const organiser = await site.player("Chair");
  const visitor = await site.visitor(t);
  await visitor.open(`tournament/${await site.tournament(organiser, { invited: ["Chair"] })}`);
  await visitor.sees("for invited players only");
  assert.equal(await visitor.control("Join").count(), 0);
  await visitor.open(`tournament/${await site.tournament(organiser)}`);
  await visitor.click("Join");
  await visitor.page.getByRole("dialog").getByLabel("Name").fill("Newcomer");
  await visitor.isAccessible();
  await visitor.agree("Join");
  await visitor.sees("Newcomer", "tbody");
});

test("the manifest is fit to install", async (t) => {
  const visitor = await site.visitor(t);
  await visitor.open("");
  const browser = await visitor.page.context().newCDPSession(visitor.page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src, type } of JSON.parse(data).icons)
    assert.equal((await fetch(site.server.url + src)).headers.get("Content-Type"), type);
});

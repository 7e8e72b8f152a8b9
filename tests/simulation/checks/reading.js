// A fresh reading of the whole site, through its API.
import { ADMIN } from '../client.js';
import { askForGrades, schoolsIn } from '../crowd/rosters.js';
import { Scene } from '../crowd/scene.js';
import { GAMES } from '../crowd/settings.js';
import { FACT, now } from '../model/facts.js';
import { isOver, seatedIds } from '../model/shapes.js';
import { findWords } from '../model/texts.js';
import { Random } from '../random.js';

const PAGE = { limit: 200 };
const PAIRS_AT_A_TIME = 12;

const byId = (items) => new Map(items.map((item) => [item.id, item]));

/** Replaces each promise among an object's values with what it gives. */
async function settle(object) {
  const values = await Promise.all(Object.values(object));
  return Object.fromEntries(Object.keys(object).map((name, place) => [name, values[place]]));
}

async function readPlayers({ client, model }) {
  const players = await client.readAll(ADMIN, 'listPlayers', PAGE);
  // A rename whose answer was lost may have happened.
  for (const { id, name } of players) if (model.players.has(id)) model.players.get(id).name = name;
  return byId(players);
}

/** What its organisers can download. `absent` are the rows of the standings for those who never took part. */
function readExtras(scene, { id, format, hosted }, rows) {
  const { client } = scene.run;
  const grade = (school) => askForGrades(scene, ADMIN, id, school);
  return settle({
    absent: rows.filter(({ seed }) => seed === null),
    roster: client.readAll(ADMIN, 'getRoster', { id }),
    programs: hosted ? client.readAll(ADMIN, 'listPrograms', { id, ...PAGE }) : [],
    graded: Promise.all(schoolsIn(scene, id).map(grade)).then((exchanges) =>
      exchanges.map(({ status, body, list }) => ({ status, body, list })),
    ),
    page: client.read(ADMIN, 'getStandings', { id, format: 'html', detail: format !== 'ladder' }),
    roundSheet: client.read(ADMIN, 'listRounds', { id, format: 'csv' }),
  });
}

async function readEvent(run, view) {
  const { client, log } = run;
  const rows = await client.readAll(ADMIN, 'getStandings', { id: view.id });
  // The same files in each reading of a quiet point, so that a fault in one of them lasts.
  const scene = new Scene(run, new Random(`${run.plan.seed}/${log.step}/${view.id}`));
  return settle({
    ...view,
    standings: rows.filter(({ seed }) => seed !== null),
    roundList: client.readAll(ADMIN, 'listRounds', { id: view.id }),
    extras: readExtras(scene, view, rows),
  });
}

/** What only the player can read. Their app syncs too. */
async function readAccount({ client, model, followers }, player) {
  const caller = { name: player.name, player: player.id, token: model.liveTokens(player)[0].text };
  const app = followers.apps.get(player.id);
  // Most players never touch these, and so are spared the requests.
  const hasChosen = model.facts.history(FACT.invitationsFrom(player.id)).length > 1;
  const hasFollowed = [...model.players.keys()].some((other) =>
    model.facts.ever(FACT.follows(player.id, other)),
  );
  return settle({
    id: player.id,
    me: hasChosen && client.read(caller, 'getMe'),
    follows: hasFollowed && client.readAll(caller, 'listFollows', PAGE),
    waiting: client.readAll(caller, 'listMatches', { status: 'waiting', ...PAGE }),
    blocks: client.readAll(caller, 'listBlocks', PAGE),
    webhooks: client.readAll(caller, 'listWebhooks'),
    invitations: client.readAll(caller, 'listTournaments', { invited: player.name, ...PAGE }),
    organised: client.readAll(caller, 'listTournaments', { organiser: player.name, ...PAGE }),
    rosters: client.readAll(caller, 'listMyRosters'),
    app: app?.update(client, caller).then((isUpToDate) => isUpToDate && app),
  });
}

/** The pairs that have met, those with a corrected game first, and then the latest. */
function readHeadToHeads({ client }, records, players) {
  const telling = [...records.filter(({ correction }) => correction), ...[...records].reverse()];
  const pairs = telling.map(({ game, player_ids: { x, o } }) => ({
    game,
    one: x[0],
    other: o.at(-1),
  }));
  const listed = pairs.filter(({ one, other }) => players.has(one) && players.has(other));
  const distinct = new Map(listed.map((pair) => [JSON.stringify(pair), pair]));
  return Promise.all(
    [...distinct.values()].slice(0, PAIRS_AT_A_TIME).map(({ game, one, other }) => {
      const values = { game, name: players.get(one).name, other: players.get(other).name };
      return settle({ game, one, other, tally: client.read(ADMIN, 'getVersus', values) });
    }),
  );
}

function readRatings({ client }, records, players) {
  const rated = records.filter(({ rated }) => rated);
  const pasts = GAMES.flatMap((game) => {
    const ids = new Set(rated.filter((record) => record.game === game).flatMap(seatedIds));
    return [...ids]
      .filter((id) => players.has(id))
      .map((id) => {
        const points = client.readAll(ADMIN, 'listRatings', {
          name: players.get(id).name,
          game,
          ...PAGE,
        });
        return settle({ id, game, points });
      });
  });
  return Promise.all(pasts);
}

/** By match's id. The export has those of finished matches. */
async function readMoves({ client }, records, matches) {
  const underWay = matches.filter((match) => !isOver(match) && match.ply > 0);
  const read = async ({ id }) => [
    id,
    (await client.readAll(ADMIN, 'listMoves', { id })).map(({ move }) => move),
  ];
  return new Map([
    ...records.map(({ id, moves }) => [id, moves]),
    ...(await Promise.all(underWay.map(read))),
  ]);
}

/** Adds to the admin's list the unlisted matches that we know of, which it lacks while they wait. */
export async function withUnlisted({ client, model }, listed) {
  const shown = byId(listed);
  const hidden = [...model.matches.values()].filter(({ view }) => !view.listed && !isOver(view));
  const lacking = hidden.map(({ view }) => view.id).filter((id) => !shown.has(id));
  const answers = await Promise.all(lacking.map((id) => client.ask(ADMIN, 'getMatch', { id })));
  return [...listed, ...answers.filter(({ ok }) => ok).map(({ body }) => body)];
}

/** The last reading also has the words of all the texts that are `stored`. */
export async function readSite(run, { isLast = false } = {}) {
  const { client, model, followers } = run;
  const began = now();
  const players = await readPlayers(run);
  const matches = await withUnlisted(run, await client.readAll(ADMIN, 'listMatches', PAGE));
  const records = await client.read(ADMIN, 'exportMatches');
  const tournaments = await client.readTournaments();
  const able = [...model.players.values()].filter(
    (player) => model.isAble(player) && players.has(player.id),
  );
  await Promise.all(followers.copies.map((copy) => copy.update(run)));
  model.listedAt = began;
  return settle({
    began,
    streams: client.openStreams,
    sheet: client.read(ADMIN, 'exportMatches', { format: 'csv' }),
    cached: followers.cache.compare(client),
    stored: isLast && run.world.database.dump().then((text) => new Set(findWords(text))),
    site: client.read(ADMIN, 'getSite'),
    acts: client.readAll(ADMIN, 'listActs', PAGE),
    reports: client.readAll(ADMIN, 'listReports', PAGE).then(byId),
    players,
    matches: byId(matches),
    records: byId(records),
    moves: readMoves(run, records, matches),
    tournaments: Promise.all(tournaments.map((view) => readEvent(run, view))).then(byId),
    accounts: Promise.all(able.map((player) => readAccount(run, player))),
    headToHeads: readHeadToHeads(run, records, players),
    ratings: readRatings(run, records, players),
    leaderboards: settle(
      Object.fromEntries(
        GAMES.map((game) => [game, client.readAll(ADMIN, 'getLeaderboard', { game, ...PAGE })]),
      ),
    ),
  });
}

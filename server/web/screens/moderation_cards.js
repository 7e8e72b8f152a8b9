// A player, a match and a tournament as a moderator sees them, each with its actions. They hold all
// that is needed to judge, since on a site for members the admin can open no other screen.
import { button, link, tags } from "../core/controls.js";
import { h } from "../core/dom.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { SIDES } from "../core/matches.js";
import { ask } from "../core/messages.js";
import { isAdmin, readAsModerator } from "../core/moderating.js";
import { playerAddress } from "../core/people.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { siteTexts } from "../core/site.js";
import { mark } from "../games/icons.js";
import { drawingOf, picture } from "../games/index.js";
import { remarksOn } from "../match/remarks.js";
import { headline, reasonOf, settingsOf } from "../match/wording.js";
import { matchActions, playerActions, tournamentActions } from "./moderation_actions.js";
import { caseAddress, isRemoved, personLink } from "./moderation_links.js";
import { progressOf } from "./tournament_status.js";
import { factsOf } from "./tournaments.js";

/** @import { Match, Player, Tournament } from '../core/types.js' */

/** Whether the page's other screens would only ask the viewer to sign in. */
const isShutOut = () => !session() && Boolean(siteTexts()?.members_only);

/** In place of the match's own screen. @param {Match} match */
async function showMoves(match) {
  /** @type {{items: {move: string}[]}} */
  const { items } = await readAsModerator(`/matches/${match.id}/moves`);
  const moves = items.map(({ move }) => drawingOf(match.game).spell(move)).join(", ");
  await ask(t("mod.moves", { count: match.ply }), (_, back) => [
    picture(match.game, match),
    h("p", "", moves),
    h("div", "row", back),
  ]);
}

/** @param {Player} player */
export const standingOf = ({ suspended, moderator, may_enrol, bot }) =>
  [
    suspended && t("mod.suspended"),
    moderator && t("mod.moderator"),
    may_enrol && t("mod.teacher"),
    bot && t("player.bot"),
  ].flatMap((text) => text || []);

/** @param {Player} player @param {boolean} isReporter */
export function playerCard(player, isReporter) {
  const { id, name, suspended, suspension_reason, suspended_by_admin, scores } = player;
  const records = Object.entries(scores).map(([game, { played, won, rating }]) => {
    const figures = { game: t(`game.${game}`), rating: Math.round(rating), won, played };
    return played > 0 && t("mod.record", figures);
  });
  const since = t("player.since", { date: dateOf(player.created_at) });
  return h(
    "section",
    "card stack",
    h(
      "div",
      "heading",
      h("h2", "", personLink(name, id)),
      !isRemoved(name) && !isShutOut() && link(t("mod.own_page"), playerAddress(name, id)),
    ),
    tags([...standingOf(player), ...records, since]),
    isReporter && h("p", "warning", t("mod.reporter")),
    suspended &&
      h(
        "p",
        "warning",
        t(suspended_by_admin ? "mod.suspended.by_admin" : "mod.suspended"),
        suspension_reason && h("q", "note", suspension_reason),
      ),
    h("div", "row", playerActions(player)),
  );
}

/** With its author, since under "Ada won" it would pass for hers. @param {Match} match */
function signedNote({ aborted, result, resigned_by }) {
  const note = aborted?.note ?? result?.detail;
  const author = aborted?.by ?? resigned_by;
  const label = author ? t("mod.wrote", { name: nameOf(author) }) : t("mod.note");
  return note && h("p", "", label, h("q", "note", note));
}

/** @param {Match} match @param {Player[]} shielded */
export function matchRow(match, shielded) {
  const { id, game, players, player_ids, invitations, created_at, ply } = match;
  const sides = SIDES.flatMap((side) => {
    const seated = players[side].map((name, seat) => personLink(name, player_ids[side][seat]));
    const invited = invitations.filter((one) => one.side === side);
    const names = [...seated, ...invited.map((one) => personLink(one.name, one.id))];
    return names.map((name) => h("span", "", mark(side), name));
  });
  const facts = [t(`game.${game}`), ...settingsOf(match), t("mod.moves", { count: ply })];
  // The viewer is a bystander here, even to a match of their own.
  const seen = { ...match, you: null, to_move: [], invitations: [] };
  const remarks = remarksOn({
    ...seen,
    aborted: null,
    result: match.result && { ...match.result, detail: undefined },
  });
  const moves = isShutOut()
    ? button(t("mod.see_match"), () => showMoves(match), "quiet")
    : link(t("mod.see_match"), address("match", id));
  const outcome = match.status === "waiting" ? t("mod.not_begun") : headline(seen);
  return h(
    "li",
    "stack",
    h("div", "who", sides),
    h("small", "", [...facts, dateOf(created_at)].filter(Boolean).join(" · ")),
    h("p", "", h("strong", "", outcome), " ", reasonOf(seen), ...remarks),
    signedNote(match),
    h("div", "row", moves, matchActions(match, shielded)),
  );
}

/** @param {Tournament} tournament @param {Player[]} shielded */
export const tournamentCard = (tournament, shielded) =>
  h(
    "section",
    "card stack",
    h(
      "div",
      "heading",
      h("h2", "", h("bdi", "", tournament.name)),
      // Its own screen does not use the admin's token.
      !(isShutOut() || (tournament.hidden && isAdmin())) &&
        link(t("mod.own_page"), address("tournament", tournament.id)),
    ),
    tags([...factsOf(tournament), progressOf(tournament)]),
    h("div", "row", tournamentActions(tournament, shielded)),
  );

/** A line of a list, which leads to its card. @param {Tournament} tournament */
export function tournamentEntry(tournament) {
  const content = [
    h("bdi", "who", tournament.name),
    h("small", "", factsOf(tournament).join(" · ")),
    h("span", "outcome", progressOf(tournament)),
  ];
  return h("li", "", link(content, caseAddress("tournament", tournament.id), "entry"));
}

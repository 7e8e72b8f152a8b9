import account from "./en_account.js";
import classes from "./en_classes.js";
import errors from "./en_errors.js";
import following from "./en_following.js";
import games from "./en_games.js";
import inviting from "./en_inviting.js";
import match from "./en_match.js";
import moderating from "./en_moderating.js";
import players from "./en_players.js";
import programs from "./en_programs.js";
import site from "./en_site.js";
import study from "./en_study.js";
import tournaments from "./en_tournaments.js";

export default {
  ...account,
  ...classes,
  ...errors,
  ...following,
  ...games,
  ...inviting,
  ...match,
  ...moderating,
  ...players,
  ...programs,
  ...site,
  ...study,
  ...tournaments,
  language: "English",
  "nav.play": "Play",
  "nav.watch": "Watch",
  "nav.tournaments": "Tournaments",
  "nav.leaderboard": "Leaderboard",
  "nav.rules": "Rules",
  "page.loading": "Loading…",
  "page.failed": "That did not work",
  "page.home": "Back to the games",
  "page.back": "Go back",
  "page.more": "Show more",
  "page.skip": "Skip to the content",
  "page.theme": "Light or dark",
  "page.api": "API for your bots",
  "notice.title": "Notices",
  "notice.offline": "Connection lost. Trying again…",
  "notice.go": "Go to it",
  "notice.later": "Not now",
  "share.link": "Link to share",
  "share.local":
    "This address works only on this computer. For others, start the server with --listen and open it by its network address.",
  "share.copy": "Copy",
  "share.copied": "Link copied.",
  "csv.games": "Games as CSV",
  "csv.standings": "Standings as CSV",
  "csv.moves": "Moves as CSV",

  "rules.details": "The small print",
  "rules.try": "Try it against the computer",

  "clock.none": "No clock",
  "clock.per_move": "{time} a move",
  "clock.extra": "{clock}, {time} more at first",
  "plain.plays": "{side} played {move}.",
  "plain.moves": "Legal moves",
  "plain.pick": "Pick a move.",
  "plain.details": "This page has no rules for this game, but it offers only legal moves.",

};

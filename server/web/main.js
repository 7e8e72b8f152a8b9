import { guardClicks } from "./core/guard.js";
import { endOldTokens } from "./core/identity.js";
import { startLive } from "./core/live.js";
import { startModerating } from "./core/moderating.js";
import { notFound, startRouter } from "./core/router.js";
import { loadGames } from "./games/index.js";
import { startConfirming } from "./match/confirming.js";
import { freeBoardScreen } from "./match/free_board.js";
import { matchScreen } from "./match/screen.js";
import { accountScreen, membersOnly, slipScreen } from "./screens/account.js";
import { buildFrame } from "./screens/frame.js";
import { homeScreen } from "./screens/home.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { mistakesScreen } from "./screens/mistakes.js";
import { moderationScreen } from "./screens/moderation.js";
import { newMatchScreen } from "./screens/new_match.js";
import { newTournamentScreen } from "./screens/new_tournament.js";
import { playerScreen } from "./screens/player.js";
import { playersScreen } from "./screens/players.js";
import { projectorScreen } from "./screens/projector.js";
import { puzzlesScreen } from "./screens/puzzles.js";
import { rulesScreen } from "./screens/rules.js";
import { aboutScreen, privacyScreen } from "./screens/site.js";
import { tournamentScreen } from "./screens/tournament.js";
import { tournamentsScreen } from "./screens/tournaments.js";
import { watchScreen } from "./screens/watch.js";

/** @import { Screen } from './core/types.js' */

const OWED_TOKENS_MS = 15000;

/** @param {Screen} screen @returns {Screen} */
const withGames = (screen) => (argument, signal, visit) =>
  loadGames().then(() => screen(argument, signal, visit));

/** @param {Screen} screen @returns {Screen} */
const aboutOne = (screen) => (argument, signal, visit) =>
  argument ? screen(argument, signal, visit) : Promise.reject(notFound());

guardClicks();
startRouter(
  buildFrame(),
  {
    "": withGames(homeScreen),
    new: withGames(newMatchScreen),
    match: aboutOne(matchScreen),
    board: withGames(freeBoardScreen),
    mistakes: aboutOne(mistakesScreen),
    puzzles: withGames(puzzlesScreen),
    watch: withGames(watchScreen),
    leaderboard: withGames(leaderboardScreen),
    player: aboutOne(withGames(playerScreen)),
    players: withGames(playersScreen),
    tournaments: withGames(tournamentsScreen),
    "new-tournament": withGames(newTournamentScreen),
    tournament: aboutOne(
      withGames((id, signal, visit) =>
        (visit.detail === "screen" ? projectorScreen : tournamentScreen)(id, signal, visit),
      ),
    ),
    rules: withGames(rulesScreen),
    moderation: moderationScreen,
    about: aboutScreen,
    privacy: privacyScreen,
    account: accountScreen,
    "sign-in": aboutOne(slipScreen),
  },
  membersOnly,
);
startModerating();
startLive();
startConfirming();
void endOldTokens();
addEventListener("online", () => void endOldTokens());
setInterval(endOldTokens, OWED_TOKENS_MS);

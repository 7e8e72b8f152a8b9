import { startLive } from "./core/live.js";
import { startRouter } from "./core/router.js";
import { matchScreen } from "./match/screen.js";
import { accountScreen } from "./screens/account.js";
import { buildFrame } from "./screens/frame.js";
import { homeScreen } from "./screens/home.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { newMatchScreen } from "./screens/new_match.js";
import { newTournamentScreen } from "./screens/new_tournament.js";
import { playerScreen } from "./screens/player.js";
import { rulesScreen } from "./screens/rules.js";
import { tournamentScreen } from "./screens/tournament.js";
import { tournamentsScreen } from "./screens/tournaments.js";
import { watchScreen } from "./screens/watch.js";

startRouter(buildFrame(), {
  "": homeScreen,
  new: newMatchScreen,
  match: matchScreen,
  watch: watchScreen,
  leaderboard: leaderboardScreen,
  player: playerScreen,
  tournaments: tournamentsScreen,
  "new-tournament": newTournamentScreen,
  tournament: tournamentScreen,
  rules: rulesScreen,
  account: accountScreen,
});
startLive();

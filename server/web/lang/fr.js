import account from "./fr_account.js";
import classes from "./fr_classes.js";
import errors from "./fr_errors.js";
import following from "./fr_following.js";
import games from "./fr_games.js";
import inviting from "./fr_inviting.js";
import match from "./fr_match.js";
import moderating from "./fr_moderating.js";
import players from "./fr_players.js";
import programs from "./fr_programs.js";
import site from "./fr_site.js";
import study from "./fr_study.js";
import tournaments from "./fr_tournaments.js";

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
  language: "Français",
  "nav.play": "Jouer",
  "nav.watch": "Regarder",
  "nav.tournaments": "Tournois",
  "nav.leaderboard": "Classement",
  "nav.rules": "Règles",
  "page.loading": "Chargement…",
  "page.failed": "Cela n’a pas marché",
  "page.home": "Retour aux jeux",
  "page.back": "Revenir",
  "page.more": "Voir la suite",
  "page.skip": "Aller au contenu",
  "page.theme": "Clair ou sombre",
  "page.api": "API pour vos robots",
  "notice.title": "Avis",
  "notice.offline": "Connexion perdue. Nouvel essai en cours…",
  "notice.go": "Y aller",
  "notice.later": "Plus tard",
  "share.link": "Lien à partager",
  "share.local":
    "Cette adresse ne marche que sur cet ordinateur. Pour les autres, lancez le serveur avec --listen et ouvrez-le par son adresse réseau.",
  "share.copy": "Copier",
  "share.copied": "Lien copié.",
  "csv.games": "Parties en CSV",
  "csv.standings": "Classement en CSV",
  "csv.moves": "Coups en CSV",

  "rules.details": "Dans le détail",
  "rules.try": "Essayer contre l’ordinateur",

  "clock.none": "Sans pendule",
  "clock.per_move": "{time} par coup",
  "clock.extra": "{clock}, {time} de plus au début",
  "plain.plays": "{side} a joué {move}.",
  "plain.moves": "Coups permis",
  "plain.pick": "Choisissez un coup.",
  "plain.details": "Cette page n’a pas les règles de ce jeu, mais ne propose que des coups permis.",

};

#include "server/features/tournaments/publishing/results_words.h"

#include <string.h>

typedef struct {
    const char *key, *texts[LANGUAGE_COUNT];
} Translation;

static const Translation WORDS[] = {
    {"language", {"en", "fr"}},
    {"ultimate", {"Ultimate Tic-Tac-Toe", "Morpion Ultime"}},
    {"tempest", {"Tempest", "Tempête"}},
    {"round_robin", {"Round robin", "Toutes rondes"}},
    {"swiss", {"Swiss", "Système suisse"}},
    {"knockout", {"Knockout", "Élimination directe"}},
    {"ladder", {"Ladder", "Échelle"}},
    {"open", {"Not started", "Pas encore commencé"}},
    {"running", {"Under way: these results are provisional", "En cours : résultats provisoires"}},
    {"finished", {"Final results", "Résultats définitifs"}},
    {"cancelled", {"Cancelled", "Annulé"}},
    {"game", {"Game", "Jeu"}},
    {"format", {"Format", "Formule"}},
    {"rounds", {"Rounds", "Rondes"}},
    {"games_per_pairing", {"Games per pairing", "Parties par rencontre"}},
    {"start", {"Start", "Début"}},
    {"end", {"End", "Fin"}},
    {"standings", {"Standings", "Classement"}},
    {"crosstable", {"Crosstable", "Grille des résultats"}},
    {"round", {"Round", "Ronde"}},
    {"rank", {"Rank", "Rang"}},
    {"number", {"No.", "N°"}},
    {"name", {"Name", "Nom"}},
    {"points", {"Points", "Points"}},
    {"played", {"Played", "Jouées"}},
    {"won", {"Won", "Gagnées"}},
    {"drawn", {"Drawn", "Nulles"}},
    {"lost", {"Lost", "Perdues"}},
    {"buchholz", {"Buchholz", "Buchholz"}},
    {"sonneborn_berger", {"Sonneborn-Berger", "Sonneborn-Berger"}},
    {"round_reached", {"Round reached", "Ronde atteinte"}},
    {"winner", {"Winner", "Vainqueur"}},
    {"rating", {"Rating", "Cote"}},
    {"rating_deviation", {"Deviation", "Écart type"}},
    {"withdrawn", {"withdrawn", "retiré"}},
    {"disqualified", {"disqualified", "disqualifié"}},
    {"bye", {"Bye", "Exempt"}},
    {"half_bye", {"Half-point bye", "Exempt sur demande"}},
    {"forfeit", {"forfeit", "forfait"}},
    {"unfinished", {"unfinished", "inachevée"}},
    {"nobody", {"Nobody has entered.", "Personne n’est inscrit."}},
    {"too_many_pairings",
     {"There are too many pairings to list here.",
      "Les rencontres sont trop nombreuses pour figurer ici."}},
    {"crosstable_help",
     {"Each row has that entrant’s points against the others, by their numbers. F marks a forfeit, "
      "and * an unfinished pairing.",
      "Chaque ligne donne les points marqués contre les autres, désignés par leur numéro. F "
      "signale un forfait, et * une rencontre inachevée."}},
    {0},
};

static const Translation ORDERS[] = {
    {"round_robin",
     {"A win is 1 point, and a draw ½. Rank goes by points, then Sonneborn-Berger.",
      "Une victoire vaut 1 point, une nulle ½. Le classement suit les points, puis le "
      "Sonneborn-Berger."}},
    {"swiss",
     {"A win is 1 point, and a draw ½. Rank goes by points, then Buchholz, then Sonneborn-Berger.",
      "Une victoire vaut 1 point, une nulle ½. Le classement suit les points, puis le Buchholz, "
      "puis le Sonneborn-Berger."}},
    {"knockout",
     {"Rank goes by the round reached. If a pairing stays tied, the higher seed goes through.",
      "Le classement suit la ronde atteinte. Si une rencontre reste à égalité, la meilleure tête "
      "de série passe."}},
    {"ladder",
     {"Rank goes by the rating less twice its deviation, both from this ladder’s games alone.",
      "Le classement suit la cote moins deux fois son écart type, d’après les seules parties de "
      "cette échelle."}},
    {0},
};

static const char *look_up(const Translation *table, Language language, const char *key,
                           const char *fallback) {
    for (; table->key; table++)
        if (strcmp(table->key, key) == 0)
            return table->texts[language];
    return fallback;
}

const char *results_word(Language language, const char *key) {
    return look_up(WORDS, language, key, key);
}

const char *results_order(Language language, const char *format) {
    return look_up(ORDERS, language, format, "");
}

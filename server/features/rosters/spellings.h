/* What is left of an id or a label however it is typed, or saved again by a spreadsheet. Two texts
 * with one key may be the same. The caller frees each result, which is "" only for "". */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_SPELLINGS_H
#define MORPION_SERVER_FEATURES_ROSTERS_SPELLINGS_H

#include <stdbool.h>

/* Without letter case or an apostrophe in front. A number loses the zeros in front, and a ".0". */
char *spelling_id_key(const char *id);
/* Its words, without letter case, accents or punctuation, and with one space between them. */
char *spelling_label_key(const char *label);
/* Whether two such keys have the same words in any order, as "Martin, Léa" and "Léa MARTIN" do. */
bool spelling_has_same_words(const char *key, const char *other_key);

#endif

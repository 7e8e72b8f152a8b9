/* Reading and writing the short texts of games: words, squares, refusals and drawings. */
#ifndef MORPION_RULES_GAMES_TEXT_H
#define MORPION_RULES_GAMES_TEXT_H

#include "rules/game.h"

enum { TEXT_FOLDED_SIZE = 64 }; /* more than any word or move needs */

/* Text that grows in the caller's array. It always ends in a NUL; what does not fit is cut. */
typedef struct {
    char *text;
    size_t size, length;
} TextBuffer;

/* Returned by value, so that text_name_square(...).text can be an argument. */
typedef struct {
    char text[3];
} SquareName;

TextBuffer text_begin(char *text, size_t size);

__attribute__((format(printf, 2, 3))) void text_append(TextBuffer *buffer, const char *format, ...);
/* The same without a format, which is much quicker. */
void text_add(TextBuffer *buffer, const char *text);

/* Writes why a move is refused, and returns false for parse_move to pass on. */
__attribute__((format(printf, 2, 3))) bool text_refuse(char reason[GAME_REASON_SIZE],
                                                       const char *format, ...);

/* Copies `text` in lower case and without outer spaces, whatever the locale. False if too long. */
bool text_fold(const char *text, char folded[TEXT_FOLDED_SIZE]);

/* Moves the cursor past `prefix`, if that is what comes next. */
bool text_skip(const char **cursor, const char *prefix);

/* Squares of a board `width` wide and high are numbered from 0 in reading order. */
SquareName text_name_square(int square, int width);

/* Moves the cursor past a lower-case square and returns it, or returns -1. */
int text_read_square(const char **cursor, int width);

#endif

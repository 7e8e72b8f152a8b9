/* How the reports call and write each figure. */
#ifndef MORPION_SERVER_LAB_FIGURES_H
#define MORPION_SERVER_LAB_FIGURES_H

#include "server/lab/study.h"

typedef enum { UNIT_SHARE, UNIT_PLIES, UNIT_RATE } Unit;

typedef struct {
    const char *key; /* in JSON */
    const char *title;
    const char *meaning;
    Unit unit;
    const char *if_lower, *if_higher; /* what a difference says; NULL if it is not looked for */
} FigureWords;

extern const FigureWords FIGURES[FIGURE_COUNT];
extern const char *const PIECE_FIGURE_KEYS[PIECE_FIGURE_COUNT];

/* Returned by value, so that its text can be an argument. */
typedef struct {
    char text[48];
} Written;

/* As "52.1%", and as "52.1% ± 3.1". */
Written figure_value(double value, Unit unit);
Written figure_text(Estimate estimate, Unit unit);

#endif

/* Which row of the standings each person of a class list has. */
#ifndef MORPION_SERVER_FEATURES_GRADES_GRADING_H
#define MORPION_SERVER_FEATURES_GRADES_GRADING_H

#include "server/features/rosters/recognition.h"
#include "server/features/tournaments/standings_view.h"

typedef enum {
    GRADE_UNMATCHED, /* not of this event */
    GRADE_GIVEN,
    GRADE_ABSENT, /* on the roster, but never took part */
    GRADE_KEPT,   /* the same, and the file has games of theirs from another event */
} GradeStatus;

typedef struct {
    GradeStatus status;
    StandingsRow result; /* unless it is unmatched */
} Grade;

/* It points into the list and the standings. */
typedef struct {
    const ClassList *list;
    Grade *grades; /* one for each of the list's rows */
    int matched;
    StandingsRow *missing; /* people who took part, and are not in the list */
    int missing_count;
} Grading;

/* The standings have their roster. It refuses a list in
 * which nobody is matched, and needs grading_free either way. */
bool grading_match(const Recognition *recognition, const StandingsView *standings, Grading *grading,
                   Problem *problem);
void grading_free(Grading *grading);

#endif

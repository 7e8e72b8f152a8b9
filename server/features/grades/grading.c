#include "server/features/grades/grading.h"

#include <stdlib.h>

#include "api/wording.h"
#include "common/memory.h"

/* Gives the result to the row that is that player. False if none is. */
static bool give(Grading *grading, const Recognised *people, StandingsRow result) {
    for (int i = 0; i < grading->list->count; i++) {
        if (people[i].player != result.entrant->person.key)
            continue;
        grading->grades[i] = (Grade){result.seed ? GRADE_GIVEN : GRADE_ABSENT, result};
        grading->matched++;
        return true;
    }
    return false;
}

static Buffer describe(const char *label, const char *external_id) {
    Buffer text = {0};
    buffer_text(&text, *label ? wording_quote(label).text : "no name");
    if (*external_id)
        buffer_format(&text, " with the id %s", wording_quote(external_id).text);
    return text;
}

/* One person from each side shows at a glance whether it is the wrong class or the wrong column. */
static bool refuse_strangers(const ClassList *list, const RosterEntries *roster, Problem *problem) {
    if (!roster->count) {
        problem_field(problem, "rows",
                      "Nobody in this list is of this tournament, which has no roster to know them "
                      "by. Add a column \"player\" with the name of each one's account.");
    } else {
        Buffer listed = describe(list->rows[0].label, list->rows[0].external_id);
        Buffer known = describe(roster->items[0].label, roster->items[0].external_id);
        problem_field(problem, "rows",
                      "Nobody in this list is of this tournament. Row %d has %s, where its roster "
                      "has people such as %s. Check the class, or choose other \"name_columns\" or "
                      "another \"id_column\".",
                      list->rows[0].row, listed.data, known.data);
        buffer_free(&listed);
        buffer_free(&known);
    }
    return problem_name_rule(problem, "nobody_matched");
}

bool grading_match(const Recognition *recognition, const StandingsView *standings, Grading *grading,
                   Problem *problem) {
    const ClassList *list = recognition->list;
    int count = standings_row_count(standings);
    *grading = (Grading){list, memory_new((size_t)list->count * sizeof(Grade)),
                         .missing = memory_resize(NULL, (size_t)count * sizeof(StandingsRow))};
    for (int i = 0; i < count; i++) {
        StandingsRow result = standings_row(standings, i);
        if (!give(grading, recognition->rows, result) && result.seed &&
            !result.entrant->person.computer_level)
            grading->missing[grading->missing_count++] = result;
    }
    return grading->matched || refuse_strangers(list, &standings->roster, problem);
}

void grading_free(Grading *grading) {
    free(grading->grades);
    free(grading->missing);
}

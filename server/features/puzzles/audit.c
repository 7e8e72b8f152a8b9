/* It does not search again, which would take minutes. A puzzle was proven when it was made, and its
 * id shows whether it has changed since. */
#include "server/features/puzzles/audit.h"

#include <string.h>

#include "server/features/puzzles/store.h"

static const char *fault_of(const PuzzleRecord *record) {
    if (!puzzle_record_replay(record, &(Match){0}, &(PuzzleSolution){0}))
        return "its moves and its solution do not lead to a win";
    char id[RECORD_ID_SIZE];
    puzzle_record_work_out_id(record, id);
    return strcmp(id, record->id) == 0 ? NULL : "it has been changed since it was proven";
}

static void check(void *audit, const PuzzleRecord *record, bool is_readable) {
    const char *fault = is_readable ? fault_of(record) : "it cannot be read";
    if (fault)
        audit_report(audit, "puzzle %s: %s", record->id, fault);
}

void puzzles_audit(Audit *audit) {
    store_visit_puzzles(audit->store, check, audit);
}

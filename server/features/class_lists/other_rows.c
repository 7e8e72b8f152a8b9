/* Telling which rows are not pupils. To skip a pupil is worse than to enter a total, so each test
 * asks for more than a word: somebody called Date or Mean has another name or an id as well. */
#include <stdlib.h>

#include "server/features/class_lists/reading.h"
#include "server/features/class_lists/refusal.h"
#include "server/features/class_lists/words.h"

/* The keys of phrases: see words.h. */
static const char TOTALS[] = " total totals totaux effectif ";
static const char SUMMARIES[] =
    " grandtotal subtotal soustotal totalgeneral effectiftotal totalnumber totalcount average "
    "averages classaverage overallaverage groupaverage median minimum maximum moyenne moyennes "
    "moyenneclasse moyennelaclasse moyennegenerale moyennegroupe moylaclasse moygroupe mediane "
    "highest lowest highestscore lowestscore standarddeviation ecarttype ";
/* These are names too, so they need a figure in their row. */
static const char DOUBTFUL_SUMMARIES[] = " sum mean count number somme nombre ";
static const char ABOUT_COLUMNS[] =
    " pointspossible pointspossibles possiblepoints points maxpoints maximumpoints outof date "
    "duedate dateecheance datelimite weight coefficient coef bareme ";
/* Beside a word such as "student". */
static const char TEST_STUDENTS[] = " test demo ";

/* Single words. */
static const char OTHER_ROLES[] =
    " teacher teachers editingteacher instructor lecturer professor faculty staff ta tutor aide "
    "assistant grader designer observer proctor administrator admin manager principal counselor "
    "guardian parent relative teacherenrollment taenrollment designerenrollment "
    "observerenrollment studentviewenrollment enseignant enseignante professeur professeure "
    "formateur formatrice tuteur tutrice gestionnaire administrateur personnel ";
static const char PRINTED[] =
    " printed generated exported downloaded imprime edite genere exporte ";
static const char GONE[] = " tobedeleted deleted ";

enum { MOST_ROLE_COLUMNS = 4, MOST_TELLING_COLUMNS = 16, MOST_CELLS_OF_HEADINGS = 8 };

/* The columns that the tests look at, which are bounded so that a wide file stays quick. */
typedef struct {
    const ListReading *reading;
    const ListColumn *names[MOST_NAME_COLUMNS + 1], *ids[MOST_TELLING_COLUMNS],
        *roles[MOST_ROLE_COLUMNS];
    int name_count, id_count, role_count;
} Judge;

static Judge make_judge(const ListReading *reading) {
    Judge judge = {reading};
    if (reading->whole_name)
        judge.names[judge.name_count++] = reading->whole_name;
    for (int i = 0; i < reading->name_part_count; i++)
        judge.names[judge.name_count++] = reading->name_parts[i];
    const char *named = reading->overrides->id_column;
    const ListColumn *told = named ? reading_find_named(reading, named, "", &(Problem){0}) : NULL;
    if (told)
        judge.ids[judge.id_count++] = told;
    for (int i = 0; i < reading->column_count; i++) {
        const ListColumn *column = &reading->columns[i];
        bool is_id = heading_tells_who(column->kind) && !heading_is_of_names(column->kind);
        if (is_id && judge.id_count < MOST_TELLING_COLUMNS)
            judge.ids[judge.id_count++] = column;
        if (column->kind == HEADING_ROLE && judge.role_count < MOST_ROLE_COLUMNS)
            judge.roles[judge.role_count++] = column;
    }
    return judge;
}

/* In any column but `except`. */
static bool has_id(const Judge *judge, const GridRow *row, int except) {
    for (int i = 0; i < judge->id_count; i++)
        if (judge->ids[i]->place != except && *grid_cell(row, judge->ids[i]->place))
            return true;
    return false;
}

/* In any column but `except`. A cell with a figure, as "24 pupils", is none. */
static bool has_name(const Judge *judge, const GridRow *row, int except) {
    for (int i = 0; i < judge->name_count; i++) {
        const char *cell = grid_cell(row, judge->names[i]->place);
        if (judge->names[i]->place != except && cell_has_letter(cell) && !cell_has_digit(cell))
            return true;
    }
    return false;
}

static bool tells_nobody(const Judge *judge, const GridRow *row) {
    for (int i = 0; i < judge->name_count; i++)
        if (*grid_cell(row, judge->names[i]->place))
            return false;
    return !has_id(judge, row, -1);
}

static bool has_cell(const GridRow *row, bool (*is_such)(const char *cell)) {
    for (int i = 0; i < row->count; i++)
        if (is_such(grid_text(row, i)))
            return true;
    return false;
}

/* By one cell, as "Total: 24" or "Points Possible". */
static SkipReason judge_caption(const Judge *judge, const GridRow *row, int column) {
    const char *cell = grid_cell(row, column);
    if (has_name(judge, row, column))
        return SKIP_NONE;
    Phrase caption = phrase_of(cell);
    bool is_total = word_is_among(caption.key, TOTALS);
    /* A total's figure may follow it under the ids. */
    if (has_id(judge, row, column) && !(is_total && column == row->cells[0].column))
        return SKIP_NONE;
    if (is_total || word_is_among(caption.key, SUMMARIES) || phrase_counts_pupils(&caption, cell) ||
        (word_is_among(caption.key, DOUBTFUL_SUMMARIES) && has_cell(row, cell_has_digit)))
        return SKIP_SUMMARY;
    return word_is_among(caption.key, ABOUT_COLUMNS) ? SKIP_ABOUT_COLUMNS : SKIP_NONE;
}

/* A row of one cell, as "-----", "Page 2" or "Printed on 14/09". */
static bool is_a_note(const GridRow *row) {
    const char *cell = grid_text(row, 0);
    if (row->count > 1)
        return false;
    if (!cell_has_digit(cell))
        return !cell_has_letter(cell);
    return !strcmp(phrase_of(cell).key, "page") || cell_has_word_among(cell, PRINTED);
}

static bool has_same_heading(const GridRow *row, const ListColumn *column) {
    const char *cell = grid_cell(row, column->place);
    return !strcasecmp(cell, column->heading) ||
           (column->kind != HEADING_OTHER && heading_of(cell).kind == column->kind);
}

/* Only the columns that matter must be the same: a second page may have other marks. */
static bool repeats_headings(const Judge *judge, const GridRow *row) {
    if (!judge->reading->headings->count || tells_nobody(judge, row))
        return false;
    for (int i = 0; i < judge->name_count; i++)
        if (!has_same_heading(row, judge->names[i]))
            return false;
    for (int i = 0; i < judge->id_count; i++)
        if (!has_same_heading(row, judge->ids[i]))
            return false;
    return true;
}

/* Canvas has "Student, Test", and Brightspace "ZZDemo ZZStudent". */
static bool is_test_student(const Judge *judge, const GridRow *row) {
    Buffer label = reading_label(judge->reading, row);
    Phrase name = phrase_of(label.data);
    buffer_free(&label);
    return name.names_a_pupil ? !name.has_number && word_is_among(name.key, TEST_STUDENTS)
                              : word_is_among(name.key, " zzdemozzstudent zzstudentzzdemo ");
}

static SkipReason judge_role(const Judge *judge, const GridRow *row) {
    for (int i = 0; i < judge->role_count; i++) {
        const char *cell = grid_cell(row, judge->roles[i]->place);
        Phrase role = phrase_of(cell);
        if (word_is_among(role.key, GONE))
            return SKIP_LEFT;
        if (*role.key && !role.names_a_pupil && cell_has_word_among(cell, OTHER_ROLES))
            return SKIP_NOT_A_PUPIL;
    }
    return SKIP_NONE;
}

static SkipReason judge_row(const Judge *judge, const GridRow *row) {
    if (judge->reading->is_json) /* a program sends no titles or totals */
        return judge_role(judge, row);
    if (repeats_headings(judge, row))
        return SKIP_HEADINGS;
    if (is_a_note(row))
        return SKIP_TITLE;
    SkipReason why = judge_caption(judge, row, row->cells[0].column);
    for (int i = 0; why == SKIP_NONE && i < judge->name_count; i++)
        if (judge->names[i]->place != row->cells[0].column)
            why = judge_caption(judge, row, judge->names[i]->place);
    if (why == SKIP_NONE && is_test_student(judge, row))
        why = SKIP_TEST_STUDENT;
    return why != SKIP_NONE ? why : judge_role(judge, row);
}

/* Whether it has all that a pupil's row has, but for the name. */
static bool looks_like(const Judge *judge, const GridRow *row, const GridRow *pupil) {
    int lacking = 0;
    for (int i = 0; i < pupil->count; i++)
        lacking += !*grid_cell(row, pupil->cells[i].column);
    for (int i = 0; i < judge->name_count; i++)
        lacking -= *grid_cell(pupil, judge->names[i]->place) != '\0';
    return lacking <= 0;
}

/* A row without a name or an id is about the columns if it is above the first pupil, as Canvas's
 * "Manual Posting" is, and holds sums if it is below the last. Any other is left to be refused,
 * since it may be a pupil whose name was lost. */
static void judge_nameless_rows(const Judge *judge, RowVerdict *verdicts) {
    const ListReading *reading = judge->reading;
    const GridRow *rows = reading->grid.rows;
    int first = -1, last = -1;
    for (int i = reading->first_below; i < reading->grid.count; i++) {
        if (verdicts[i].seems == SKIP_NONE && !tells_nobody(judge, &rows[i])) {
            first = first < 0 ? i : first;
            last = i;
        }
    }
    for (int i = reading->first_below; first >= 0 && i < reading->grid.count; i++) {
        if (verdicts[i].seems != SKIP_NONE || (i >= first && i <= last) ||
            looks_like(judge, &rows[i], &rows[i < first ? first : last]))
            continue;
        if (i < first)
            verdicts[i].seems = SKIP_ABOUT_COLUMNS;
        else if (!has_cell(&rows[i], cell_has_letter))
            verdicts[i].seems = SKIP_SUMMARY;
    }
}

/* A list of nothing but teachers is for their own tournament. */
static void keep_a_list_of_staff(ListReading *reading) {
    for (int i = reading->first_below; i < reading->grid.count; i++)
        if (reading->verdicts[i].seems == SKIP_NONE)
            return;
    for (int i = reading->first_below; i < reading->grid.count; i++)
        if (reading->verdicts[i].seems == SKIP_NOT_A_PUPIL)
            reading->verdicts[i].seems = SKIP_NONE;
}

/* As where a second table begins, whose columns are in another order. */
static bool has_other_headings(const GridRow *row) {
    int known = 0;
    bool is_sure = false;
    for (int i = 0; i < row->count && i < MOST_CELLS_OF_HEADINGS; i++) {
        Heading heading = heading_of(grid_text(row, i));
        known += heading_tells_who(heading.kind);
        is_sure = is_sure || (heading_is_of_names(heading.kind) && !heading.is_doubtful);
    }
    return is_sure && known > 1;
}

/* Applies the overrides to one row. */
static bool settle(ListReading *reading, int index, Problem *problem) {
    const GridRow *row = &reading->grid.rows[index];
    RowVerdict *verdict = &reading->verdicts[index];
    bool is_kept = row_set_has(&reading->overrides->keep_rows, row->number);
    verdict->why = is_kept ? SKIP_NONE : verdict->seems;
    if (row == reading->headings) {
        verdict->why = SKIP_HEADINGS;
        return !is_kept || problem_field(problem, "keep_rows",
                                         "Row %d has the headings. If it is a person, give "
                                         "heading_row, which is 0 for none.",
                                         row->number);
    }
    if (verdict->why == SKIP_NONE && row_set_has(&reading->overrides->skip_rows, row->number))
        verdict->why = SKIP_ASKED;
    if (verdict->why != SKIP_NONE || is_kept || reading->is_json || !has_other_headings(row))
        return true;
    verdict->rule = "rival_headings";
    return refuse_list(row->number, problem, verdict->rule,
                       "This looks like other headings, so the rows below are ambiguous. Send each "
                       "table by itself, or use skip_rows. If it is a person, use keep_rows.");
}

bool reading_judge_rows(ListReading *reading, Problem *problem) {
    Judge judge = make_judge(reading);
    for (int i = 0; i < reading->grid.count; i++)
        reading->verdicts[i].seems =
            i < reading->first_below ? SKIP_TITLE : judge_row(&judge, &reading->grid.rows[i]);
    if (!reading->is_json)
        judge_nameless_rows(&judge, reading->verdicts);
    keep_a_list_of_staff(reading);
    bool is_good = true;
    for (int i = 0; i < reading->grid.count; i++)
        is_good = settle(reading, i, is_good ? problem : &(Problem){0}) && is_good;
    return is_good;
}

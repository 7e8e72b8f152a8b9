/* Making a person of each row that is one, and checking that no two could be mistaken. */
#include <stdlib.h>

#include "api/wording.h"
#include "common/memory.h"
#include "server/features/class_lists/reading.h"
#include "server/features/class_lists/refusal.h"
#include "server/features/tournaments/store/records.h"

bool class_list_has_room(ClassList *list, int row, Problem *problem) {
    if (!list->rows)
        list->rows = memory_new(CLASS_LIST_MAX_ROWS * sizeof(ClassRow));
    return list->count < CLASS_LIST_MAX_ROWS ||
           refuse_list(row, problem, "too_many_rows", "A list has %d people at most.",
                       CLASS_LIST_MAX_ROWS);
}

void class_list_note_skipped(ClassList *list, int row, SkipReason why, const char *text) {
    enum { AT_A_TIME = 256 };
    if (list->skipped_count % AT_A_TIME == 0)
        list->skipped = memory_resize(list->skipped, (size_t)(list->skipped_count + AT_A_TIME) *
                                                         sizeof(SkippedRow));
    SkippedRow *skipped = &list->skipped[list->skipped_count++];
    *skipped = (SkippedRow){row, why};
    wording_fit(skipped->text, sizeof skipped->text, text);
}

static bool is_too_long(Span text) {
    return unicode_count(text.bytes, text.size) > ROSTER_LABEL_CHARACTERS;
}

/* To be freed. */
static char *one_line(Span text) {
    Buffer copy = unicode_copy_name(text);
    char *line = unicode_one_line(copy.data);
    buffer_free(&copy);
    return line;
}

/* As 2.2001E+11, whose last digits are lost. */
static bool is_rounded(const char *id) {
    const char *exponent = id + strspn(id, "0123456789.,");
    return exponent > id + 1 && (id[1] == '.' || id[1] == ',') && !strncasecmp(exponent, "e+", 2);
}

/* What a spreadsheet or a typist puts where there is none. */
static bool is_placeholder(Span id) {
    static const char *const PLACEHOLDERS[] = {"-",        "--",     "?",       "n/a",
                                               "#N/A",     "#REF!",  "#DIV/0!", "#VALUE!",
                                               "#VALEUR!", "#NAME?", "#NOM?",   NULL};
    for (const char *const *each = PLACEHOLDERS; *each; each++)
        if (span_is_word(id, *each))
            return true;
    return false;
}

/* Whether the ids are only addresses or user names, taken for want of anything better. */
static bool has_makeshift_ids(const ListReading *reading) {
    return reading->id && !reading->overrides->id_column &&
           (reading->id->kind == HEADING_EMAIL || reading->id->kind == HEADING_LOGIN);
}

static Span id_in(const ListReading *reading, const GridRow *row) {
    Span id = reading_cell(reading, row, reading->id);
    if (!reading->is_json && is_placeholder(id))
        return span_of("");
    /* Brightspace puts # before its ids and user names, so that a spreadsheet keeps them as text.
     */
    if (span_starts_with(id, "#") &&
        (reading->id->kind == HEADING_SCHOOL_ID || reading->id->kind == HEADING_LOGIN))
        return span_skip(id, 1);
    /* As "none" is. */
    bool is_no_address = has_makeshift_ids(reading) && reading->id->kind == HEADING_EMAIL &&
                         !memchr(id.bytes, '@', id.size);
    /* Our own answer has come back through a spreadsheet, and still says who this is. */
    bool is_spoilt = is_rounded(id.bytes) && reading_cell(reading, row, reading->player_id).size;
    return is_no_address || is_spoilt ? span_of("") : id;
}

static bool add_person(ListReading *reading, int index, ClassList *list, Problem *problem) {
    const GridRow *row = &reading->grid.rows[index];
    if (!class_list_has_room(list, row->number, problem))
        return false;
    Buffer label = reading_label(reading, row);
    const Span texts[] = {{label.data, label.size},
                          id_in(reading, row),
                          reading_cell(reading, row, reading->player),
                          reading_cell(reading, row, reading->player_id)};
    ClassRow *person = &list->rows[list->count++];
    *person = (ClassRow){row->number, one_line(texts[0]), one_line(texts[1]), one_line(texts[2]),
                         one_line(texts[3])};
    reading->verdicts[index].person = person;
    bool is_good = true;
    for (size_t i = 0; is_good && i < sizeof texts / sizeof *texts; i++)
        is_good = !is_too_long(texts[i]) ||
                  refuse_list(row->number, problem, "too_long", "%s is over %d characters.",
                              wording_quote(texts[i].bytes).text, ROSTER_LABEL_CHARACTERS);
    buffer_free(&label);
    return is_good;
}

/* Brothers and sisters often have a parent's address, which then is the id of neither. */
static void drop_shared_addresses(ClassList *list) {
    bool is_shared[CLASS_LIST_MAX_ROWS] = {0};
    for (int i = 0; i < list->count; i++) {
        const ClassRow *a = &list->rows[i];
        for (int j = 0; *a->external_id && j < i; j++) {
            const ClassRow *b = &list->rows[j];
            if (!strcasecmp(a->external_id, b->external_id) && strcmp(a->label, b->label) != 0)
                is_shared[i] = is_shared[j] = true;
        }
    }
    for (int i = 0; i < list->count; i++)
        if (is_shared[i])
            *list->rows[i].external_id = '\0';
}

static bool has_account(const ClassRow *person) {
    return *person->player || *person->player_id;
}

static bool check_differs(const ClassRow *person, const ClassRow *other, Problem *problem) {
    const char *same_id =
        !strcmp(person->external_id, other->external_id) ? person->external_id : "";
    if (!*same_id && !strcmp(person->player_id, other->player_id))
        same_id = person->player_id;
    if (*same_id)
        return refuse_list(
            person->row, problem, "same_id",
            "Row %d has the id %s too. Leave one out with skip_rows, or choose other "
            "ids with id_column.",
            other->row, wording_quote(same_id).text);
    bool are_told_apart =
        has_account(person) || has_account(other) || (*person->external_id && *other->external_id);
    return are_told_apart || !*person->label || strcmp(person->label, other->label) != 0 ||
           refuse_list(person->row, problem, "same_name",
                       "Row %d has the name %s too, which is ambiguous. Give each an id, choose "
                       "the ids with id_column, or leave one out with skip_rows.",
                       other->row, wording_quote(person->label).text);
}

static bool check_person(const ListReading *reading, const GridRow *row, const ClassList *list,
                         const ClassRow *person, Problem *problem) {
    if (reading->headings->number && grid_width(row) > reading->headings->length &&
        !row_set_has(&reading->overrides->keep_rows, row->number))
        return refuse_list(row->number, problem, "extra_cells",
                           "It has more cells than there are headings, so it is ambiguous. A name "
                           "with a comma needs quotation marks. If the row is right as it is, use "
                           "keep_rows.");
    /* In a table with names, a row that has only an id has most likely lost its name. */
    bool has_names = reading->whole_name || reading->name_part_count;
    bool id_will_do = !has_names || reading->player || reading->is_json;
    if (!*person->label && !has_account(person) && !(id_will_do && *person->external_id))
        return refuse_list(row->number, problem, "no_name",
                           "It has no name. Give it one, or leave it out with skip_rows.");
    if (is_rounded(person->external_id))
        return refuse_list(row->number, problem, "rounded_id",
                           "The spreadsheet has rounded the id to %s. Format that column as text, "
                           "and save it again.",
                           wording_quote(person->external_id).text);
    for (const ClassRow *other = list->rows; other < person; other++)
        if (!check_differs(person, other, problem))
            return false;
    return true;
}

static void add_skipped(const ListReading *reading, int index, ClassList *list) {
    const GridRow *row = &reading->grid.rows[index];
    Buffer label = reading_label(reading, row);
    const char *first_cell = row->count ? grid_text(row, 0) : "";
    class_list_note_skipped(list, row->number, reading->verdicts[index].why,
                            label.size && index >= reading->first_below ? label.data : first_cell);
    buffer_free(&label);
}

/* Each row keeps its own fault, and the list is refused for the topmost. */
static void note_fault(RowVerdict *verdict, const Problem *fault, Problem *topmost) {
    verdict->rule = verdict->rule ? verdict->rule : fault->rule;
    if (!topmost->row || fault->row < topmost->row)
        *topmost = *fault;
}

bool reading_take_people(ListReading *reading, ClassList *list, Problem *problem) {
    Problem fault, topmost = {0};
    for (int i = 0; i < reading->grid.count; i++) {
        if (&reading->grid.rows[i] == reading->headings)
            continue;
        if (reading->verdicts[i].why != SKIP_NONE)
            add_skipped(reading, i, list);
        else if (!add_person(reading, i, list, &fault))
            note_fault(&reading->verdicts[i], &fault, &topmost);
    }
    if (has_makeshift_ids(reading))
        drop_shared_addresses(list);
    for (int i = 0; i < reading->grid.count; i++) {
        RowVerdict *verdict = &reading->verdicts[i];
        if (verdict->person && !verdict->rule &&
            !check_person(reading, &reading->grid.rows[i], list, verdict->person, &fault))
            note_fault(verdict, &fault, &topmost);
    }
    if (topmost.row)
        *problem = topmost;
    return !topmost.row;
}

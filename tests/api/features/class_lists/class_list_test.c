#include <string.h>

#include "server/features/class_lists/class_list.h"
#include "tests/api/check.h"

#define BYTES(literal) ((Span){literal, sizeof(literal) - 1})
#define CLASS "Zoé O'Neil|007|;Léa Dupont|8|;"

static bool read_file(Span file, const char *charset, ClassList *list, Problem *problem) {
    Buffer text = {0};
    *list = (ClassList){0};
    bool is_read = class_list_decode(file, charset, &text, problem) &&
                   class_list_read_text((Span){text.data, text.size}, list, problem);
    buffer_free(&text);
    return is_read;
}

/* As "label|id|player;" for each row. */
static void check_read_as(Span file, const char *charset, const char *expected) {
    ClassList list;
    Problem problem = {0};
    cr_assert(read_file(file, charset, &list, &problem), "%s: %s", file.bytes, problem.detail);
    Buffer rows = {0};
    for (const ClassRow *row = list.rows; row < list.rows + list.count; row++)
        buffer_format(&rows, "%s|%s|%s;", row->label, row->external_id, row->player);
    check_text(&rows, expected);
    class_list_free(&list);
}

static void check_read(Span file, const char *expected) {
    check_read_as(file, NULL, expected);
}

static void check_refused(Span file, int row, const char *part) {
    ClassList list;
    Problem problem = {0};
    cr_assert_not(read_file(file, NULL, &list, &problem), "%s", file.bytes);
    check_invalid_field(&problem, "rows", part);
    cr_assert_eq(problem.row, row, "%s", problem.detail);
    class_list_free(&list);
}

Test(class_list, is_the_same_however_it_is_saved) {
    const Span files[] = {
        BYTES("Name,ID\nZoé O'Neil,007\nLéa Dupont,8"),
        BYTES("\xEF\xBB\xBFNAME;Student Number\r\nZoé O'Neil;007\r\nLéa Dupont;8\r\n"),
        BYTES("id\tfirst_name\tlast_name\r007\tZoé\tO'Neil\r8\tLéa\tDupont\r"),
        BYTES("Classe de 2de, liste;;\n;;\nN° "
              "élève;NOM;Prénom\n'007;O'Neil;Zoé\n;;\n8;Dupont;Léa\nEffectif : 2;;\n"),
        BYTES("Nom de l’étudiant(e);Nº\nZoé O'Neil;007\n\"Léa\r\nDupont\";8\n"),
        BYTES("\"Name\",\"Email\",\"ID\"\n\" Zoe\u0301 O'Neil "
              "\",\"a,\"\"b\",\"007\"\n\n\"Léa\nDupont\",,8\n"),
        BYTES("sep=;\nName;ID\nZoé O'Neil;007\nName;ID\nLéa Dupont;8\n"),
    };
    for (size_t i = 0; i < COUNT(files); i++)
        check_read(files[i], CLASS);
}

Test(class_list, may_be_utf_16_with_a_mark_or_by_name) {
    static const char LATIN_1[] = "Name\tID\r\nZo\xE9 O'Neil\t007\r\nL\xE9"
                                  "a Dupont\t8\r\n";
    for (int variant = 0; variant < 4; variant++) {
        bool is_big_endian = variant & 1;
        Buffer file = {0};
        buffer_text(&file, variant < 2 ? "" : is_big_endian ? "\xFE\xFF" : "\xFF\xFE");
        for (const char *letter = LATIN_1; *letter; letter++)
            buffer_add(&file, (char[]){0, *letter, 0} + !is_big_endian, 2);
        Span bytes = {file.data, file.size};
        if (variant < 2) {
            check_refused(bytes, 0, "without a byte-order mark");
            check_read_as(bytes, is_big_endian ? "utf-16be" : "utf-16le", CLASS);
        } else {
            check_read(bytes, CLASS);
            check_read_as(bytes, "windows-1252", CLASS);
        }
        buffer_free(&file);
    }
}

Test(class_list, of_one_column_keeps_its_commas) {
    check_read(BYTES("Student\nDupont, Léa\n"), "Dupont, Léa||;");
    check_read(BYTES("player\nada\n"), "||ada;");
}

Test(class_list, tells_namesakes_apart_by_their_ids) {
    check_read(BYTES("Name,ID\nLi,1\nLi,01\n"), "Li|1|;Li|01|;");
    check_refused(BYTES("Name,ID\nLi,1\nLi,\n"), 3, "Row 2 has the name");
    check_refused(BYTES("Name,ID\nLi,1\n\nLu,1\n"), 4, "Row 2 has the id");
}

Test(class_list, names_the_cause_of_a_refusal) {
    check_refused(BYTES("PK\3\4\24\0"), 0, ".xlsx");
    check_refused(BYTES("Ada,1\nBob,2\n"), 0, "heading");
    check_refused(BYTES("Name,ID\n"), 0, "nobody");
    check_refused(BYTES("Name,ID\nZoé,1\nZo\xE9,2\n"), 0, "not valid UTF-8 (line 3, column 3)");
    check_refused(BYTES("List\nName,ID,Id\nAda,1,2\n"), 2, "ambiguous");
    check_refused(BYTES("Name,ID\nDupont, Léa,1\n"), 2, "more cells");
    check_refused(BYTES("Name,ID\nAda,1\n\"Bob,2\nEve,3\n"), 3, "never closed");
    check_refused(BYTES("Name;ID\nAda;2,2001E+11\n"), 2, "rounded");
    check_refused(BYTES("Name,ID\n,1\n"), 2, "no name");
}

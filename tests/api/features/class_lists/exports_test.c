/* What course systems export gives its pupils and nobody else, with no setting. */
#include <stdio.h>

#include "server/features/class_lists/class_list.h"
#include "tests/api/features/class_lists/check_list.h"

#define BY_ADDRESS "Zoé O'Neil|zoe@school.example; Léa Dupont|lea@school.example"
#define BY_NUMBER "Zoé O'Neil|0042; Léa Dupont|0043"
#define BY_CANVAS_ID "Zoé O'Neil|50121; Léa Dupont|50122"

static Buffer read_export(const char *name) {
    char path[512], bytes[8192];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/class_lists/%s.csv", name);
    FILE *file = fopen(path, "rb");
    cr_assert(file, "%s", path);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    Buffer text = {0};
    cr_assert(class_list_decode((Span){bytes, size}, NULL, &text, &(Problem){0}));
    return text;
}

static void check_export(const char *name, const char *expected) {
    Buffer text = read_export(name);
    check_list(text.data, "", expected);
    buffer_free(&text);
}

Test(exports, of_moodle) {
    check_export("moodle-participants", BY_ADDRESS);
    check_export("moodle-grades", BY_NUMBER);
    check_export("moodle-grades-french", BY_ADDRESS);
    check_export("moodle-worksheet", BY_NUMBER);
    check_list("Identifier,Full name,ID number,Email address\nParticipant 7,Ada,,a@x.example", "",
               "Ada|a@x.example");
}

Test(exports, of_canvas_all_give_the_same_ids) {
    check_export("canvas-gradebook-split-names",
                 BY_CANVAS_ID "; 2 about_columns; 3 about_columns; 6 test_student");
    check_export("canvas-roster", BY_CANVAS_ID);
    check_export("canvas-groups", "O'Neil, Zoé|50121; Dupont, Léa|50122");
}

Test(exports, of_google) {
    check_export("classroom-grades", BY_ADDRESS "; 2 about_columns; 3 about_columns");
    check_export("classroom-sheet", BY_ADDRESS "; 1 title; 2 title; 4 summary");
    check_export("google-forms", BY_ADDRESS);
}

Test(exports, of_brightspace) {
    check_export("brightspace-grades", BY_NUMBER "; 4 test_student");
    check_list("Username,Quiz Points Grade,End-of-Line Indicator\n#ada,3,#\n", "", "|ada");
}

Test(exports, of_oneroster) {
    check_export("oneroster-users", "Zoé O'Neil|u-101; Léa Dupont|u-102; 2 not_a_pupil; "
                                    "4 not_a_pupil; 6 left; 7 not_a_pupil");
}

Test(exports, of_french_schools) {
    check_export("pronote-class",
                 "O'NEIL Zoé|zoe@school.example; DUPONT Léa|; DUPONT Noé|; 2 about_columns");
    check_export("pronote-marks", "O'NEIL Zoé|; DUPONT Léa|; 1 title; 5 summary");
    check_export("siecle", "Zoé O'NEIL|4021; Léa DUPONT|4022");
}

Test(exports, of_a_class_gain_a_late_pupil_and_nothing_else) {
    ClassList lists[2] = {0};
    for (int i = 0; i < 2; i++) {
        Buffer text = read_export(i ? "canvas-gradebook-later" : "canvas-gradebook");
        cr_assert(class_list_read_text(span_of(text.data), &lists[i], &(Problem){0}));
        cr_assert_eq(lists[i].count, 30 + i);
        cr_assert_eq(lists[i].skipped_count, 3);
        buffer_free(&text);
    }
    for (int i = 0; i < 30; i++)
        cr_assert_str_eq(lists[0].rows[i].external_id, lists[1].rows[i + (i >= 2)].external_id);
    class_list_free(&lists[0]);
    class_list_free(&lists[1]);
}

Test(exports, of_our_own) {
    check_list("row,label,external_id,player,token,link,status,player_id,code\r\n"
               "2,Ada,'007,guest-1,t,l,created,p1,c\r\n3,'=Li,,guest-2,,,removed,p2,\r\n",
               "", "Ada|007|guest-1|p1; =Li||guest-2|p2");
    check_list("rank;name;points;sonneborn_berger;player_id;label;external_id;failures\n"
               "1;queen;1,5;0;p1;Ada;2,2001E+11;0\n;guest-2;0;0;p2;;;0\n",
               "", "Ada||queen|p1; ||guest-2|p2");
    check_list("rank,name,points,sonneborn_berger,player_id\n1,queen,1,0,p1\n", "", "||queen|p1");
    check_list("Name,player_id,rank,points,played,failures\nAda,p1,1,2,3,0\n", "", "Ada|||p1");
    check_list_columns("Student,ID,Student rank,Name points,played,failures\nAda,7,1,2,3,0", "",
                       "Student, ID, -, -; Student rank; Name points; played; failures");
}

/* Which rows are people, and overruling what was found. */
#include "server/features/class_lists/class_list.h"
#include "tests/api/features/class_lists/check_list.h"

Test(list_rows, that_sum_up_are_skipped) {
    check_list(
        "Name,ID,Mark\nAda,7,3\nTotal,1,3\nAverage,,3\n1 student,,\nNumber of pupils: 1,,\n,,3", "",
        "Ada|7; 3 summary; 4 summary; 5 summary; 6 summary; 7 summary");
}

Test(list_rows, of_statistics_are_skipped) {
    check_list("Name,Mark\nAda,3\nHighest,3\nÉcart-type,0\n", "", "Ada|; 3 summary; 4 summary");
}

Test(list_rows, are_known_by_a_caption_among_the_names_too) {
    check_list("Mark,ID,Student\n100,,Points Possible\n3,7,Ada\n3,,Class average\n", "",
               "Ada|7; 2 about_columns; 4 summary");
}

Test(list_rows, that_are_notes_are_skipped) {
    check_list("Name,ID\n-----\nAda,7\nPage 1\nEllen Page\nÉdité le 14/09/2026\n```\n", "",
               "Ada|7; Ellen Page|; 2 title; 4 title; 6 title; 7 title");
}

Test(list_rows, of_pupils_with_such_names_are_not) {
    check_list("Last name,First name,Mark\nDate,Kimiko,1\nTotal,Jean,2\nMean,Sok,3\nNom,Dara,4\n",
               "", "Kimiko Date|; Jean Total|; Sok Mean|; Dara Nom|");
    check_list("Name,ID\nPoints,7\nMax,\nSum,\nStudent 1,\nTest,\n", "",
               "Points|7; Max|; Sum|; Student 1|; Test|");
}

Test(list_rows, that_may_have_lost_a_name_are_refused) {
    check_list_refused("Name,Group\n,A\nBob,B\n", "", "no_name", 2, "skip_rows");
    check_list_refused("Name,ID,Mark\nAda,1,3\n,,4\nBob,2,5\n", "", "no_name", 3, "no name");
    check_list_refused("Name,ID,Group\nAda,1,A\n,,B\n", "", "no_name", 3, "no name");
    check_list_refused("Name,ID\nAda,1\n,2\n", "", "no_name", 3, "no name");
}

Test(list_rows, of_other_roles_are_skipped_unless_that_is_all) {
    check_list("Name,Roles\nAda,Captain\nBo,Non-editing teacher\nCy,\"Student, Tutor\"\nDi,\n", "",
               "Ada|; Cy|; Di|; 3 not_a_pupil");
    check_list("Nom;Profil\nAda;Enseignante\nBo;Enseignant\n", "", "Ada|; Bo|");
}

Test(list_rows, are_few_enough_to_be_named) {
    Buffer over = repeat_text("Name\nAda\n", "Total\n", 5119);
    check_list_refused(over.data, "", "too_many_rows", 5121, "5120 rows");
    buffer_free(&over);
}

Test(list_overrides, name_the_headings_and_the_columns) {
    const char *german = "Klasse 4B;;\nNachname;Vorname;Kennung\nRoy;Jo;07\n";
    check_list_refused(german, "", "no_headings", 0, "heading_row");
    check_list_refused(german, "'heading_row': 2", "no_headings", 0, "name_columns");
    check_list(german, "'name_columns': ['vorname', 'Nachname'], 'id_column': 'Kennung'",
               "Jo Roy|07; 1 title");
    check_list(german, "'heading_row': 2, 'name_columns': ['1', '2']", "Roy Jo|; 1 title");
    check_list("Ada\nBob\n", "'heading_row': 0", "Ada|; Bob|");
    const char *bare = "'heading_row': 0, 'name_columns': ['1'], 'id_column': '2'";
    check_list("Roy, Jo;7;x\nLi, Na;8;y\n", bare, "Roy, Jo|7; Li, Na|8");
    check_list_columns("Jo,7,x\n", bare, "1, 2, -, -; 3");
    check_list("Name,ID\nAda,7\n", "'id_column': 'none'", "Ada|");
    check_list("Name,ID\nAda,7\n", "'name_columns': ['none']", "|7");
    check_list("Nom, prénom;Nom\nRoy, Jo;x\n", "'name_columns': ['Nom', 'prenom']", "Roy, Jo|");
    check_list_columns("Player,Club\nAda,A\n", "'name_columns': ['Player']",
                       "Player, -, -, -; Club");
}

Test(list_overrides, skip_and_keep_rows) {
    const char *list = "Name\nAda\nTest Student\n\nBob\nCy\n";
    check_list(list, "'skip_rows': ['1', '3 - 5']", "Ada|; Cy|; 3 test_student; 5 asked");
    check_list(list, "'keep_rows': ['3']", "Ada|; Test Student|; Bob|; Cy|");
    check_list("Name,ID\nAda,1\nBob,1\n,\n", "'skip_rows': ['3']", "Ada|1; 3 asked");
    check_list_columns("Name,ID\nAda,1,late\n", "'keep_rows': ['2']", "Name, ID, -, -; 3");
}

Test(list_overrides, that_cannot_be_followed_say_why) {
    const char *list = "Name,ID,Mark,Mark\nAda,7,1,2\n";
    check_list_refused(list, "'id_column': 'Nane'", "unknown_column", 0, "mean \"Name\"");
    check_list_refused(list, "'name_columns': ['5']", "unknown_column", 0, "\"5\"");
    check_list_refused(list, "'id_column': 'Mark'", "rival_columns", 0, "3 and 4");
    check_list_refused(list, "'name_columns': ['1', 'name']", NULL, 0, "twice");
    check_list_refused(list, "'heading_row': 3", "unknown_row", 0, "row 3");
    check_list_refused(list, "'skip_rows': ['3']", "unknown_row", 0, "ends at row 2");
    check_list_refused(list, "'skip_rows': ['2']", "nobody", 0, "every row is skipped");
    check_list_refused(list, "'keep_rows': ['1']", NULL, 0, "heading_row");
    check_list_refused(list, "'skip_rows': ['1-2'], 'keep_rows': ['2']", NULL, 0,
                       "Row 2 is in both");
    static const char *const BAD[] = {"'skip_rows': ['0']", "'skip_rows': ['3-2']",
                                      "'skip_rows': ['two']", "'keep_rows': ['99999999999']"};
    for (size_t i = 0; i < COUNT(BAD); i++)
        check_list_refused(list, BAD[i], NULL, 0, "neither a row nor a range");
}

Test(list_rows, in_json_are_read_as_a_table_is) {
    check_list("[{'name': 'Ada', 'id': 7}, {'Nom': 'Bob', 'number': '8'}, 'Total', {'id': 9},"
               " {'first_name': 'Cy', 'last_name': 'Roy'}, {'player': 'di'}]",
               "", "Ada|7; Bob|8; Total|; |9; Cy Roy|; ||di|");
    const char *rows = "[{'who': 'Ada', 'code': 'a', 'role': 'student', 'marks': [1]},"
                       " {'who': 'Bob', 'code': 'b', 'role': 'teacher'}, {'who': 'Cy'}]";
    check_list(rows, "'name_columns': ['who'], 'id_column': 'code', 'skip_rows': ['3']",
               "Ada|a; 2 not_a_pupil; 3 asked");
    check_list_columns(rows, "'name_columns': ['1']", "who, -, -, -; code; role; marks");
    check_list_refused(rows, "", "no_name", 1, "no name");
    check_list_refused("['Ada']", "'heading_row': 1", NULL, 0, "is for a file");
    check_list_refused("['Ada', 7]", "", "not_a_row", 2, "object");
    check_list_refused("[{'name': ['Ada']}]", "", "not_a_row", 1, "must be text");
}

Test(list_rows, that_are_added_count_from_1_and_may_be_skipped) {
    json_auto_t *query = parse_quoted("{'skip_rows': ['2']}");
    ClassList list = {0};
    Problem problem;
    cr_assert(class_list_overrule(&list, query, &problem));
    for (int i = 0; i < 3; i++)
        cr_assert(class_list_add(&list, "Ada", "", "ada", "p", &problem));
    cr_assert(class_list_end_adding(&list, &problem));
    cr_assert(list.count == 2 && list.rows[1].row == 3);
    cr_assert(list.skipped_count == 1 && list.skipped[0].row == 2);
    class_list_free(&list);
}

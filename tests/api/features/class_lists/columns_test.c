/* Which row has the headings, and which columns the names and the ids. */
#include "tests/api/features/class_lists/check_list.h"

Test(list_headings, are_not_a_pupil_s_row_that_has_such_words) {
    check_list("Name,Role,Paid\nAda,Student,Yes\nBob,Student,No\nCy,Student,Yes\n", "",
               "Ada|; Bob|; Cy|");
    check_list("Student,Role,Paid,Year\nBob,Student,No,First\n", "", "Bob|");
    check_list("Student\nBerg, Ine\nPlayer, Gary\n", "", "Berg, Ine|; Player, Gary|");
    check_list("Student,\nAda,No\nBob,Yes\n", "", "Ada|; Bob|");
    check_list("Name,Role,State\nAda,Player,ID\nBob,Coach,OR\n", "", "Ada|; Bob|");
}

Test(list_headings, are_not_a_title_that_has_such_words) {
    check_list("Students\nName,Group\nAda,A\n", "", "Ada|; 1 title");
    check_list("Students,\nStudent,Group\nAda,A\n", "", "Ada|; 1 title");
    check_list("Name:,Mrs Hale,Email:,hale@x.example\nName,Group\nAda,A\n", "", "Ada|; 1 title");
    check_list("Email,hale@x.example\nStudent,Group\nAda,A\n", "", "Ada|; 1 title");
    check_list("Login,hale\nID\nab\n", "", "|ab; 1 title");
    check_list("1 élève\nÉlève\nAda\n", "", "Ada|; 1 title");
    check_list("Students\nStudent\nAda\n", "", "Ada|; 2 headings");
    check_list("Class,4B,Students,1\nNo,Student\n1,Ada\n", "", "Ada|; 1 title");
    check_list("Name,Mrs Hale\nRoom,12\nFirst,Last\nAda,Martin\n", "",
               "Ada Martin|; 1 title; 2 title");
}

Test(list_headings, of_two_tables_are_refused) {
    const char *list = "Name,ID\nAda,1\n\nEmail,ID,Name\nb@x.example,2,Bob\n";
    check_list_refused(list, "", "rival_headings", 4, "row 1 could both be");
    check_list_refused(list, "'heading_row': 1", "rival_headings", 4, "skip_rows");
    check_list(list, "'heading_row': 1, 'skip_rows': ['4-9']", "Ada|1; 4 asked; 5 asked");
    check_list_refused("Name,ID\nAda,1\nID,Name\n2,Bob\n", "", "rival_headings", 3, "ambiguous");
    check_list("Name,ID,Quiz 1\nAda,1,3\nNAME,Id,Quiz 2\nBob,2,4\n", "",
               "Ada|1; Bob|2; 3 headings");
}

Test(list_headings, may_have_a_comma_in_a_list_of_semicolons) {
    check_list("Nom, prénom;Classe\nDupont, Léa;4B\n", "", "Dupont, Léa|");
}

Test(list_names, are_whole_or_in_parts) {
    const char *three = "Nom élève;Nom d'usage élève;Prénom élève\nMARTIN;;Léa\nROY;LEROY;Jo\n";
    check_list(three, "", "Léa MARTIN|; Jo ROY|");
    check_list_columns(three, "", "Prénom élève+Nom élève, -, -, -; Nom d'usage élève");
    check_list("Nom de naissance;Nom d'usage;Prénom\nROY;LEROY;Jo\n", "", "Jo LEROY|");
    check_list("Nom;Nom de famille;Prénom\nROY;ROY;Jo\n", "", "Jo ROY|");
    check_list("Full name,First name\nAda Martin,Ada\n", "", "Ada Martin|");
    check_list("Nom,Prénom\nMartin,Martin\n", "", "Martin Martin|");
    check_list_columns("Name,First name,Last name\nAda M.,Ada,Martin\n", "",
                       "Name, -, -, -; First name; Last name");
    check_list("Name,First name,Last name\nAda M.,Ada,Martin\n,Bob,Roy\n", "", "Ada M.|; Bob Roy|");
    check_list("Student #,First name,Last name\n0042,Ada,Martin\n", "", "Ada Martin|0042");
}

Test(list_names, in_two_columns_that_differ_are_refused) {
    check_list_refused("Name,Full name\nAda,Ada Martin\n", "", "rival_columns", 1, "name_columns");
    check_list("Name,Full name\nAda,Ada Martin\n", "'name_columns': ['2']", "Ada Martin|");
    check_list_columns("Name,Nom,Student\nAda,Ada,\n", "", "Name, -, -, -; Nom; Student");
}

Test(list_ids, go_by_the_headings_in_any_order) {
    check_list("Identifier,Full name,ID number\nParticipant 101,Ada,0042\n", "", "Ada|0042");
    check_list("Name,Number,ID\nAda,52,7\n", "", "Ada|7");
    check_list("Name,ID,Number\nAda,7,52\n", "", "Ada|7");
    check_list("Name,Email,Username,Student #\nAda,a@x.example,ada,42\n", "", "Ada|42");
    check_list_refused("Name,ID,Id\nAda,1,2\n", "", "rival_columns", 1, "id_column");
    check_list("Name,Email,E-mail\nAda,a@x.example,b@x.example\n", "", "Ada|a@x.example");
}

Test(list_ids, stay_in_their_column_when_a_pupil_lacks_one) {
    const char *list =
        "Name,Email,ID number\nAda,a@x.example,42\nBob,b@x.example,\nCy,c@x.example,";
    check_list(list, "", "Ada|42; Bob|; Cy|");
    check_list(list, "'skip_rows': ['2']", "Bob|; Cy|; 2 asked");
}

/* Rosters that exist are recognised by these. */
Test(list_ids, are_those_that_the_last_release_took) {
    check_list("ID,Name\n1,Ada\n2,Bob\n", "", "Ada|1; Bob|2");
    check_list("N° élève;Nom\n1;Ada\n2;Bob\n", "", "Ada|1; Bob|2");
    check_list("Name,Number,Email,SIS User ID\nAda,7,a@x.example,s\nBob,8,,t\n", "",
               "Ada|7; Bob|8");
    check_list("No,Name\n001,Ada\n002,Bob\n", "", "Ada|001; Bob|002");
    check_list("sourcedId,givenName,identifier\nu-1,Ada,S-1\n", "", "Ada|S-1");
    check_list("Identifier,Full name,Email address\nParticipant 7,Ada,a@x.example", "",
               "Ada|Participant 7");
    check_list("ID,Name\n#1,Ada\n", "", "Ada|#1");
    check_list("No\n1\n2\n", "", "|1; |2");
}

Test(list_ids, are_not_a_count_of_the_rows) {
    check_list_columns("N°;Nom\n1;Martin\n", "", "Nom, -, -, -; N°");
    check_list("N°;Nom\n1;Adam\n2;Martin\n", "", "Adam|; Martin|");
    check_list("No.,Name\n02,Ada\n01,Bob\n04,Cy\n,Di\n", "", "Ada|; Bob|; Cy|; Di|");
    check_list("No,Name\n1.,Ada\n2.,Bob\n1.,Cy\n", "", "Ada|; Bob|; Cy|");
    check_list("N°;Nom\n1;Ada\n2;Bob\n3;Cy\n", "'skip_rows': ['2-3']", "Cy|; 2 asked; 3 asked");
    check_list("N°;Nom;Courriel\n1;Ada;a@x.example\n", "", "Ada|a@x.example");
    check_list("N°;Nom\n1;Adam\n", "'id_column': 'n°'", "Adam|1");
}

Test(list_ids, are_addresses_only_where_each_is_one_pupil_s) {
    check_list("Name,Email\nAda,a@x.example\nBob,n/a\nCy,n/a\nDi,d@x.example\nEd,D@x.example\n", "",
               "Ada|a@x.example; Bob|; Cy|; Di|; Ed|");
    check_list("Name,Login\nAda,none\nBob,none\nCy,cy\n", "", "Ada|; Bob|; Cy|cy");
    check_list_refused("Name,Email\nAda,a@x.example\nAda,a@x.example\n", "", "same_id", 3,
                       "skip_rows");
}

Test(list_ids, are_not_what_stands_for_none) {
    check_list("Name,ID\nAda,#N/A\nBob,N/A\nCy,-\nDi,7\n", "", "Ada|; Bob|; Cy|; Di|7");
}

Test(list_ids, lose_what_guards_them_from_a_spreadsheet) {
    check_list("Name,ID\nAda,=\"007\"\nBob,\"=\"\"008\"\"\"\nCy,'009\n", "",
               "Ada|007; Bob|008; Cy|009");
}

Test(list_columns, are_all_named_even_without_a_heading) {
    check_list_columns("Name,,Mark,Mark,,Empty\nAda,x,1,2,,\n", "",
                       "Name, -, -, -; 2; Mark; Mark; Empty");
    Buffer most = repeat_text("Name", ",a", 1023), over = repeat_text("Name", ",a", 1024);
    buffer_text(&most, "\nAda");
    check_list(most.data, "", "Ada|");
    check_list_refused(over.data, "", "too_many_columns", 1, "1024");
    buffer_free(&most);
    buffer_free(&over);
}

/* Finding rows and cells again in a file, and writing in its charset. */
#include "api/charset.h"
#include "api/sheet.h"
#include "tests/api/check.h"

static void describe_row(const SheetRow *row, void *found) {
    buffer_format(found, "<%.*s>", (int)row->source.size, row->source.bytes);
    for (int column = 0; column <= row->count; column++) {
        Span cell = sheet_cell_source(row, ';', column);
        buffer_format(found, "[%.*s]", (int)cell.size, cell.bytes);
    }
}

Test(sheet, tells_where_each_row_and_cell_is) {
    Buffer found = {0};
    cr_assert_eq(
        sheet_split(span_of("a; \"b;\r\n\" \r\n\n;c\r\"\"\"\";"), ';', describe_row, &found), 0);
    check_text(&found,
               "<a; \"b;\r\n\" >[a][ \"b;\r\n\" ][]<>[]<;c>[][c][]<\"\"\"\";>[\"\"\"\"][][]");
}

Test(sheet, is_written_back_in_its_charset_or_not_at_all) {
    Buffer bytes = {0};
    cr_assert(charset_encode(span_of("é€"), "ISO-8859-1", &bytes));
    cr_assert(charset_encode(span_of("é"), "macintosh", &bytes));
    cr_assert_not(charset_encode(span_of("a李"), "windows-1252", &bytes));
    size_t mark_size = 0;
    Charset marked = charset_of(span_of("\xFF\xFE\x4E\x67"), "windows-1252", &mark_size);
    cr_assert_eq(mark_size, 2);
    cr_assert(charset_encode(span_of("李"), marked.name, &bytes));
    check_text(&bytes, "\xE9\x80\x8E\x4E\x67");
}

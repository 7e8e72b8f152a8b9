#include "server/programs/building/unpacking.h"

#include "server/programs/building/archive.h"

bool unpacking_is_archive(const char *filename) {
    return path_ends_with(filename, ".zip") || path_ends_with(filename, ".tar.gz") ||
           path_ends_with(filename, ".tgz");
}

bool unpacking_begins_as_archive(Span bytes) {
    return span_starts_with(bytes, ZIP_START) || span_starts_with(bytes, GZIP_START);
}

/* People pack a folder as often as what is in it. */
static bool leave_out_top_folder(Files *files) {
    const char *first = files->items[0].path;
    size_t size = strcspn(first, "/") + 1;
    for (size_t i = 0; i < files->count; i++)
        if (!first[size - 1] || strncmp(files->items[i].path, first, size) != 0)
            return false;
    for (size_t i = 0; i < files->count; i++) {
        char *path = files->items[i].path;
        memmove(path, path + size, strlen(path + size) + 1);
    }
    return true;
}

bool unpacking_read_archive(Span archive, Files *files, Buffer *log) {
    if (!archive_unpack(archive, ARCHIVE_MOST_FILES, files, log) || !files_sort(files, log))
        return false;
    if (!files->count)
        return tell(log, "The archive has no files, or only hidden ones.");
    while (leave_out_top_folder(files))
        continue;
    return true;
}

const char *unpacking_recognise(Span bytes, const char *filename) {
    static const struct {
        const char *start, *what;
    } KINDS[] = {
        {"\xd0\xcf\x11\xe0", "a Word document"},
        {"{\\rtf", "a document in Rich Text Format"},
        {"%PDF-", "a PDF document"},
        {"<!DOCTYPE html", "a web page"},
        {"MZ\x90", "a compiled Windows program"},
        {"MZP", "a compiled Windows program"},
        {"MZx", "a compiled Windows program"},
        {"\177ELF", "a compiled Linux program"},
        {"\xcf\xfa\xed\xfe", "a compiled macOS program"},
        {"\xca\xfe\xba\xbe", "a compiled program"},
        {"Rar!\x1a", "a RAR archive"},
        {"7z\xbc\xaf", "a 7-Zip archive"},
        {GZIP_START, "a gzip archive"},
    };
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++)
        if (span_starts_with(bytes, KINDS[i].start))
            return KINDS[i].what;
    if (span_starts_with(bytes, ZIP_START)) {
        static const char WORD_PART[] = "word/document.xml";
        return memmem(bytes.bytes, bytes.size, WORD_PART, strlen(WORD_PART)) ? "a Word document"
                                                                             : "a zip archive";
    }
    return path_ends_with(filename, ".ipynb") ? "a Jupyter notebook" : NULL;
}

#include "server/programs/building/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>

#include "api/charset.h"
#include "api/wording.h"
#include "common/memory.h"

enum { MOST_BYTES = ARCHIVE_MOST_MB << 20 };

/* The first covers .git, .DS_Store, .venv, an editor's settings, and the ._ twins of macOS. */
static const char *const LITTER[] = {
    ".*",         "__MACOSX",    "__pycache__", "venv", "Thumbs.db", "*.pyc", "cmake-build-*",
    "CMakeFiles", "desktop.ini", "target",      NULL};

typedef struct {
    struct archive *archive;
    Files *files;
    Buffer *log;
    size_t most_files, room; /* in bytes */
} Reader;

static bool refuse_damage(const Reader *reader) {
    const char *error = archive_error_string(reader->archive);
    char *line = unicode_one_line(error ? error : "");
    tell(reader->log, "The archive cannot be read: %s. Make it again, as a plain .zip.",
         *line ? line : "it is damaged");
    free(line);
    return false;
}

/* In composed UTF-8, as a program's text would spell it; macOS stores accents apart. A zip whose
 * names are not in Unicode comes from Windows, and has them in the code page of DOS. */
static char *decode_name(const char *name) {
    Span bytes = span_of(name);
    bool is_unicode = unicode_valid_size(name, bytes.size) == bytes.size;
    Buffer text = {0};
    buffer_text(&text, "");
    charset_decode(bytes, is_unicode ? NULL : "IBM850", &text, &(Problem){0});
    char *line = unicode_one_line(text.data);
    buffer_free(&text);
    return line;
}

/* Leaves out each "." and each empty part. Windows may have written backslashes. */
static bool read_path(const char *name, Buffer *path, Buffer *log) {
    char *decoded = decode_name(name), *rest = decoded;
    bool is_inside = !strchr("/\\", *decoded) && strncmp(decoded + 1, ":/", 2) != 0 &&
                     strncmp(decoded + 1, ":\\", 2) != 0;
    Quote quote = wording_quote(decoded);
    buffer_text(path, "");
    for (const char *part; (part = strsep(&rest, "/\\"));) {
        is_inside &= strcmp(part, "..") != 0;
        if (*part && strcmp(part, ".") != 0)
            buffer_format(path, "%s%s", path->size ? "/" : "", part);
    }
    free(decoded);
    return is_inside || tell(log,
                             "The archive's path %s is not inside its folder. Make the archive "
                             "from the folder that holds your program.",
                             quote.text);
}

/* The size that an archive claims is not believed. */
static bool read_content(Reader *reader, Buffer *content) {
    char block[16384];
    la_ssize_t size;
    while ((size = archive_read_data(reader->archive, block, sizeof block)) > 0) {
        if ((size_t)size > reader->room)
            return tell(reader->log, "The archive holds more than %d MiB once it is unpacked.",
                        ARCHIVE_MOST_MB);
        reader->room -= (size_t)size;
        buffer_add(content, block, (size_t)size);
    }
    return size == 0 || refuse_damage(reader);
}

static bool take_file(Reader *reader, struct archive_entry *entry, const Buffer *path) {
    Buffer *log = reader->log;
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry))
        return tell(log, "%s is a link or a device. An archive may hold only files and folders.",
                    wording_quote(path->data).text);
    if (archive_entry_is_encrypted(entry))
        return tell(log, "The archive has a password. Make it again without one.");
    if (!path->size || path->size > ARCHIVE_LONGEST_PATH)
        return tell(log, "The archive's path %s must have from 1 to %d bytes.",
                    wording_quote(path->data).text, ARCHIVE_LONGEST_PATH);
    if (path_count_folders(path->data) > ARCHIVE_DEEPEST_PATH)
        return tell(log, "The archive's path %s leads through more than %d folders.",
                    wording_quote(path->data).text, ARCHIVE_DEEPEST_PATH);
    if (reader->files->count == reader->most_files)
        return tell(log, "The archive has more than %zu files.", reader->most_files);
    files_add(reader->files, path->data, span_of(""));
    return read_content(reader, &reader->files->items[reader->files->count - 1].bytes);
}

static bool take_entry(Reader *reader, struct archive_entry *entry) {
    const char *name = archive_entry_pathname(entry);
    if (!name)
        return refuse_damage(reader);
    Buffer path = {0};
    bool is_good = read_path(name, &path, reader->log);
    bool is_folder = archive_entry_filetype(entry) == AE_IFDIR || path_ends_with(name, "\\");
    if (is_good && !is_folder && !path_has_part(path.data, LITTER))
        is_good = take_file(reader, entry, &path);
    buffer_free(&path);
    return is_good;
}

static bool take_entries(Reader *reader) {
    for (int count = 0;; count++) {
        struct archive_entry *entry;
        int status = archive_read_next_header(reader->archive, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return refuse_damage(reader);
        if (count == ARCHIVE_MOST_ENTRIES)
            return tell(reader->log, "The archive has more than %d files and folders.",
                        ARCHIVE_MOST_ENTRIES);
        if (!take_entry(reader, entry))
            return false;
    }
}

static bool open_bytes(Reader *reader, Span bytes) {
    return archive_read_open_memory(reader->archive, bytes.bytes, bytes.size) == ARCHIVE_OK ||
           refuse_damage(reader);
}

/* This is a step of its own, so that the bound covers a tar's headers and its litter too. Left to
 * choose its filters, libarchive would also unpack a gzip within a gzip. */
static bool read_gzip(Span gzip, Buffer *tar, Buffer *log) {
    Reader reader = {archive_read_new(), .log = log, .room = 2 * (size_t)MOST_BYTES};
    archive_read_append_filter(reader.archive, ARCHIVE_FILTER_GZIP);
    archive_read_support_format_raw(reader.archive);
    struct archive_entry *entry;
    bool is_good = open_bytes(&reader, gzip) &&
                   (archive_read_next_header(reader.archive, &entry) == ARCHIVE_OK ||
                    refuse_damage(&reader)) &&
                   read_content(&reader, tar);
    archive_read_free(reader.archive);
    return is_good;
}

static bool read_zip_or_tar(Span bytes, size_t most_files, Files *files, Buffer *log) {
    /* libarchive would keep such a file's map of holes in memory, at many times its size. */
    static const char SPARSE[] = " GNU.sparse.major=";
    if (memmem(bytes.bytes, bytes.size, SPARSE, strlen(SPARSE)))
        return tell(log, "The archive has a sparse file. Make it again, as a plain .zip.");
    /* libarchive gives names in the thread's charset, and has none for an accent in ASCII. */
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(unicode);
    Reader reader = {archive_read_new(), files, log, most_files, MOST_BYTES};
    /* By a zip's index, so that a file can be passed over without unpacking it. */
    archive_read_support_format_zip_seekable(reader.archive);
    archive_read_support_format_tar(reader.archive);
    bool is_good = open_bytes(&reader, bytes) && take_entries(&reader);
    archive_read_free(reader.archive);
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return is_good;
}

bool archive_unpack(Span archive, size_t most_files, Files *files, Buffer *log) {
    if (!span_starts_with(archive, GZIP_START))
        return read_zip_or_tar(archive, most_files, files, log);
    Buffer tar = {0};
    buffer_text(&tar, "");
    bool is_good = read_gzip(archive, &tar, log) &&
                   read_zip_or_tar((Span){tar.data, tar.size}, most_files, files, log);
    buffer_free(&tar);
    return is_good;
}

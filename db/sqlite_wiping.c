/* The offsets are those of "Database File Format" in SQLite's documentation. */
#include "db/sqlite_wiping.h"

#include <pthread.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { INDEX_BRANCH = 2, TABLE_BRANCH = 5, INDEX_LEAF = 10, TABLE_LEAF = 13 };
enum { CELL_COUNT_AT = 3, CONTENT_START_AT = 5, LEAF_HEADER_SIZE = 8, BRANCH_HEADER_SIZE = 12 };
enum { FILE_HEADER_SIZE = 100, PAGE_SIZE_AT = 16, PAGE_COUNT_AT = 28, LAST_ROOT_AT = 52 };

static sqlite3_vfs *plain_system, wiping_system;

/* It follows the default system's own record of the file. */
typedef struct {
    sqlite3_io_methods wiping;
    const sqlite3_io_methods *plain;
} Methods;

static Methods *methods_of(sqlite3_file *file) {
    return (Methods *)((char *)file + plain_system->szOsFile);
}

static int read_16(const uint8_t *bytes) {
    return bytes[0] << 8 | bytes[1];
}

typedef struct {
    int start, end;
} Gap;

/* It is empty unless the page looks like one of a tree, and has something there to clear. */
static Gap find_used_gap(const uint8_t *page, int size) {
    bool is_leaf = *page == INDEX_LEAF || *page == TABLE_LEAF;
    if (!is_leaf && *page != INDEX_BRANCH && *page != TABLE_BRANCH)
        return (Gap){0};
    Gap gap = {(is_leaf ? LEAF_HEADER_SIZE : BRANCH_HEADER_SIZE) +
                   2 * read_16(page + CELL_COUNT_AT),
               read_16(page + CONTENT_START_AT)};
    if (gap.end > size)
        return (Gap){0};
    while (gap.start < gap.end && !page[gap.start])
        gap.start++;
    return gap;
}

/* Whether only a tree's page can begin with one of those four bytes. Overflow pages and the list of
 * free pages begin with a page's number, whose first byte is at most 1 until there are 2^25 pages.
 * This stops at half of that, which is 64 GiB, since the header may be a little behind. A file with
 * `auto_vacuum`, which we never set, also has maps that may begin with anything. */
static bool has_distinct_trees(sqlite3_file *file, int page_size) {
    uint8_t header[FILE_HEADER_SIZE];
    return methods_of(file)->plain->xRead(file, header, sizeof header, 0) == SQLITE_OK &&
           read_16(header + PAGE_SIZE_AT) == page_size && !header[PAGE_COUNT_AT] &&
           !read_16(header + LAST_ROOT_AT) && !read_16(header + LAST_ROOT_AT + 2);
}

/* The first page has only the file's header and the schema. */
static int write_page(sqlite3_file *file, const void *page, int size, sqlite3_int64 offset) {
    const sqlite3_io_methods *plain = methods_of(file)->plain;
    Gap gap = offset && size > BRANCH_HEADER_SIZE ? find_used_gap(page, size) : (Gap){0};
    if (gap.start >= gap.end || offset % size || !has_distinct_trees(file, size))
        return plain->xWrite(file, page, size, offset);
    uint8_t *wiped = memcpy(memory_resize(NULL, (size_t)size), page, (size_t)size);
    memset(wiped + gap.start, 0, (size_t)(gap.end - gap.start));
    int status = plain->xWrite(file, wiped, size, offset);
    free(wiped);
    return status;
}

static int open_file(sqlite3_vfs *system, const char *name, sqlite3_file *file, int flags,
                     int *given_flags) {
    (void)system;
    int status = plain_system->xOpen(plain_system, name, file, flags, given_flags);
    if (status == SQLITE_OK && flags & SQLITE_OPEN_MAIN_DB) {
        Methods *methods = methods_of(file);
        *methods = (Methods){*file->pMethods, file->pMethods};
        methods->wiping.xWrite = write_page;
        file->pMethods = &methods->wiping;
    }
    return status;
}

static void register_system(void) {
    plain_system = sqlite3_vfs_find(NULL);
    wiping_system = *plain_system;
    wiping_system.zName = "morpion-wiping";
    wiping_system.szOsFile += sizeof(Methods);
    wiping_system.xOpen = open_file;
    sqlite3_vfs_register(&wiping_system, 0);
}

const char *sqlite_wiping_file_system(void) {
    static pthread_once_t registered = PTHREAD_ONCE_INIT;
    pthread_once(&registered, register_system);
    return wiping_system.zName;
}

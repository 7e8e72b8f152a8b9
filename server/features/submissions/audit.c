#include "server/features/submissions/audit.h"

#include "server/base/secrets.h"
#include "server/features/submissions/logs.h"
#include "server/features/submissions/store/files.h"

static bool has_its_bytes(Store *store, const StoredFile *file) {
    Buffer bytes = {0};
    int number = 0;
    while (number < file->part_count && store_load_part(store, file->sha256, number, &bytes))
        number++;
    char sha256[RECORD_SHA256_SIZE];
    secret_sha256(bytes.data, bytes.size, sha256);
    bool fits = file_is_whole(file)
                    ? (int64_t)bytes.size == file->size && strcmp(sha256, file->sha256) == 0
                    : bytes.size == (size_t)file->part_count * FILE_PART_SIZE;
    buffer_free(&bytes);
    return fits;
}

void submissions_audit(Audit *audit) {
    Store *store = audit->store;
    for (StoredFile file = {0}; store_load_next_file(store, file.key, &file);)
        if (!has_its_bytes(store, &file) && !store_failed(store))
            audit_report(audit, "the file with the sha256 %s does not have those bytes",
                         file.sha256);
    Buffer packed = {0}, text = {0};
    for (LogRecord log = {0}; store_load_next_log(store, log.key, &log, &packed);) {
        if (!logs_unpack(&packed, &text))
            audit_report(audit, "the log of %s number %lld is damaged",
                         log.subject.is_of_trial ? "program" : "match", (long long)log.subject.key);
        packed.size = text.size = 0;
    }
    buffer_free(&packed);
    buffer_free(&text);
}

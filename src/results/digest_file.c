#include "results/digest_file.h"

#include "base/random.h"
#include "engine/case.h"

#include <string.h>

enum { MOST_BYTES = 64 << 20 };

static const char signature[] = "clverify digests 1\n";

/* In the host's byte order. Under another, the first checksum is wrong. */
struct heading {
    uint64_t checksum; /* of the rest, and of the bytes that follow */
    uint64_t size;
    char key[CLV_NAME_SIZE + 8];
};

static struct heading heading_for(const char *name, uint32_t level, size_t size)
{
    struct heading heading = { .size = size };

    snprintf(heading.key, sizeof heading.key, "%s %u", name, level);
    return heading;
}

static uint64_t checksum_of(const struct heading *heading, const char *bytes)
{
    uint64_t checksum = clv_hash_text(heading->size, heading->key);

    for (size_t at = 0; at < heading->size; at += sizeof checksum) {
        uint64_t word = 0;

        memcpy(&word, bytes + at, (size_t)clv_min(sizeof word, heading->size - at));
        checksum = clv_mix(checksum + word);
    }
    return checksum;
}

static struct heading heading_at(const struct clv_digest_file *file, size_t offset)
{
    struct heading heading;

    memcpy(&heading, file->bytes.chars + offset, sizeof heading);
    heading.key[sizeof heading.key - 1] = '\0';
    return heading;
}

/* With its heading; 0 for the offset 0, which is no entry's. */
static size_t size_at(const struct clv_digest_file *file, size_t offset)
{
    return offset ? sizeof(struct heading) + (size_t)heading_at(file, offset).size : 0;
}

static size_t find_entry(const struct clv_digest_file *file, const char *key)
{
    return (size_t)clv_count_at(file->offsets, key);
}

static void index_entry(struct clv_digest_file *file, size_t offset)
{
    const struct heading heading = heading_at(file, offset);

    file->live_size += size_at(file, offset) - size_at(file, find_entry(file, heading.key));
    clv_put(file->offsets, heading.key, clv_json_count(offset));
}

/* Drops everything from the first entry that is torn or damaged. */
static void index_entries(struct clv_digest_file *file)
{
    size_t at = strlen(signature);

    while (file->bytes.length - at >= sizeof(struct heading)) {
        const struct heading heading = heading_at(file, at);

        if (heading.size > file->bytes.length - at - sizeof heading ||
            heading.checksum != checksum_of(&heading, file->bytes.chars + at + sizeof heading))
            break;
        index_entry(file, at);
        at += size_at(file, at);
    }
    file->bytes.length = at;
}

/* False if it holds something else. A killed run may have left both old and new entries. */
static bool load(struct clv_digest_file *file)
{
    size_t size = (size_t)clv_min(clv_file_status(file->path).size, 2 * (uint64_t)MOST_BYTES);
    FILE *stream = clv_open_to_read(file->path);
    char start[sizeof signature] = "";
    size_t known = (size_t)clv_min(size, strlen(signature));
    bool is_ours = !size || (stream && clv_read_at(stream, 0, start, known) == 0 &&
                             !strncmp(start, signature, known));

    if (is_ours && size > known && clv_text_reserve(&file->bytes, size) &&
        clv_read_at(stream, 0, file->bytes.chars, size) == 0)
        file->bytes.length = size;
    else
        clv_text_put(&file->bytes, signature);
    if (stream)
        fclose(stream);
    if (!file->bytes.failed)
        index_entries(file);
    return is_ours;
}

static void stop_writing(struct clv_digest_file *file, int error)
{
    if (!error)
        return;
    clv_notice("%s is not brought up to date: %s", file->path,
               error == EWOULDBLOCK ? "another run is writing it" : strerror(error));
    clv_locked_file_close(&file->file);
}

static void rewrite(struct clv_digest_file *file, const struct clv_text *bytes)
{
    if (file->file.is_open && !bytes->failed)
        stop_writing(file,
                     clv_locked_file_replace(&file->file, file->path, bytes->chars, bytes->length));
}

bool clv_digest_file_open(struct clv_digest_file *file, const char *path)
{
    struct clv_file_status status;
    int error;

    if (!path)
        return true;
    *file = (struct clv_digest_file){ .path = path, .offsets = clv_json_object() };
    clv_monitor_init(&file->monitor);
    status = clv_file_status(path);
    if (status.exists && !status.is_regular)
        return clv_refuse("--digests needs a plain file, which %s is not", path);
    if (!load(file)) {
        clv_notice("%s is not a digest file", path);
        if (!clv_keep_earlier("digest", path, true))
            return false;
    }
    error = clv_locked_file_open(&file->file, path);
    if (!status.exists && error != EWOULDBLOCK &&
        !clv_check_file_error("create", "digest", path, error))
        return false;
    stop_writing(file, error);
    rewrite(file, &file->bytes);
    return !file->bytes.failed;
}

void clv_digest_file_read(struct clv_digest_file *file, const char *name, uint32_t level,
                          struct clv_text *digests)
{
    size_t offset;

    clv_text_clear(digests);
    if (!file->path)
        return;
    clv_lock(&file->monitor);
    offset = find_entry(file, heading_for(name, level, 0).key);
    if (offset)
        clv_text_add_bytes(digests, file->bytes.chars + offset + sizeof(struct heading),
                           size_at(file, offset) - sizeof(struct heading));
    clv_unlock(&file->monitor);
}

static void append(struct clv_digest_file *file, const struct heading *heading, const char *bytes)
{
    size_t offset = file->bytes.length, size = sizeof *heading + (size_t)heading->size;
    size_t earlier = find_entry(file, heading->key);

    if (!file->file.is_open || (earlier && heading_at(file, earlier).checksum == heading->checksum))
        return;
    if (file->live_size - size_at(file, earlier) + size >= MOST_BYTES - strlen(signature)) {
        if (!file->is_full)
            clv_notice("%s has reached 64 MiB, so some cases' digests are not kept", file->path);
        file->is_full = true;
    } else if (clv_text_reserve(&file->bytes, size)) {
        clv_text_add_bytes(&file->bytes, heading, sizeof *heading);
        clv_text_add_bytes(&file->bytes, bytes, (size_t)heading->size);
        index_entry(file, offset);
        stop_writing(file, clv_locked_file_append(&file->file, file->bytes.chars + offset, size));
    }
}

void clv_digest_file_write(struct clv_digest_file *file, const char *name, uint32_t level,
                           const struct clv_text *digests)
{
    struct heading heading = heading_for(name, level, digests->length);

    if (!file->path || !digests->length || digests->failed)
        return;
    heading.checksum = checksum_of(&heading, digests->chars);
    clv_lock(&file->monitor);
    append(file, &heading, digests->chars);
    clv_unlock(&file->monitor);
}

static void drop_replaced_entries(struct clv_digest_file *file)
{
    struct clv_text live = clv_format("%s", signature);

    for (void *item = json_object_iter(file->offsets); item;
         item = json_object_iter_next(file->offsets, item)) {
        size_t offset = (size_t)clv_count_of(json_object_iter_value(item));

        clv_text_add_bytes(&live, file->bytes.chars + offset, size_at(file, offset));
    }
    rewrite(file, &live);
    clv_text_free(&live);
}

void clv_digest_file_close(struct clv_digest_file *file)
{
    if (!file->path)
        return;
    if (file->file.is_open && strlen(signature) + file->live_size < file->bytes.length)
        drop_replaced_entries(file);
    clv_locked_file_close(&file->file);
    clv_text_free(&file->bytes);
    json_decref(file->offsets);
    clv_monitor_destroy(&file->monitor);
    *file = (struct clv_digest_file){ 0 };
}

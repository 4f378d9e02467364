#include "base/file_text.h"

#include "os/files.h"

int clv_read_file(struct clv_text *text, const char *path, size_t most)
{
    FILE *file = clv_open_to_read(path);
    size_t total = 0;
    char block[1 << 12];
    int error;

    if (!file)
        return errno;
    for (size_t length;
         total <= most && !text->failed && (length = fread(block, 1, sizeof block, file));
         total += length)
        clv_text_add_bytes(text, block, length);
    error = ferror(file) ? errno : text->failed ? ENOMEM : total > most ? EFBIG : 0;
    fclose(file);
    return error;
}

int clv_write_file(const char *path, const void *bytes, size_t size)
{
    struct clv_new_file file;
    int error = clv_new_file_open(&file, path);

    if (error)
        return error;
    fwrite(bytes, 1, size, file.file);
    return clv_new_file_commit(&file, false);
}

#define _XOPEN_SOURCE 700 /* for realpath() */
#include "report/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_standard_output(const char *path)
{
    return !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

static void release(struct output *output, bool is_well)
{
    if (!is_well && output->draft)
        unlink(output->draft);
    free(output->target);
    free(output->draft);
}

static bool finish(struct output *output, bool is_well)
{
    if (!is_well)
        complain("cannot write %s: %s", output->name, strerror(errno));
    release(output, is_well);
    return is_well;
}

void output_abandon(struct output *output)
{
    fclose(output->file);
    release(output, false);
}

bool output_open(struct output *output, const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    struct string draft;

    *output = (struct output){ .name = path };
    if (is_standard_output(path)) {
        output->file = stdout;
    } else if (exists && (!S_ISREG(status.st_mode) || !strncmp(path, "/dev/fd/", 8))) {
        output->file = fopen(path, "we");
    } else if (!exists || access(path, W_OK) == 0) {
        output->target = realpath(path, NULL);
        output->target = output->target ? output->target : need(strdup(path));
        fprintf(string_open(&draft), "%s.%ld.part", output->target, (long)getpid());
        output->draft = string_close(&draft);
        output->file = fopen(output->draft, "we");
    }
    if (output->file && output->draft && exists)
        fchmod(fileno(output->file), status.st_mode & 0777);
    return output->file || finish(output, false);
}

bool output_close(struct output *output)
{
    bool is_written = !ferror(output->file);

    if (output->file == stdout)
        return true; /* main() looks for its errors */
    if (output->draft)
        is_written = is_written && fflush(output->file) == 0 && fsync(fileno(output->file)) == 0;
    is_written &= fclose(output->file) == 0;
    return finish(output,
                  is_written && (!output->draft || rename(output->draft, output->target) == 0));
}

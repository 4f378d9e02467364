/* Capturing the standard output. */
#define _GNU_SOURCE
#include "os/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

int clv_capture_output(struct clv_capture *capture)
{
    /* In memory, since a full disk would cut the text short. */
    int memory = memfd_create("clverify-printf", MFD_CLOEXEC), error;

    fflush(stdout);
    capture->file = memory < 0 ? NULL : fdopen(memory, "r");
    error = errno;
    if (!capture->file) {
        close(memory);
        return error;
    }
    capture->saved = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (capture->saved >= 0 && dup2(memory, STDOUT_FILENO) >= 0)
        return 0;
    error = errno;
    close(capture->saved);
    fclose(capture->file);
    return error;
}

void clv_end_capture(struct clv_capture *capture)
{
    fflush(stdout);
    dup2(capture->saved, STDOUT_FILENO);
    close(capture->saved);
    fseek(capture->file, 0, SEEK_SET);
}

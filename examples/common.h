/* What the examples that supply programs share. */
#ifndef EXAMPLES_COMMON_H
#define EXAMPLES_COMMON_H

#include <clverify/clverify.h>

#include <stdio.h>
#include <stdlib.h>

/* The whole file, for free(), or NULL. */
static unsigned char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    long length = file && !fseek(file, 0, SEEK_END) ? ftell(file) : 0;
    unsigned char *bytes = length > 0 && !fseek(file, 0, SEEK_SET) ? malloc((size_t)length) : NULL;

    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    if (file)
        fclose(file);
    return bytes;
}

/* Gives 1 on success, and leaves no partial file. */
static int write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    int is_whole = file && fwrite(bytes, 1, size, file) == size;

    if (file && fclose(file) == 0 && is_whole)
        return 1;
    perror(path);
    if (file)
        remove(path);
    return 0;
}

/* Prints the result of each case that matches, and gives the exit status. */
static int verify(const clv_hooks *hooks, const char *pattern)
{
    clv_context_options setup = CLV_CONTEXT_OPTIONS_INIT;
    clv_options options = CLV_OPTIONS_INIT;
    clv_context *context;
    clv_result *result;
    clv_run *run = NULL;
    clv_status status;
    int failed = 0;

    setup.hooks = hooks;
    options.level = CLV_QUICK;
    status = clv_context_create(&context, &setup);
    if (status == CLV_OK)
        status = clv_run_create(&run, context, &pattern, 1, &options);
    while (status == CLV_OK && (status = clv_run_next(run, &result)) == CLV_OK && result) {
        clv_verdict verdict = clv_result_verdict(result);

        puts(clv_result_summary(result));
        failed |= verdict != CLV_PASS && verdict != CLV_SKIP && verdict != CLV_UNJUDGED;
        clv_result_destroy(result);
    }
    if (status != CLV_OK)
        fprintf(stderr, "%s\n", clv_last_error());
    clv_run_destroy(run);
    clv_context_destroy(context);
    return status != CLV_OK ? 2 : failed;
}

#endif

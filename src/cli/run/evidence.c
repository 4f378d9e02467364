#include "run/evidence.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool prepare_folder(const char *flag, const char *path)
{
    char *partial;
    struct stat status;

    if (!path)
        return true;
    partial = need(strdup(path));
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(partial, 0777);
    }
    free(partial);
    if (mkdir(path, 0777) == 0)
        return true;
    if (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
        access(path, W_OK) == 0)
        return true;
    return complain("cannot use the folder %s: %s; give --%s a folder that can be written", path,
                    strerror(errno), flag);
}

bool prepare_folders(const struct request *request)
{
    return prepare_folder("dump", request->dump) &&
           prepare_folder("reproducers", request->reproducers);
}

static bool save(const char *path, const char *text)
{
    FILE *file = fopen(path, "we");
    bool is_saved = file && fputs(text, file) != EOF;

    if (file && fclose(file) != 0)
        is_saved = false;
    return is_saved || complain("cannot write %s: %s", path, strerror(errno));
}

bool save_reproducers(const struct request *request, const clv_result *result, json_t *record)
{
    bool are_saved = true;

    for (size_t i = 0; request->reproducers && are_saved && clv_result_kept(result, i); i++) {
        struct string path;

        if (!clv_result_reproducer(result, i))
            continue;
        fprintf(string_open(&path), "%s/%s.%zu.c", request->reproducers, clv_result_name(result),
                i + 1);
        are_saved = save(string_close(&path), clv_result_reproducer(result, i));
        if (are_saved)
            put(json_array_get(json_object_get(record, "mismatches"), i), "reproducer",
                text_value(path.chars));
        free(path.chars);
    }
    return are_saved;
}

static bool dump(const struct request *request, const clv_program_info *program, const char *ending,
                 const char *text)
{
    struct string path;
    bool is_saved;

    if (!request->dump)
        return true;
    fprintf(string_open(&path), "%s/%s.%016" PRIx64 ".%s", request->dump,
            program->case_count ? program->cases[0] : "helper", program->hash, ending);
    is_saved = save(string_close(&path), text);
    free(path.chars);
    return is_saved;
}

bool dump_program(const struct request *request, const clv_program_info *program)
{
    return dump(request, program, "cl", program->source) &&
           dump(request, program, "options", program->build_options);
}

bool dump_build_log(const struct request *request, const clv_program_info *program, const char *log)
{
    return dump(request, program, "log", log);
}

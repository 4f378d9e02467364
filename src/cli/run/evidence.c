#include "run/evidence.h"

#include "output_file.h"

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

/* Ends each reproducer, so that one that was edited can be told from one that an earlier run left.
 */
#define CHECKSUM_LINE "/* clverify's checksum: %016" PRIx64 " */\n"

static bool may_be_replaced(const char *path)
{
    FILE *file = output_has_content(path) ? fopen(path, "re") : NULL;
    char *line = NULL, wanted[64] = "";
    bool is_ours = !output_has_content(path);
    uint64_t hash = 0;

    for (size_t room = 0; file && getline(&line, &room, file) > 0; hash = hash_text(hash, line)) {
        snprintf(wanted, sizeof wanted, CHECKSUM_LINE, hash);
        is_ours = !strcmp(line, wanted);
    }
    free(line);
    if (file)
        fclose(file);
    return is_ours;
}

static char *with_checksum(const char *source)
{
    struct string text;
    uint64_t hash = 0;

    fputs(source, string_open(&text));
    for (size_t length; *source; source += length) {
        char *line = need(strndup(source, strcspn(source, "\n") + 1));

        hash = hash_text(hash, line);
        length = strlen(line);
        free(line);
    }
    fprintf(text.file, CHECKSUM_LINE, hash);
    return string_close(&text);
}

/* CASE.NUMBER.c, or else CASE.NUMBER-2.c and so on. For free(). */
static char *reproducer_path(const char *folder, const char *name, size_t number)
{
    struct string path = { 0 };

    for (unsigned turn = 1; !path.chars || !may_be_replaced(path.chars); turn++) {
        free(path.chars);
        fprintf(string_open(&path), "%s/%s.%zu", folder, name, number);
        if (turn > 1)
            fprintf(path.file, "-%u", turn);
        fputs(".c", path.file);
        string_close(&path);
    }
    return path.chars;
}

bool save_reproducers(const struct request *request, const clv_result *result, json_t *record)
{
    bool are_saved = true;

    for (size_t i = 0; request->reproducers && are_saved && clv_result_kept(result, i); i++) {
        char *path, *text;

        if (!clv_result_reproducer(result, i))
            continue;
        path = reproducer_path(request->reproducers, clv_result_name(result), i + 1);
        text = with_checksum(clv_result_reproducer(result, i));
        are_saved = save(path, text);
        if (are_saved)
            put(json_array_get(json_object_get(record, "mismatches"), i), "reproducer",
                text_value(path));
        free(text);
        free(path);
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
    string_close(&path);
    /* The name holds the program's hash, so only a log can differ unless someone has edited it. */
    is_saved = output_has_content(path.chars) && strcmp(ending, "log") != 0
                   ? output_save("dump", path.chars, text, strlen(text))
                   : save(path.chars, text);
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

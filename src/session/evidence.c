#include "session/evidence.h"

#include "base/file_text.h"

#include <inttypes.h>
#include <string.h>

bool clv_prepare_folder(const char *folder, const char *flag)
{
    int error = folder ? clv_make_folder(folder) : 0;

    return !error ||
           clv_refuse("cannot use the folder %s: %s; give --%s a folder that can be written",
                      folder, strerror(error), flag);
}

/* Ends each reproducer, to tell one that was edited from one that an earlier run left. */
static void add_checksum(struct clv_text *text)
{
    clv_text_add(text, "/* clverify's checksum: %016" PRIx64 " */\n",
                 clv_file_hash_text(0, clv_text_string(text)));
}

static bool may_be_replaced(const char *path)
{
    struct clv_text text = { 0 }, wanted = { 0 };
    size_t length;
    bool is_ours;

    if (!clv_has_content(path))
        return true;
    is_ours = !clv_read_file(&text, path, SIZE_MAX);
    for (length = text.length - (text.length != 0); length && text.chars[length - 1] != '\n';)
        length--;
    clv_text_add_bytes(&wanted, text.chars, length);
    add_checksum(&wanted);
    is_ours = is_ours && !wanted.failed && wanted.length == text.length &&
              !strcmp(wanted.chars, clv_text_string(&text));
    clv_text_free(&text);
    clv_text_free(&wanted);
    return is_ours;
}

/* CASE.NUMBER.c, or else CASE.NUMBER-2.c and so on. A name from a file must not lead elsewhere. */
static struct clv_text reproducer_path(const char *folder, const char *name, size_t number)
{
    struct clv_text path = clv_format("%s/", folder);
    size_t stem;

    for (const char *c = name; *c && c < name + CLV_NAME_SIZE; c++)
        clv_text_add_char(&path, (unsigned char)*c < ' ' || strchr("/\\:*?\"<>|", *c) ? '_' : *c);
    clv_text_add(&path, ".%zu", number);
    stem = path.length;
    clv_text_put(&path, ".c");
    for (unsigned turn = 2; !path.failed && !may_be_replaced(path.chars); turn++) {
        path.length = stem;
        clv_text_add(&path, "-%u.c", turn);
    }
    return path;
}

/* `place` is the mismatch's among those of its case. */
static bool save_reproducer(const char *folder, const char *name, size_t place, json_t *mismatch)
{
    struct clv_text path, text;
    bool is_saved;

    if (!json_is_string(json_object_get(mismatch, CLV_REPRODUCER_TEXT)))
        return true;
    path = reproducer_path(folder, name, place + 1);
    text = clv_format("%s", clv_string_at(mismatch, CLV_REPRODUCER_TEXT));
    add_checksum(&text);
    is_saved = clv_save("reproducer", clv_text_string(&path), &text);
    if (is_saved)
        clv_put(mismatch, "reproducer", clv_json_text(path.chars));
    clv_text_free(&text);
    clv_text_free(&path);
    return is_saved;
}

bool clv_save_reproducers(const char *folder, const json_t *record)
{
    const json_t *mismatches = json_object_get(record, "mismatches");
    bool are_saved = true;

    for (size_t i = 0; folder && are_saved && i < json_array_size(mismatches); i++)
        are_saved = save_reproducer(folder, clv_string_at(record, "case"), i,
                                    json_array_get(mismatches, i));
    return are_saved;
}

bool clv_save_bug_reproducers(const clv_options *options, struct clv_triage *triage,
                              const json_t *latest)
{
    bool wants_all = options->flags & CLV_ALL_REPRODUCERS;

    if (options->reproducers)
        clv_group_symptoms(triage);
    for (size_t i = 0; options->reproducers && i < triage->count; i++) {
        const struct clv_symptom *symptom = wants_all ? &triage->symptoms[i]
                                            : triage->symptoms[i].group == i
                                                ? clv_example_of(triage, i)
                                                : NULL;
        json_t *mismatch = symptom ? clv_mismatch_in(symptom) : NULL, *path;

        if (!mismatch || json_object_get(mismatch, "reproducer"))
            continue;
        if (!save_reproducer(options->reproducers, symptom->name, symptom->mismatch, mismatch))
            return false;
        if ((path = json_object_get(mismatch, "reproducer")) &&
            !strcmp(symptom->name, clv_string_at(latest, "case")))
            clv_put(json_array_get(json_object_get(latest, "mismatches"), symptom->mismatch),
                    "reproducer", json_incref(path));
    }
    return true;
}

static bool dump(const char *folder, const clv_program_info *program, const char *ending,
                 const char *content)
{
    const struct clv_text text = { .chars = (char *)content, .length = strlen(content) };
    struct clv_text path =
        clv_format("%s/%s.%016" PRIx64 ".%s", folder,
                   program->case_count ? program->cases[0] : "helper", program->hash, ending);
    /* The name holds the program's hash, so only a log can differ unless someone has edited it. */
    bool may_be_edited = strcmp(ending, "log") != 0 && clv_has_content(clv_text_string(&path));
    bool is_saved = (may_be_edited ? clv_save_keeping_earlier
                                   : clv_save)("dump", clv_text_string(&path), &text);

    clv_text_free(&path);
    return is_saved;
}

bool clv_dump_program(const char *folder, const clv_program_info *program)
{
    return !folder || (dump(folder, program, "cl", program->source) &&
                       dump(folder, program, "options", program->build_options));
}

bool clv_dump_build_log(const char *folder, const clv_program_info *program, const char *log)
{
    return !folder || dump(folder, program, "log", log);
}

#include "session/fuzz/tester.h"

#include "base/random.h"
#include "engine/offline/compiler.h"
#include "os/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRIALS_IN_WORKER = 200, /* since drivers leak */
    PLACE_FRAMES = 3
};

clv_status clv_tester_open(struct clv_tester *tester, const struct clv_context *model,
                           const clv_options *options, const clv_hooks *hooks)
{
    CLV_TRY(clv_make_scratch_folder(&tester->folder));
    CLV_TRY(clv_flags_copy(&tester->flags, options, &model->settings.context));
    tester->flags.options.threads = tester->flags.options.driver_threads = 1;
    tester->flags.options.keep = 1;
    tester->flags.options.samples = 0;
    /* Each trial has its own patience, so a case's must not cut that short. */
    tester->flags.context.timeout_ms = CLV_NO_TIMEOUT;
    tester->hooks = *hooks;
    CLV_TRY(clv_clone_context(&tester->context, model));
    tester->context->worker->folder = tester->folder;
    tester->timeout = tester->context->worker->timeout;
    tester->runner = (struct clv_runner){ .context = tester->context,
                                          .flags = &tester->flags,
                                          .hooks = &tester->hooks };
    clv_adopt_given_kernel(&tester->given);
    return CLV_OK;
}

void clv_renew_worker(struct clv_tester *tester)
{
    clv_runner_release(&tester->runner);
    clv_worker_kill(tester->context->worker, 0, NULL);
    clv_empty_folder(tester->folder, false);
    tester->trials_in_worker = 0;
}

void clv_tester_close(struct clv_tester *tester)
{
    if (tester->runner.context) {
        clv_renew_worker(tester);
        clv_runner_free(&tester->runner);
    }
    if (tester->context)
        clv_context_release(tester->context);
    if (tester->folder)
        clv_empty_folder(tester->folder, true);
    clv_arena_free(&tester->flags.arena);
    free(tester->folder);
}

void clv_cancel_tester(struct clv_tester *tester)
{
    if (tester->context)
        atomic_fetch_add(&tester->context->driver.cancellations, 1);
}

/* Of a line's first words. Numbers, lone letters and what is quoted name the kernel's parts. */
static uint64_t hash_words(uint64_t hash, const char *line)
{
    for (size_t i = 0; i < 60 && line[i] && !strchr("\n'%@", line[i]); i++)
        if (isalpha((unsigned char)line[i]) && isalpha((unsigned char)line[i + 1]))
            hash = clv_mix(hash + (unsigned char)line[i]);
    return hash;
}

static uint64_t hash_complaint(const char *text)
{
    static const char *const markers[] = { "Assertion", "panicked", "Unsupported",
                                           "Undefined", "ERROR",    "error:" };

    for (size_t i = 0; i < CLV_COUNT_OF(markers); i++)
        if (strstr(text, markers[i]))
            return hash_words(1, strstr(text, markers[i]));
    return 0;
}

/* A crash within the kernel has no place, since the kernel is no library of the driver's. */
static uint64_t place_of_crash(const json_t *record, const char *output)
{
    const json_t *frames = json_object_get(record, "frames");
    uint64_t hash = hash_complaint(output);

    for (size_t i = 0; i < json_array_size(frames) && i < PLACE_FRAMES; i++)
        hash = clv_hash_text(hash, clv_string_of(json_array_get(frames, i)));
    return hash;
}

static void read_output(const struct clv_tester *tester, struct clv_trial *trial, uint64_t from)
{
    struct clv_text path = clv_format("%s/" CLV_OUTPUT_NAME, tester->folder);
    FILE *file = clv_open_to_read(clv_text_string(&path));
    uint64_t end = clv_file_status(clv_text_string(&path)).size;
    size_t size = (size_t)clv_min(end - clv_min(from, end), sizeof trial->output - 1);

    /* A complaint comes last. */
    if (file && clv_read_at(file, end - size, trial->output, size) == 0)
        trial->output[size] = '\0';
    if (file)
        fclose(file);
    clv_text_free(&path);
}

static uint64_t size_of_output(const struct clv_tester *tester)
{
    struct clv_text path = clv_format("%s/" CLV_OUTPUT_NAME, tester->folder);
    uint64_t size = clv_file_status(clv_text_string(&path)).size;

    clv_text_free(&path);
    return size;
}

static struct clv_trial_symptom symptom_of(const json_t *record)
{
    const json_t *mismatch = json_array_get(json_object_get(record, "mismatches"), 0);
    const char *rule = clv_string_at(mismatch, "rule"), *detail = clv_string_at(mismatch, "detail");
    clv_verdict verdict = clv_verdict_of(record);

    if (verdict != CLV_FAIL)
        return (struct clv_trial_symptom){ .kind = verdict == CLV_ERROR ? CLV_NOT_TRIED
                                                                        : CLV_NO_SYMPTOM };
    if (!strcmp(rule, clv_rules[CLV_RULE_BUILD].name))
        return (struct clv_trial_symptom){ CLV_NO_BUILD, hash_complaint(detail) };
    if (!strcmp(rule, clv_rules[CLV_RULE_API_ERROR].name))
        return (struct clv_trial_symptom){ CLV_CALL_FAILS, hash_words(1, detail) };
    return (struct clv_trial_symptom){ .kind = CLV_WRONG_VALUE };
}

static void take_loss(struct clv_tester *tester, struct clv_trial *trial, uint64_t output_from)
{
    const struct clv_loss *loss = &tester->runner.loss;
    char name[CLV_NAME_SIZE] = "";

    clv_case_name(clv_random_case_id(tester->given.origin), name);
    trial->record = clv_bare_record(name, loss->verdict, loss->cause, 0);
    trial->symptom.kind = loss->verdict == CLV_CRASH     ? CLV_CRASHES
                          : loss->verdict == CLV_TIMEOUT ? CLV_HANGS
                                                         : CLV_NOT_TRIED;
    clv_describe_loss(trial->record, loss);
    if (loss->verdict == CLV_CRASH) {
        read_output(tester, trial, output_from);
        trial->symptom.place = place_of_crash(trial->record, trial->output);
    }
    clv_renew_worker(tester);
}

clv_status clv_try_kernel(struct clv_tester *tester, double patience, struct clv_trial *trial)
{
    const struct clv_case_id id = { &tester->given.family.base, 0 };
    struct clv_runner *runner = &tester->runner;
    uint64_t output_from;
    double start;

    *trial = (struct clv_trial){ .symptom.kind = CLV_NOT_TRIED };
    if (tester->trials_in_worker++ == MOST_TRIALS_IN_WORKER)
        clv_renew_worker(tester);
    tester->context->worker->timeout = tester->timeout;
    CLV_TRY(clv_runner_assign(runner, &id, 1, true));
    output_from = size_of_output(tester);
    start = clv_seconds();
    tester->context->worker->timeout = patience;
    if (!runner->loss.verdict)
        CLV_TRY(clv_runner_next(runner, &trial->record));
    trial->seconds = clv_seconds() - start;
    if (runner->loss.verdict)
        take_loss(tester, trial, output_from);
    else
        trial->symptom = symptom_of(trial->record);
    /* A kernel that went wrong may have written anywhere in its process. */
    if (trial->symptom.kind == CLV_WRONG_VALUE && tester->trials_in_worker > 20)
        clv_renew_worker(tester);
    return clv_check_shortage();
}

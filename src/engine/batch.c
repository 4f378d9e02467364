#include "engine/batch.h"

#include "engine/language.h"
#include "engine/offline/whole_case.h"
#include "engine/part.h"

#include <stdlib.h>

enum { LONGEST_LOG = 4000 };

size_t clv_slice_length(const struct clv_case_id *ids, size_t count, const clv_options *options)
{
    uint64_t build = 0, run = 0;
    size_t length = 0;

    for (; length < count && ids[length].family == ids[0].family; length++) {
        struct clv_cost cost = clv_case_cost(ids[length], options);

        build += cost.build;
        run += cost.run;
        if (options->batch_size
                ? length == options->batch_size
                : length && (build > CLV_SLICE_BUILD_COST || run > CLV_SLICE_RUN_COST))
            break;
    }
    return length;
}

static clv_status add_case(struct clv_batch *batch, struct clv_case *subject)
{
    struct clv_case **cases =
        clv_grow((void *)batch->cases, batch->case_count, sizeof(struct clv_case *));

    if (!cases) {
        clv_case_destroy(subject);
        return clv_out_of_memory();
    }
    batch->cases = cases;
    cases[batch->case_count++] = subject;
    for (size_t i = 0; i < subject->variant_count; i++)
        batch->last_program =
            (uint32_t)clv_max(batch->last_program, subject->variants[i].program_number);
    return CLV_OK;
}

static clv_status take_cases(struct clv_batch *batch, const struct clv_case_id *ids, size_t count)
{
    const struct clv_settings *settings = &batch->engine->settings;
    const struct clv_case *built = NULL;
    bool has_room = true;

    for (size_t i = 0; has_room && i < count; i++) {
        struct clv_case *subject;

        CLV_TRY(clv_case_create(&subject, ids[i], settings));
        if (subject->variant_count && built &&
            (subject->has_own_program || subject->language != built->language ||
             subject->build_option != built->build_option)) {
            clv_case_destroy(subject);
            break;
        }
        clv_first_failure(&subject->failure, clv_adopt_implementation(batch->engine, subject));
        clv_skip_if_part_is_absent(batch->engine, subject);
        has_room = !subject->has_own_program && !clv_has_program_cache(&settings->options);
        CLV_TRY(add_case(batch, subject));
        built = subject->variant_count ? subject : built;
    }
    return CLV_OK;
}

static clv_status take_pieces(struct clv_batch *batch, uint32_t program_number)
{
    batch->piece_count = 0;
    for (size_t c = 0; c < batch->case_count; c++) {
        struct clv_case *subject = batch->cases[c];

        /* A case that has met an error will not run. */
        if (program_number && subject->failure.status != CLV_OK)
            continue;
        for (size_t i = 0; i < subject->variant_count; i++) {
            const struct clv_piece piece = { subject, &subject->variants[i] };

            if (piece.variant->program_number == program_number &&
                clv_is_variant_built(batch->engine, i) &&
                !CLV_APPEND(batch->pieces, batch->piece_count, piece))
                return clv_out_of_memory();
        }
    }
    return CLV_OK;
}

/* Then a part of its program cannot be built by itself. */
static bool is_cached(const struct clv_batch *batch)
{
    return clv_has_program_cache(&batch->engine->settings.options);
}

static clv_status start_build(struct clv_batch *batch, const struct clv_piece *pieces, size_t count)
{
    struct clv_build *build = &batch->build;

    clv_build_free(build);
    for (size_t i = 0; i < count; i++)
        CLV_TRY(clv_build_add_case(build, pieces[i].subject->name));
    CLV_TRY(is_cached(batch)
                ? clv_write_whole_case(&build->source, pieces, count)
                : clv_write_program(&build->source, pieces, count, batch->may_fuse && count > 1));
    clv_write_build_options(&build->options, pieces[0].subject);
    return clv_build_start(build);
}

/* A harness or a compiler that hands over the wrong program must not get its driver blamed. */
static clv_status check_supplied(const struct clv_batch *batch, const struct clv_piece *pieces,
                                 size_t count)
{
    char name[CLV_KERNEL_NAME_SIZE];
    struct clv_kernel kernel;
    bool is_hooks = batch->build.was_supplied;
    uint32_t last = 0;
    clv_status status;

    for (size_t i = 0; i < count; i++)
        last = (uint32_t)clv_max(last, pieces[i].variant->placement.kernel);
    clv_variant_kernel_name(name, last, batch->build.tag);
    status = clv_kernel_create(&batch->engine->connection, batch->build.program, name, &kernel);
    clv_kernel_release(&batch->engine->connection, &kernel);
    return status == CLV_EOPENCL
               ? clv_fail(CLV_EINVAL,
                          "the %s has no kernel %s: %s; build it from the source that "
                          "the %s is given",
                          is_hooks ? "supplied program" : "offline compiler's binary", name,
                          clv_last_error(), is_hooks ? "hook" : "compiler")
               : status;
}

/* Records in the pieces what was given to the driver for them, whether or not it built. */
static clv_status place(struct clv_batch *batch, struct clv_build *build,
                        const struct clv_piece *pieces, size_t count)
{
    struct clv_altered_program *altered;

    CLV_TRY(clv_keep_if_altered(&batch->altered, build, &altered));
    for (size_t i = 0; i < count; i++) {
        pieces[i].variant->placement.program = build->program;
        pieces[i].variant->placement.altered = altered;
        pieces[i].variant->placement.tag = build->tag;
    }
    return CLV_OK;
}

static clv_status finish_build(struct clv_batch *batch, const struct clv_piece *pieces,
                               size_t count)
{
    clv_status status = clv_build_finish(&batch->build);
    cl_program *programs;

    batch->seconds += batch->build.seconds;
    CLV_TRY(status);
    if (batch->build.was_supplied ||
        (batch->build.program && batch->build.offline.form == CLV_CODE_BINARY))
        CLV_TRY(check_supplied(batch, pieces, count));
    programs = clv_grow((void *)batch->programs, batch->program_count, sizeof(cl_program));
    if (!programs)
        return clv_out_of_memory();
    batch->programs = programs;
    CLV_TRY(place(batch, &batch->build, pieces, count));
    programs[batch->program_count++] = batch->build.program;
    batch->build.program = NULL;
    return CLV_OK;
}

clv_status clv_batch_start(struct clv_batch **out, struct clv_engine *engine,
                           const struct clv_case_id *ids, size_t count, bool alone)
{
    struct clv_batch *batch = calloc(1, sizeof *batch);
    clv_status status;

    *out = NULL;
    if (!batch)
        return clv_out_of_memory();
    batch->engine = batch->build.engine = engine;
    batch->may_fuse = !alone && engine->settings.options.batch_size != 1 && !is_cached(batch);
    status = take_cases(batch, ids, alone ? 1 : count);
    if (status == CLV_OK)
        status = take_pieces(batch, 0);
    if (status != CLV_OK) {
        clv_batch_destroy(batch);
        return status;
    }
    if (batch->piece_count)
        clv_failure_save(&batch->start_failure,
                         start_build(batch, batch->pieces, batch->piece_count));
    *out = batch;
    return CLV_OK;
}

static void stop_cases(const struct clv_piece *pieces, size_t count, clv_status status)
{
    for (size_t i = 0; i < count; i++)
        if (pieces[i].subject->failure.status == CLV_OK)
            clv_failure_save(&pieces[i].subject->failure, status);
}

static clv_status blame(const struct clv_piece *piece, clv_rule rule, const struct clv_text *story)
{
    struct clv_text call = { 0 };
    clv_mismatch mismatch = {
        .width = piece->variant->width,
        .variant = piece->variant->name,
        .detail = clv_text_string(story),
    };
    clv_status status;

    if (rule == CLV_RULE_BUILD && piece->variant->is_optional)
        return clv_result_add_note(piece->subject->result,
                                   "the variant %s does not build, and need not",
                                   piece->variant->name);
    piece->subject->kind->write_call(piece->subject, piece->variant, &call);
    mismatch.call = clv_text_string(&call);
    status = clv_tally_add(&piece->subject->result->tally, rule, &mismatch);
    clv_text_free(&call);
    return status;
}

/* `build` has failed. */
static void blame_build(struct clv_batch *batch, struct clv_build *build,
                        const struct clv_piece *pieces, size_t count, const struct clv_text *story)
{
    clv_status status = place(batch, build, pieces, count);

    for (size_t i = 0; i < count; i++)
        stop_cases(&pieces[i], 1,
                   status != CLV_OK ? status
                   : build->is_offline_fault && !pieces[i].variant->is_optional
                       ? clv_fail(CLV_EBUILD, "%s", clv_text_string(story))
                       : blame(&pieces[i], CLV_RULE_BUILD, story));
}

/* Halves the list, between two cases while there are several. */
static size_t split_point(const struct clv_piece *pieces, size_t count)
{
    size_t half = count / 2;

    for (size_t at = half; at < count; at++)
        if (pieces[at].subject != pieces[at - 1].subject)
            return at;
    for (size_t at = half; at > 0; at--)
        if (pieces[at].subject != pieces[at - 1].subject)
            return at;
    return half;
}

static void narrow_down(struct clv_batch *batch, const struct clv_piece *pieces, size_t count,
                        clv_status status);

/* True if they build together. */
static bool build_part(struct clv_batch *batch, const struct clv_piece *pieces, size_t count)
{
    clv_status status = start_build(batch, pieces, count);

    if (status == CLV_OK)
        status = finish_build(batch, pieces, count);
    if (status != CLV_OK)
        narrow_down(batch, pieces, count, status);
    return status == CLV_OK;
}

/* The pieces have just failed to build, with `status`. */
static void narrow_down(struct clv_batch *batch, const struct clv_piece *pieces, size_t count,
                        clv_status status)
{
    bool is_drivers_fault =
        (status == CLV_EBUILD || status == CLV_EOPENCL) && !batch->build.is_offline_fault;
    bool is_narrowest = count == 1 || is_cached(batch);
    bool is_one_case = pieces[0].subject == pieces[count - 1].subject;
    struct clv_text story = { 0 };

    if (status != CLV_EBUILD && (is_one_case || (status != CLV_EOPENCL && status != CLV_ENOMEM))) {
        stop_cases(pieces, count, status);
        return;
    }
    if (!is_narrowest)
        clv_text_add(&story, "from here to %s, each half builds, but together: ",
                     pieces[count - 1].subject->name);
    clv_text_add(&story, "%s\n%.*s", clv_last_error(), LONGEST_LOG,
                 clv_text_string(&batch->build.log));
    if (is_narrowest) {
        blame_build(batch, &batch->build, pieces, count, &story);
    } else {
        size_t half = split_point(pieces, count);
        bool first_builds = build_part(batch, pieces, half);
        /* A case that has met an error will not run. */
        bool second_builds = (!is_one_case || pieces[0].subject->failure.status == CLV_OK) &&
                             build_part(batch, pieces + half, count - half);

        if (first_builds && second_builds && is_drivers_fault)
            stop_cases(pieces, 1, blame(pieces, CLV_RULE_BATCH_ONLY, &story));
    }
    clv_text_free(&story);
}

/* Builds a program that is no case's, with the batch's options. The caller frees `build`. */
static clv_status build_aside(const struct clv_batch *batch, const char *source,
                              struct clv_build *build)
{
    *build = (struct clv_build){ .engine = batch->engine };
    clv_text_add(&build->source, "%s", source);
    clv_write_build_options(&build->options, batch->pieces[0].subject);
    CLV_TRY(clv_build_start(build));
    return clv_build_finish(build);
}

/* Some drivers report a bad option as a failed build, and the user's mistake is not theirs. An
 * offline compiler that builds nothing need not be tried on every half. */
static clv_status check_own_options(struct clv_batch *batch)
{
    struct clv_build build;
    struct clv_failure original;
    clv_status status;

    clv_failure_save(&original, CLV_EBUILD);
    status = build_aside(
        batch, "__kernel void clv_empty_" CLV_TAG "(__global int *out) { *out = 0; }\n", &build);
    if (status == CLV_EBUILD)
        status =
            build.is_offline_fault
                ? clv_fail(CLV_ENOTSUP, "even for an empty kernel with the options \"%s\", %s\n%s",
                           clv_text_string(&build.options), clv_last_error(),
                           clv_text_string(&build.log))
                : clv_fail(CLV_EINVAL,
                           "not even an empty kernel builds with the options \"%s\": %s",
                           clv_text_string(&build.options), clv_text_string(&build.log));
    clv_build_free(&build);
    return status == CLV_OK ? clv_failure_raise(&original) : status;
}

/* If the feature probe does not build, blames the pieces that rest on it, and takes them out. */
static void try_feature_probe(struct clv_batch *batch, const char *feature_probe)
{
    struct clv_text story = { 0 };
    struct clv_build build;
    size_t kept = 0;

    if (build_aside(batch, feature_probe, &build) == CLV_EBUILD) {
        clv_text_add(&story, "the device claims what this needs, but even this does not build:\n");
        clv_text_add(&story, "%s%.*s", feature_probe, LONGEST_LOG, clv_text_string(&build.log));
        for (size_t i = 0; i < batch->piece_count; i++) {
            const struct clv_piece *piece = &batch->pieces[i];

            if (piece->variant->feature_probe != feature_probe)
                batch->pieces[kept++] = *piece;
            else
                blame_build(batch, &build, piece, 1, &story);
        }
        batch->piece_count = kept;
    }
    clv_text_free(&story);
    clv_build_free(&build);
}

static bool brings_new_feature_probe(const struct clv_piece *pieces, size_t at)
{
    for (size_t i = 0; i < at; i++)
        if (pieces[i].variant->feature_probe == pieces[at].variant->feature_probe)
            return false;
    return pieces[at].variant->feature_probe != NULL;
}

/* The batch has just failed to build. Halving it would take hundreds of builds where one missing
 * feature breaks some variants of every case. */
static clv_status build_without_false_feature_probes(struct clv_batch *batch)
{
    struct clv_failure original;
    size_t count = batch->piece_count;

    clv_failure_save(&original, CLV_EBUILD);
    for (size_t at = 0; at < batch->piece_count;) {
        size_t before = batch->piece_count;

        if (brings_new_feature_probe(batch->pieces, at))
            try_feature_probe(batch, batch->pieces[at].variant->feature_probe);
        at += batch->piece_count == before;
    }
    if (batch->piece_count == count)
        return clv_failure_raise(&original);
    if (batch->piece_count)
        build_part(batch, batch->pieces, batch->piece_count);
    return CLV_OK;
}

/* The driver has just refused the batch's options. True if it had to take them. */
static bool blame_for_options(struct clv_batch *batch)
{
    struct clv_text story = { 0 };

    if (batch->build.was_supplied || batch->build.program ||
        !clv_are_standard_options(batch->engine->settings.device,
                                  clv_text_string(&batch->build.options)))
        return false;
    clv_text_add(&story, "%s", clv_last_error());
    blame_build(batch, &batch->build, batch->pieces, batch->piece_count, &story);
    clv_text_free(&story);
    return true;
}

/* `status` is from the start of its build. */
static void finish_program(struct clv_batch *batch, clv_status status)
{
    if (status == CLV_OK)
        status = finish_build(batch, batch->pieces, batch->piece_count);
    if (status == CLV_EBUILD && !is_cached(batch) &&
        (batch->engine->settings.has_own_build_options || batch->build.is_offline_fault))
        status = check_own_options(batch);
    if (status == CLV_EINVAL && blame_for_options(batch))
        status = CLV_OK;
    if (status == CLV_EBUILD && !is_cached(batch))
        status = build_without_false_feature_probes(batch);
    if (status != CLV_OK)
        narrow_down(batch, batch->pieces, batch->piece_count, status);
    clv_build_free(&batch->build);
}

void clv_batch_finish(struct clv_batch *batch)
{
    if (batch->finished)
        return;
    batch->finished = true;
    if (batch->piece_count)
        finish_program(batch, clv_failure_raise(&batch->start_failure));
    for (uint32_t number = 1; number <= batch->last_program; number++) {
        clv_status status = take_pieces(batch, number);

        for (size_t i = 0; status != CLV_OK && i < batch->case_count; i++)
            clv_first_failure(&batch->cases[i]->failure, status);
        if (status == CLV_OK && batch->piece_count)
            finish_program(batch, start_build(batch, batch->pieces, batch->piece_count));
    }
}

double clv_build_seconds(const struct clv_batch *batch, const struct clv_case *subject)
{
    double whole = 0, own = 0;

    for (size_t i = 0; i < batch->case_count; i++) {
        const struct clv_case *each = batch->cases[i];
        double cost =
            each->variant_count ? clv_case_cost(each->id, &each->settings->options).build : 0;

        whole += cost;
        own = each == subject ? cost : own;
    }
    return own > 0 ? batch->seconds * own / whole : 0;
}

void clv_batch_destroy(struct clv_batch *batch)
{
    if (!batch)
        return;
    clv_build_free(&batch->build);
    /* A later program may get the same address. */
    for (size_t i = 0; batch->program_count && i < batch->engine->settings.options.driver_threads;
         i++)
        clv_thread_state_forget_kernels(&batch->engine->thread_states[i]);
    for (size_t i = 0; i < batch->program_count; i++)
        clv_program_release(&batch->engine->connection, batch->programs[i]);
    for (size_t i = 0; i < batch->case_count; i++)
        clv_case_destroy(batch->cases[i]);
    clv_altered_programs_free(batch->altered);
    free((void *)batch->programs);
    free((void *)batch->cases);
    free(batch->pieces);
    free(batch);
}

#include "families/atomic/scatter.h"

#include "engine/reproducer.h"
#include "families/atomic/bins.h"

/* In the order of the kernel's parameters. */
enum { COUNTS, SLOTS, BIN_OF, BARRIER, BUFFER_COUNT };

enum {
    ITEMS_A_BIN = 32,
    BYTES_AN_ITEM = 16,
    BARRIERS = 64,
    PAIR_ROUNDS = 32 /* its calls take so little time that one round may show no overlap */
};

/* The build embeds history.h and bins.h. */
extern const char clv_bins_source[];

static const struct {
    uint32_t group, items;
} largest[] = {
    [CLV_SMOKE] = { 8, 1 << 7 },
    [CLV_QUICK] = { 128, 1 << 15 },
    [CLV_STANDARD] = { 128, 1 << 19 },
    [CLV_EXHAUSTIVE] = { 128, 1 << 22 },
};

struct scatter_run {
    struct clv_race race;
    struct clv_scratch memory;
    bool breaks_in_a_group;
};

/* A pair first passes a spin barrier so often that its groups must be running at once. */
static void write_head(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text)
{
    (void)subject, (void)variant;
    clv_text_add(text,
                 "volatile __global int *counts, __global int *slots,\n"
                 "    __global const int *bins, volatile __global int *arrivals, int room,\n"
                 "    uint max_spins%s)\n{\n"
                 "    int id = get_global_id(0);\n"
                 "    const uint stay = 1, items = 2;\n"
                 "    for (uint step = 0; max_spins && !get_local_id(0) && step < %d; step++)\n",
                 fused ? ", uint selector" : "", BARRIERS);
    clv_write_spin_barrier(text);
}

static void write_call(const struct clv_case *subject, const struct clv_variant *variant,
                       struct clv_text *text)
{
    (void)subject;
    clv_text_add(text, "%s",
                 variant->form & CLV_FORM_CONTROL ? "counts[bin]++"
                                                  : "atomic_add(counts + bin, 1)");
}

/* The control's store is volatile, or the compiler merges it with the real one, and a race log then
 * cannot show its line. */
static void write_body(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text)
{
    bool is_control = variant->form & CLV_FORM_CONTROL;
    const char *mark = is_control ? " " CLV_CONTROL_MARK : "";

    (void)fused;
    clv_text_add(text, "        int bin = %s;\n        int slot = ",
                 ((const struct clv_scatter *)subject)->has_bins ? "bins[id]" : "0");
    write_call(subject, variant, text);
    clv_text_add(text,
                 ";%s\n        if (slot >= 0 && slot < room)\n"
                 "            %s[bin * room + slot] = id;%s\n",
                 mark, is_control ? "((volatile __global int *)slots)" : "slots", mark);
}

static uint32_t count_inputs(const struct clv_case *subject, const struct clv_round *round)
{
    (void)subject;
    return round->formation == CLV_PAIR ? 2 * round->group
                                        : (uint32_t)clv_round_down(round->size, round->group);
}

static struct clv_bins bins_of(const struct clv_case *subject, const struct clv_round *round)
{
    bool has_bins = ((const struct clv_scatter *)subject)->has_bins;
    uint32_t items = count_inputs(subject, round);
    uint32_t count = has_bins ? 2 * (uint32_t)clv_divide_up(items / 2 + 1, ITEMS_A_BIN) : 1;

    return (struct clv_bins){ items, count,
                              (has_bins ? 2 * (uint32_t)clv_divide_up(items, count) : items) + 1,
                              (uint32_t)subject->key };
}

/* 1, 2, 4, 7, 11, ... groups, so that most sizes are not powers of two. Then a pair. */
static clv_status plan(struct clv_race *race)
{
    const struct clv_settings *settings = &race->engine->settings;
    const clv_options *options = &settings->options;
    const struct clv_variant *variant = race->subject->variants,
                             *control = clv_find_control(race->subject, 0, 0);
    uint64_t most = clv_min(clv_min(largest[options->level].items, options->max_launch),
                            clv_job_room(settings, BUFFER_COUNT) / BYTES_AN_ITEM);
    size_t group = (size_t)clv_min(largest[options->level].group, options->samples);
    size_t pair_group = (size_t)clv_min(CLV_LARGEST_GROUP, most / 2);

    CLV_TRY(clv_fit_group(race->engine, variant, &pair_group));
    CLV_TRY(clv_fit_group(race->engine, variant, &group));
    if (control)
        CLV_TRY(clv_fit_group(race->engine, control, &group));
    for (uint64_t items = group, total = items; items <= most && total <= options->samples;
         total += items = (items / group * 3 / 2 + 1) * group)
        CLV_TRY(clv_race_add(
            race,
            (struct clv_config){ { variant, items == group ? CLV_ONE_GROUP : CLV_MANY_GROUPS, 0,
                                   (uint32_t)items, (uint32_t)group },
                                 items == group || !clv_is_cpu(race->subject) ? control : NULL,
                                 .inputs = items }));
    return clv_race_add(race, (struct clv_config){ { variant, CLV_PAIR, 0, 2 * (uint32_t)pair_group,
                                                     (uint32_t)pair_group },
                                                   .rounds = PAIR_ROUNDS,
                                                   .owed_rounds = PAIR_ROUNDS,
                                                   .is_extra = true });
}

static clv_status make_blank_job(const struct clv_bins *bins, const struct clv_round *round,
                                 uint32_t max_spins, struct clv_job *job)
{
    clv_job_begin(job, round->variant, clv_linear_range(bins->items, round->group));
    clv_job_add_buffer(job, CLV_IN_OUT, CLV_INT, bins->count);
    clv_job_add_buffer(job, CLV_OUT, CLV_INT, (size_t)bins->count * bins->room);
    clv_job_add_buffer(job, CLV_IN, CLV_INT, bins->items);
    clv_job_add_spin_barrier(job, max_spins);
    clv_job_add_uint(job, bins->room);
    clv_job_add_uint(job, max_spins);
    return clv_job_status(job);
}

static clv_status make_job(const struct clv_case *subject, const struct clv_round *round,
                           uint32_t max_spins, struct clv_job *job)
{
    const struct clv_bins bins = bins_of(subject, round);
    uint32_t *bin_of;

    CLV_TRY(make_blank_job(&bins, round, max_spins, job));
    bin_of = clv_job_contents(job, BIN_OF);
    for (uint32_t id = 0; id < bins.items; id++)
        bin_of[id] = clv_bin_of(&bins, id);
    return CLV_OK;
}

static clv_status report(struct scatter_run *run, const struct clv_round *round,
                         const struct clv_binning *binning, uint32_t bin,
                         const struct clv_finding *finding)
{
    bool is_about_order = finding->rule != CLV_RULE_UNWRITTEN;
    clv_mismatch mismatch = { .output_count = is_about_order,
                              .expected_count = finding->has_expected,
                              .output_types = { CLV_INT },
                              .expected = { { finding->expected } },
                              .got = { finding->got } };
    struct clv_text detail = { 0 };
    clv_rule rule;

    run->breaks_in_a_group |= is_about_order && binning->bins.items == round->group;
    rule = is_about_order && !run->breaks_in_a_group ? CLV_RULE_CROSS_GROUP : finding->rule;
    if (!clv_race_count(&run->race, round, bin, rule, &mismatch))
        return CLV_OK;
    clv_text_add(&detail,
                 "%s: ", clv_rule_info(&run->race.subject->result->rules, finding->rule)->name);
    if (finding->witness_count)
        clv_text_add(&detail, "slot %u ", finding->witnesses[0]);
    clv_text_add(
        &detail,
        "%s, with %u work-items in groups of %u\nbin %u of %u has %u members and counted %u",
        finding->story, binning->bins.items, round->group, bin, binning->bins.count,
        binning->due[bin], binning->counts[bin]);
    return clv_race_keep(&run->race, round, rule, &mismatch, &detail);
}

static clv_status check(struct clv_race *race, const struct clv_round *round,
                        struct clv_round_result *result)
{
    struct scatter_run *run = (struct scatter_run *)race;
    struct clv_binning binning = { bins_of(race->subject, round),
                                   clv_job_contents(&race->job, BIN_OF),
                                   clv_job_results(&race->job, COUNTS, 0),
                                   clv_job_results(&race->job, SLOTS, 0),
                                   .poison = (uint32_t)clv_job_poison(0, sizeof(uint32_t)) };

    CLV_TRY(clv_scratch_reserve(&run->memory, binning.bins.count * sizeof(uint32_t) +
                                                  binning.bins.items * sizeof(bool)));
    binning.due = (uint32_t *)(void *)run->memory.bytes;
    binning.is_seen = (bool *)(binning.due + binning.bins.count);
    clv_count_members(&binning);
    for (uint32_t bin = 0; bin < binning.bins.count; bin++) {
        const struct clv_finding finding = clv_judge_bin(&binning, bin);

        if (round->variant->form & CLV_FORM_CONTROL) {
            result->shows_race |= finding.rule == CLV_RULE_LOST_UPDATE;
        } else if (finding.rule) {
            result->is_faulty = true;
            CLV_TRY(report(run, round, &binning, bin, &finding));
        }
    }
    return CLV_OK;
}

static const struct clv_race_rules race_rules = {
    .plan = plan,
    .count_inputs = count_inputs,
    .make_job = make_job,
    .check = check,
    .barrier_argument = BARRIER,
    .first_size = 1 << 10,
};

static clv_status run_scatter(struct clv_case *subject, struct clv_engine *engine)
{
    struct scatter_run run = { .race = { subject, engine, &race_rules, .spare_share = 1 } };
    clv_status status;

    if (!subject->variants[0].placement.program)
        return CLV_OK;
    subject->result->contention = CLV_UNCONTENDED;
    status = clv_run_race(&run.race);
    clv_scratch_free(&run.memory);
    return status;
}

static const char check_text[] =
    "static uint32_t due[BINS];\nstatic bool is_seen[ITEMS];\n\n"
    "static void prepare(void)\n{\n"
    "    for (uint32_t id = 0; id < ITEMS; id++)\n"
    "        arg2[id] = clv_bin_of(&bins, id);\n}\n\n"
    "static int is_wrong(void)\n{\n"
    "    struct clv_binning binning = { bins, arg2, arg0, arg1, poison * 0x01010101u, due, is_seen "
    "};\n\n"
    "    clv_count_members(&binning);\n"
    "    for (uint32_t bin = 0; bin < BINS; bin++)\n"
    "        if (clv_judge_bin(&binning, bin).rule)\n"
    "            return printf(\"bin %u: expected each of %u ids once, got other slots and a count "
    "of \"\n"
    "                          \"%u\\n\", bin, due[bin], arg0[bin]) != 0;\n"
    "    return 0;\n}\n";

static clv_status make_reproducer(const struct clv_case *subject, const struct clv_variant *variant,
                                  const clv_mismatch *mismatch, struct clv_job *job,
                                  struct clv_expected *expected)
{
    uint32_t bin;
    struct clv_round round = clv_unpack_round(mismatch->index, variant, &bin);
    struct clv_bins bins;

    round.size = (uint32_t)clv_max(round.size, 1); /* the mismatch may be from no round */
    bins = bins_of(subject, &round);
    expected->launches = CLV_RACING_LAUNCHES;
    expected->prepares = true;
    clv_write_embedded(&expected->code, clv_bins_source);
    clv_text_add(&expected->code,
                 "enum { ITEMS = %u, BINS = %u };\n\nstatic const struct clv_bins bins = { ITEMS, "
                 "BINS, %u, %uu };\n%s",
                 bins.items, bins.count, bins.room, bins.salt, check_text);
    return make_blank_job(&bins, &round, round.formation == CLV_PAIR ? CLV_SAFE_SPINS : 0, job);
}

static const struct clv_case_kind scatter_kind = {
    .write_head = write_head,
    .write_body = write_body,
    .write_call = write_call,
    .make_reproducer = make_reproducer,
    .run = run_scatter,
};

void clv_describe_scatter(struct clv_scatter *scatter, bool has_bins)
{
    scatter->has_bins = has_bins;
    scatter->base.kind = &scatter_kind;
    clv_add_scalar_variant(&scatter->base, "plain", 0, NULL);
    clv_add_scalar_variant(&scatter->base, "racy-twin", CLV_FORM_CONTROL, NULL);
}

/* A litmus test's configurations, jobs, checks and histogram, and the same for its reproducers. */
#include "base/random.h"
#include "families/litmus/case.h"
#include "families/litmus/observe.h"
#include "families/litmus/plan.h"
#include "race/layout.h"

#include <stdlib.h>

enum {
    BARRIER_WORDS = 2,
    CROWD_STEPS = 4,
    PLAYERS_A_STRESSER = 4,
    SHARED_SCRATCH = 2 * CLV_LITMUS_LINE,
    WIDEST_STRIDE = 16,
    WIDEST_CROWD_STRIDE = 2
};

/* Which spacing shows a weak outcome differs from one machine to the next, so the rounds take
 * turns. */
static const struct tuning {
    uint32_t stay, stride, shuffle, stress;
} pair_tunings[CLV_LITMUS_TUNINGS] = {
    { 16, 1, 1, 0 },
    { 4, WIDEST_STRIDE, 1, 2 },
    { 4, 1, 419, 0 },
    { 16, WIDEST_STRIDE, 419, 4 },
}, crowd_tunings[CLV_LITMUS_TUNINGS] = {
    { 1, 1, 419, 8 },
    { 1, WIDEST_CROWD_STRIDE, 1, 2 },
    { 1, 1, 1, 0 },
    { 1, WIDEST_CROWD_STRIDE, 419, 32 },
};

static uint32_t power_within(uint64_t limit)
{
    return limit ? (uint32_t)clv_floor_power_of_two(limit) : 0;
}

/* An instance takes two locations, two registers, and a word of scratch for each of up to three
 * work-items. */
static uint64_t instances_within(uint64_t bytes, uint32_t stride)
{
    uint64_t words = bytes / sizeof(uint32_t);

    return (words - clv_min(words, SHARED_SCRATCH + BARRIER_WORDS)) / (2 * stride + 5);
}

struct clv_litmus_size clv_litmus_fit(enum clv_formation formation, struct clv_litmus_limits limits)
{
    bool is_pair = formation == CLV_PAIR;
    uint32_t most = power_within(
        clv_min(limits.instances,
                instances_within(limits.bytes, is_pair ? WIDEST_STRIDE : WIDEST_CROWD_STRIDE)));
    struct clv_litmus_size size = { formation, .group = 1, .steps = 1 };
    uint32_t seats; /* on each side */

    if (!most)
        return size;
    if (is_pair) {
        size.instances = size.steps = (uint32_t)clv_min(most, CLV_PAIR_STEPS);
        return size;
    }
    size.steps = (uint32_t)clv_min(most, CROWD_STEPS);
    seats = power_within(clv_min(most / size.steps, limits.items / 3));
    size.group =
        power_within(clv_min(limits.group, formation == CLV_ONE_GROUP ? 2 * seats : seats));
    size.group = power_within(clv_min(size.group, limits.local_bytes / sizeof(uint32_t)));
    if (size.group < (formation == CLV_ONE_GROUP ? 2 : 1))
        return size;
    size.steps =
        power_within(clv_min(size.steps, limits.local_bytes / sizeof(uint32_t) / size.group));
    size.instances = seats * size.steps;
    return size;
}

struct clv_litmus_plan clv_litmus_plan(struct clv_litmus_size size, uint32_t round, uint64_t key)
{
    struct tuning tuning = size.formation == CLV_PAIR
                               ? pair_tunings[round % CLV_COUNT_OF(pair_tunings)]
                               : crowd_tunings[round % CLV_COUNT_OF(crowd_tunings)];
    uint32_t players = 2 * size.instances / size.steps;
    uint32_t items = players + (uint32_t)clv_round_down(players / PLAYERS_A_STRESSER, size.group);

    return (struct clv_litmus_plan){
        .size = size,

        .items = items,
        .team_instances =
            size.formation == CLV_ONE_GROUP ? size.group / 2 * size.steps : size.instances,
        .words = { 2 * size.instances * tuning.stride, 2 * size.instances, BARRIER_WORDS,
                   (uint32_t)clv_max(items, SHARED_SCRATCH) },
        .players = players,
        .stay = tuning.stay,
        .stride = tuning.stride,
        .shuffle = tuning.shuffle,
        .stress = tuning.stress,
        .key = (uint32_t)clv_random(key, round),
    };
}

enum { RULE_FORBIDDEN_OUTCOME = CLV_RULE_FAMILY };

/* The build embeds observe.h. */
extern const char clv_litmus_source[];

static const struct effort {
    uint32_t instances; /* in a launch */
    uint32_t group;
    uint32_t rounds;
    uint32_t pair_rounds;
} efforts[] = {
    [CLV_SMOKE] = { 1 << 6, 8, 1, 1 },
    [CLV_QUICK] = { 1 << 12, 128, 2, 4 },
    [CLV_STANDARD] = { 1 << 15, 128, 8, 32 },
    [CLV_EXHAUSTIVE] = { 1 << 17, 128, 64, 512 },
};

struct histogram {
    uint64_t counts[CLV_OUTCOME_COUNT];
    bool has_run;
};

struct litmus_run {
    struct clv_race race;
    struct histogram latest;      /* of the latest launch */
    struct histogram *histograms; /* for each variant */
};

static struct clv_litmus_size size_of(const struct clv_case *subject, const struct clv_round *round)
{
    const struct clv_settings *settings = subject->settings;

    return clv_litmus_fit(round->formation,
                          (struct clv_litmus_limits){
                              .instances = round->size,
                              .items = settings->options.max_launch,
                              .group = round->group,
                              .bytes = clv_job_room(settings, CLV_LITMUS_BUFFERS),
                              .local_bytes = round->variant->form & CLV_LITMUS_IN_LOCAL
                                                 ? settings->device->info.local_memory / 2
                                                 : UINT32_MAX,
                          });
}

static struct clv_litmus_plan plan_of(const struct clv_case *subject, const struct clv_round *round)
{
    return clv_litmus_plan(size_of(subject, round), round->number, subject->key);
}

static uint32_t count_inputs(const struct clv_case *subject, const struct clv_round *round)
{
    return size_of(subject, round).instances;
}

/* On a CPU the pair must overlap once with each tuning. Elsewhere the many groups overlap without
 * its help. */
static clv_status add_config(struct clv_race *race, const struct clv_variant *variant,
                             enum clv_formation formation)
{
    const struct clv_settings *settings = &race->engine->settings;
    const struct effort *effort = &efforts[settings->options.level];
    bool is_pair = formation == CLV_PAIR;
    uint64_t least = is_pair && clv_groups_can_overlap(settings->device) ? CLV_LEAST_PAIR_STEPS : 0;

    return clv_race_add(
        race,
        (struct clv_config){
            .round = { variant, formation, .size = (uint32_t)clv_max(effort->instances, least),
                       .group = effort->group },
            .control = clv_find_control(race->subject, variant->form,
                                        CLV_LITMUS_ACROSS | CLV_LITMUS_IN_LOCAL),
            .rounds = clv_rounds_for(settings, is_pair ? effort->pair_rounds : effort->rounds),
            .owed_rounds = clv_is_cpu(race->subject) ? CLV_LITMUS_TUNINGS : 0,
        });
}

static clv_status plan(struct clv_race *race)
{
    for (size_t i = 0; i < race->subject->variant_count; i++) {
        const struct clv_variant *variant = &race->subject->variants[i];

        if (variant->form & CLV_FORM_CONTROL || !variant->placement.program)
            continue;
        if (variant->form & CLV_LITMUS_ACROSS)
            CLV_TRY(add_config(race, variant, CLV_PAIR));
        CLV_TRY(add_config(race, variant,
                           variant->form & CLV_LITMUS_ACROSS ? CLV_MANY_GROUPS : CLV_ONE_GROUP));
    }
    return CLV_OK;
}

static clv_status make_job(const struct clv_case *subject, const struct clv_round *round,
                           uint32_t max_spins, struct clv_job *job)
{
    const struct clv_litmus_plan plan = plan_of(subject, round);
    const uint32_t numbers[] = { plan.players, plan.size.steps, plan.stay, plan.stride,
                                 plan.shuffle, plan.stress,     plan.key,  max_spins };

    clv_job_begin(job, round->variant, clv_linear_range(plan.items, plan.size.group));
    clv_job_add_buffer(job, CLV_IN_OUT, CLV_UINT, plan.words[CLV_LITMUS_CELLS]);
    clv_job_add_buffer(job, CLV_OUT, CLV_UINT, plan.words[CLV_LITMUS_SEEN]);
    clv_job_add_spin_barrier(job, max_spins);
    clv_job_add_buffer(job, CLV_IN, CLV_UINT, plan.words[CLV_LITMUS_SCRATCH]);
    for (size_t i = 0; i < CLV_COUNT_OF(numbers); i++)
        clv_job_add_uint(job, numbers[i]);
    if (round->variant->form & CLV_LITMUS_IN_LOCAL)
        clv_job_add_local_memory(job, 2 * sizeof(cl_uint) * plan.team_instances);
    return clv_job_status(job);
}

static uint32_t legal_outcomes(const struct clv_case *subject, const struct clv_variant *variant)
{
    return clv_legal_outcomes(clv_litmus_case_of(subject)->test,
                              clv_litmus_ordering_of(clv_litmus_case_of(subject), variant));
}

static clv_status report(struct clv_race *race, const struct clv_round *round, uint32_t instance,
                         const uint32_t got[2])
{
    static const char *const places[] = { [CLV_ONE_GROUP] = "each within a work-group",
                                          [CLV_MANY_GROUPS] = "across many work-groups",
                                          [CLV_PAIR] = "across a pair of work-groups" };
    uint64_t poison = clv_job_poison(0, sizeof(cl_uint));
    clv_rule rule =
        got[0] == poison || got[1] == poison ? CLV_RULE_UNWRITTEN : RULE_FORBIDDEN_OUTCOME;
    clv_mismatch mismatch = { .output_count = 2,
                              .output_types = { CLV_UINT, CLV_UINT },
                              .got = { got[0], got[1] } };
    const char *names = clv_litmus_case_of(race->subject)->test->observed;
    struct clv_text detail = { 0 };

    if (!clv_race_count(race, round, instance, rule, &mismatch))
        return CLV_OK;
    for (uint32_t outcome = 0; outcome < CLV_OTHER_OUTCOME; outcome++) {
        if (!(legal_outcomes(race->subject, round->variant) >> outcome & 1))
            continue;
        mismatch.expected[mismatch.expected_count][0] = outcome / CLV_LITMUS_VALUES;
        mismatch.expected[mismatch.expected_count++][1] = outcome % CLV_LITMUS_VALUES;
    }
    clv_text_add(&detail, "%c=%u %c=%u in instance %u of %u, %s", names[0], got[0], names[1],
                 got[1], instance, count_inputs(race->subject, round), places[round->formation]);
    return clv_race_keep(race, round, rule, &mismatch, &detail);
}

static clv_status check(struct clv_race *race, const struct clv_round *round,
                        struct clv_round_result *result)
{
    const struct clv_litmus_case *subject = clv_litmus_case_of(race->subject);
    const struct clv_litmus_plan plan = plan_of(race->subject, round);
    const struct clv_litmus_results results = { clv_job_results(&race->job, CLV_LITMUS_CELLS, 0),
                                                clv_job_results(&race->job, CLV_LITMUS_SEEN, 0),
                                                plan.size.instances,
                                                plan.team_instances,
                                                plan.stride,
                                                plan.shuffle };
    bool is_relaxed = clv_litmus_ordering_of(subject, round->variant)->strength == CLV_RELAXED;
    struct histogram *latest = &((struct litmus_run *)race)->latest;
    uint32_t legal = legal_outcomes(race->subject, round->variant);

    *latest = (struct histogram){ 0 };
    for (uint32_t instance = 0; instance < results.instances; instance++) {
        const uint32_t got[2] = {
            clv_litmus_observe(&results, subject->test->observed[0], instance),
            clv_litmus_observe(&results, subject->test->observed[1], instance)
        };
        uint32_t outcome = got[0] < CLV_LITMUS_VALUES && got[1] < CLV_LITMUS_VALUES
                               ? CLV_OUTCOME(got[0], got[1])
                               : CLV_OTHER_OUTCOME;

        latest->counts[outcome]++;
        if (legal >> outcome & 1)
            continue;
        result->is_faulty = true;
        CLV_TRY(report(race, round, instance, got));
    }
    /* Where the weak outcome is forbidden, it is a fault, and shows a race as well as any. */
    result->shows_race = latest->counts[subject->test->telltale] != 0;
    result->needs_no_retry = result->shows_race && is_relaxed;
    return CLV_OK;
}

static void count_round(struct clv_race *race, const struct clv_round *round)
{
    struct litmus_run *run = (struct litmus_run *)race;
    struct histogram *histogram = &run->histograms[round->variant - race->subject->variants];

    histogram->has_run = true;
    for (size_t i = 0; i < CLV_OUTCOME_COUNT; i++)
        histogram->counts[i] += run->latest.counts[i];
}

static const struct clv_race_rules race_rules = {
    .plan = plan,
    .count_inputs = count_inputs,
    .make_job = make_job,
    .check = check,
    .count_round = count_round,
    .barrier_argument = CLV_LITMUS_BARRIER,
    .first_size = 1 << 10,
    .slowest_round = CLV_LITMUS_TUNINGS - 1,
    .is_proven_by_outcome = true,
};

/* Lists every outcome that the test is about, and any other that was seen. */
static clv_status write_histogram(const struct litmus_run *run)
{
    const struct clv_litmus_case *subject = clv_litmus_case_of(run->race.subject);
    const struct clv_litmus_test *test = subject->test;
    struct clv_result *result = subject->base.result;

    result->outcomes = clv_arena_allocate(
        &result->arena, subject->base.variant_count * CLV_OUTCOME_COUNT, sizeof(clv_outcome));
    if (!result->outcomes)
        return clv_out_of_memory();
    for (size_t place = 0; place < subject->base.variant_count; place++) {
        const struct clv_variant *variant = &subject->base.variants[place];
        uint32_t legal = clv_legal_outcomes(test, clv_litmus_ordering_of(subject, variant));

        for (uint32_t i = 0; run->histograms[place].has_run && i < CLV_OUTCOME_COUNT; i++)
            if (run->histograms[place].counts[i] || legal >> i & 1 || i == test->weak)
                result->outcomes[result->outcome_count++] = (clv_outcome){
                    .size = sizeof(clv_outcome),
                    .is_forbidden = !(legal >> i & 1),
                    .count = run->histograms[place].counts[i],
                    .name = test->outcome_names[i],
                    .variant = variant->name,
                };
    }
    return CLV_OK;
}

clv_status clv_litmus_run(struct clv_case *subject, struct clv_engine *engine)
{
    struct litmus_run run = { .race = { subject, engine, &race_rules, .spare_share = 1 },
                              .histograms =
                                  calloc(subject->variant_count, sizeof(struct histogram)) };
    const clv_options *options = &engine->settings.options;
    clv_status status;

    subject->result->contention = CLV_UNCONTENDED;
    status = run.histograms ? clv_run_race(&run.race) : clv_out_of_memory();
    if (status == CLV_OK && run.race.config_count && !subject->result->judged &&
        !subject->result->tally.count) {
        subject->result->contention = CLV_CONTENTION_NOT_SOUGHT;
        clv_case_skip(subject,
                      options->max_work_group < 2 || options->samples != UINT64_MAX
                          ? CLV_SKIPPED_BY_OPTIONS
                          : CLV_SKIPPED_BY_DEVICE,
                      "the device's limits and the caps leave no room for two work-items to meet");
    }
    if (status == CLV_OK)
        status = write_histogram(&run);
    free(run.histograms);
    return status;
}

static const char check_text[] =
    "static int is_wrong(void)\n{\n"
    "    for (uint32_t n = 0; n < results.instances; n++) {\n"
    "        uint32_t u = clv_litmus_observe(&results, observed[0], n);\n"
    "        uint32_t v = clv_litmus_observe(&results, observed[1], n);\n\n"
    "        if (u >= VALUES || v >= VALUES || !(LEGAL >> (VALUES * u + v) & 1))\n"
    "            return printf(\"expected %s; got %c=%u %c=%u\\n\", legal, observed[0], u,\n"
    "                          observed[1], v) != 0;\n"
    "    }\n    return 0;\n}\n";

clv_status clv_litmus_make_reproducer(const struct clv_case *subject,
                                      const struct clv_variant *variant,
                                      const clv_mismatch *mismatch, struct clv_job *job,
                                      struct clv_expected *expected)
{
    const struct clv_litmus_test *test = clv_litmus_case_of(subject)->test;
    uint32_t legal = legal_outcomes(subject, variant), instance;
    struct clv_round round = clv_unpack_round(mismatch->index, variant, &instance);
    struct clv_text *text = &expected->code;
    struct clv_litmus_plan plan;

    if (!round.size) /* the mismatch is from no round */
        round = (struct clv_round){ variant,
                                    variant->form & CLV_LITMUS_ACROSS ? CLV_PAIR : CLV_ONE_GROUP, 0,
                                    1, 2 };
    plan = plan_of(subject, &round);
    expected->launches = CLV_RACING_LAUNCHES;
    clv_write_embedded(text, clv_litmus_source);
    clv_text_add(
        text,
        "enum { VALUES = %d, LEGAL = 0x%x };\n\n"
        "static const struct clv_litmus_results results = { arg0, arg1, %u, %u, %u, %u };\n"
        "static const char observed[] = \"%s\", legal[] = \"",
        CLV_LITMUS_VALUES, legal, plan.size.instances, plan.team_instances, plan.stride,
        plan.shuffle, test->observed);
    for (uint32_t outcome = 0; outcome < CLV_OTHER_OUTCOME; outcome++)
        if (legal >> outcome & 1)
            clv_text_add(text, "%s%s", test->outcome_names[outcome],
                         legal >> outcome > 1 ? " or " : "");
    clv_text_add(text, "\";\n\n%s", check_text);
    return make_job(subject, &round, round.formation == CLV_PAIR ? CLV_SAFE_SPINS : 0, job);
}

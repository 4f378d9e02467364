/* An atomic test's configurations, jobs and checks, and the same for its reproducers. */
#include "race/atomic_test.h"

#include <inttypes.h>
#include <stdlib.h>

/* In the order of the kernel's parameters. */
enum { CELLS, OPERANDS, OLDS = CLV_ATOMIC_OLDS, BARRIER, BUFFER_COUNT };

enum {
    BRIEF_SHARE = 4,
    INPUTS_A_CALL = 3, /* beside its outputs, a call takes two operands and at most one location */
    /* The lone work-item tries each edge as an operand on each edge as a first value. */
    EDGE_CALLS = CLV_ATOMIC_TEST_EDGES * CLV_ATOMIC_TEST_EDGES
};

/* The build embeds history.h and history.c. */
extern const char clv_history_source[];

static const struct effort {
    uint32_t calls; /* in a launch */
    uint32_t group;
    uint32_t rounds;
    uint32_t brief_calls; /* for a brief variant */
} efforts[] = {
    [CLV_SMOKE] = { 1 << 6, 8, 1, 1 << 6 },
    [CLV_QUICK] = { 1 << 13, CLV_LARGEST_GROUP, 1, 1 << 11 },
    [CLV_STANDARD] = { 1 << 16, CLV_LARGEST_GROUP, 4, 1 << 12 },
    [CLV_EXHAUSTIVE] = { 1 << 17, CLV_LARGEST_GROUP, 64, 1 << 14 },
};

/* What has been seen of a variant. */
struct conduct {
    bool has_failed_weakly; /* with the values equal */
    bool has_succeeded;
    bool breaks_in_a_group;
};

struct atomic_run {
    struct clv_race race;
    struct conduct *conducts;
    void *memory; /* for the history checker */
};

/* The calls are in order of rank. */
struct location {
    uint32_t cell;
    struct clv_script script;
    struct clv_call calls[CLV_LARGEST_CROWD];
    struct clv_history history;
    struct clv_finding finding;
};

static uint32_t count_inputs(const struct clv_case *subject, const struct clv_round *round)
{
    const struct clv_atomic_round launch = clv_atomic_round(subject, round);

    return clv_call_count(&launch.plan);
}

/* Calls whose scope does not take in all the sharers would be a data race, and prove nothing. */
static bool takes_part(const struct clv_atomic_test *atomic_test, const struct clv_variant *variant,
                       enum clv_formation formation)
{
    enum clv_formation widest = variant->form & CLV_FORM_ALONE          ? CLV_ONE_ITEM
                                : atomic_test->is_local                 ? CLV_MANY_GROUPS
                                : variant->form & CLV_FORM_WITHIN_GROUP ? CLV_ONE_GROUP
                                : variant->form & CLV_FORM_LITERAL_X    ? CLV_MANY_GROUPS
                                                                        : CLV_PAIR;

    return variant->placement.program && !(variant->form & CLV_FORM_CONTROL) && formation <= widest;
}

static struct clv_config config_for(const struct clv_atomic_test *atomic_test,
                                    const struct clv_variant *variant, enum clv_formation formation)
{
    const struct clv_settings *settings = atomic_test->base.settings;
    const struct effort *effort = &efforts[settings->options.level];
    bool is_brief = variant->form & CLV_FORM_BRIEF;
    uint64_t calls = is_brief ? effort->brief_calls : effort->calls;

    if (formation == CLV_PAIR && clv_groups_can_overlap(settings->device))
        calls = clv_max(calls, UINT64_C(2) * CLV_LEAST_PAIR_STEPS);
    calls = clv_min(calls, clv_job_room(settings, BUFFER_COUNT) /
                               (INPUTS_A_CALL + clv_outputs_a_call(variant)) /
                               clv_type_size(atomic_test->type));
    return (struct clv_config){
        .round = { variant, formation, .size = (uint32_t)calls, .group = effort->group },
        .rounds = (uint32_t)clv_divide_up(clv_rounds_for(settings, effort->rounds),
                                          is_brief ? BRIEF_SHARE : 1),
        .inputs = formation == CLV_ONE_ITEM ? EDGE_CALLS : 0,
        .owed_rounds = UINT32_MAX,
    };
}

/* The edges come first. The control runs once in each formation where it can show anything. */
static clv_status plan(struct clv_race *race)
{
    const struct clv_case *subject = race->subject;
    const struct clv_atomic_test *atomic_test = (const struct clv_atomic_test *)subject;

    for (enum clv_formation formation = CLV_ONE_ITEM; formation < CLV_FORMATION_COUNT;
         formation++) {
        bool has_control =
            formation == CLV_ONE_GROUP ||
            (formation == CLV_MANY_GROUPS && (atomic_test->is_local || !clv_is_cpu(subject)));

        for (size_t i = 0; i < subject->variant_count; i++) {
            struct clv_config config = config_for(atomic_test, &subject->variants[i], formation);

            if (!takes_part(atomic_test, config.round.variant, formation))
                continue;
            config.control = has_control ? clv_find_control(subject, 0, 0) : NULL;
            has_control = false;
            CLV_TRY(clv_race_add(race, config));
        }
    }
    return CLV_OK;
}

static clv_status make_blank_job(const struct clv_atomic_round *launch, uint32_t max_spins,
                                 struct clv_job *job)
{
    const struct clv_arrangement *plan = &launch->plan;
    const struct clv_variant *variant = launch->round.variant;
    clv_type type = launch->atomic_test->type;

    clv_job_begin(job, variant, clv_linear_range(plan->items, plan->group));
    clv_job_add_buffer(job, CLV_IN_OUT, type, clv_cell_count(plan));
    clv_job_add_buffer(job, CLV_IN, type, 2 * (size_t)clv_call_count(plan));
    clv_job_add_buffer(job, CLV_OUT, type,
                       (size_t)clv_outputs_a_call(variant) * clv_call_count(plan));
    clv_job_add_spin_barrier(job, max_spins);
    clv_job_add_uint(job, plan->steps);
    clv_job_add_uint(job, plan->stay);
    clv_job_add_uint(job, plan->lanes);
    clv_job_add_uint(job, plan->team);
    clv_job_add_uint(job, max_spins);
    if (clv_takes_local_memory(launch->atomic_test, variant))
        clv_job_add_local_memory(job, (size_t)clv_span(plan) * clv_type_size(type));
    return clv_job_status(job);
}

static clv_status make_job(const struct clv_case *subject, const struct clv_round *round,
                           uint32_t max_spins, struct clv_job *job)
{
    const struct clv_atomic_round launch = clv_atomic_round(subject, round);
    const struct clv_arrangement *plan = &launch.plan;
    uint32_t size = clv_type_size(launch.atomic_test->type), sharers = clv_sharers(plan);
    struct clv_script script;
    void *operands;

    CLV_TRY(make_blank_job(&launch, max_spins, job));
    operands = clv_job_contents(job, OPERANDS);
    for (uint32_t cell = 0; cell < clv_cell_count(plan); cell++) {
        const struct clv_operands *next = script.operands;
        uint32_t first = clv_first_call(plan, cell);

        clv_draw_script(&launch, cell, &script);
        clv_store(clv_job_contents(job, CELLS), size, cell, script.first);
        for (uint32_t step = 0; step < plan->stay; step++) {
            for (uint32_t sharer = 0; sharer < sharers; sharer++, next++) {
                size_t call = first + step * plan->items + sharer * plan->lanes;

                clv_store(operands, size, 2 * call, next->x);
                clv_store(operands, size, 2 * call + 1, next->y);
            }
        }
    }
    return CLV_OK;
}

/* All but its values and its calls. */
static struct clv_history history_of(const struct clv_atomic_round *launch)
{
    uint32_t form = launch->round.variant->form;

    return (struct clv_history){
        .count = clv_crowd(&launch->plan),
        .callers = clv_sharers(&launch->plan),
        .poison = clv_job_poison(0, clv_type_size(launch->atomic_test->type)),
        .discards = form & CLV_FORM_DISCARDS,
        .reads_back = form & CLV_FORM_READS_BACK,
        .reports = form & CLV_FORM_REPORTS,
        .compares = launch->operation->operand_count == 2,
        .may_fail = form & CLV_FORM_MAY_FAIL,
        .overwrites = launch->operation->overwrites,
        .is_flag = launch->operation->domain == CLV_TRUTHS,
    };
}

static void gather_calls(const struct clv_atomic_round *launch, const struct clv_job *job,
                         struct location *location)
{
    const struct clv_type_info *type = clv_type_info(launch->atomic_test->type);
    const struct clv_operation *operation = launch->operation;
    const struct clv_arrangement *plan = &launch->plan;
    struct clv_history *history = &location->history;
    const void *olds = clv_job_results(job, OLDS, 0);
    uint32_t first = clv_first_call(plan, location->cell), rank = 0;

    clv_draw_script(launch, location->cell, &location->script);
    history->calls = location->calls;
    history->first = clv_domain_canonical(operation->domain, type, location->script.first);
    history->last =
        clv_domain_canonical(operation->domain, type,
                             clv_load(clv_job_results(job, CELLS, 0), type->size, location->cell));
    history->serial_last = location->script.last;
    for (uint32_t step = 0; step < plan->stay; step++) {
        for (uint32_t sharer = 0; sharer < history->callers; sharer++, rank++) {
            uint32_t call = first + step * plan->items + sharer * plan->lanes;
            uint64_t raw = clv_load(olds, type->size, call);
            uint64_t old = clv_domain_canonical(operation->domain, type, raw);
            uint64_t stored =
                clv_domain_canonical(operation->domain, type,
                                     operation->apply(type, old, location->script.operands[rank]));
            uint64_t report =
                history->reports ? clv_load(olds, type->size, clv_call_count(plan) + call) : 1;

            location->calls[rank] =
                (struct clv_call){ sharer,
                                   old,
                                   report ? stored : old,
                                   location->script.operands[rank].x,
                                   report,
                                   raw == history->poison || report == history->poison };
        }
    }
}

static void tell_call(const struct clv_atomic_round *launch, const struct location *location,
                      uint32_t rank, struct clv_text *detail)
{
    const struct clv_arrangement *plan = &launch->plan;
    const struct clv_call *call = &location->calls[rank];
    uint32_t first = clv_first_call(plan, location->cell);
    uint32_t item = first % plan->items + call->caller * plan->lanes;

    clv_text_add(detail, "\nwork-item %u of group %u, step %u", item, item / plan->group,
                 first / plan->items + rank / clv_sharers(plan));
    if (launch->operation->operand_count > 0)
        clv_text_add(detail, ", x = 0x%" PRIx64, location->script.operands[rank].x);
    if (launch->operation->operand_count > 1)
        clv_text_add(detail, ", y = 0x%" PRIx64, location->script.operands[rank].y);
    if (launch->round.variant->form & CLV_FORM_DISCARDS ||
        location->finding.rule == CLV_RULE_UNWRITTEN)
        return;
    if (launch->round.variant->form & CLV_FORM_REPORTS)
        clv_text_add(detail, ": returned %s, with 0x%" PRIx64 " in `expected`",
                     call->report ? "true" : "false", call->returned);
    else if (launch->round.variant->form & CLV_FORM_READS_BACK)
        clv_text_add(detail, ": read back 0x%" PRIx64, call->returned);
    else
        clv_text_add(detail, ": returned 0x%" PRIx64 ", so should leave 0x%" PRIx64, call->returned,
                     call->stored);
}

static void tell_story(const struct clv_atomic_round *launch, const struct location *location,
                       struct clv_text *detail)
{
    const struct clv_finding *finding = &location->finding;
    uint32_t crowd = clv_crowd(&launch->plan);

    clv_text_add(detail, "%s: %s, with %s",
                 clv_rule_info(&launch->atomic_test->base.result->rules, finding->rule)->name,
                 finding->story, clv_formation_name(launch->plan.formation));
    clv_text_add(detail, "\nlocation %u went from 0x%" PRIx64 " to 0x%" PRIx64 " in %u call%s",
                 location->cell, location->script.first, location->history.last, crowd,
                 crowd == 1 ? "" : "s");
    if (finding->rule == CLV_RULE_LOST_UPDATE)
        clv_text_add(detail, ", and not to 0x%" PRIx64, location->script.last);
    for (uint32_t i = 0; i < finding->witness_count; i++)
        tell_call(launch, location, finding->witnesses[i], detail);
}

static clv_status report(struct clv_race *race, const struct clv_atomic_round *launch,
                         const struct location *location, struct conduct *conduct)
{
    const struct clv_finding *finding = &location->finding;
    clv_mismatch mismatch = { .output_count = 1,
                              .expected_count = finding->has_expected,
                              .output_types = { launch->atomic_test->type },
                              .expected = { { finding->expected } },
                              .got = { finding->got } };
    struct clv_text detail = { 0 };
    clv_rule rule = finding->rule;

    if (rule != CLV_RULE_UNWRITTEN && launch->atomic_test->has_group_scope) {
        conduct->breaks_in_a_group |= launch->plan.team == launch->plan.group;
        rule = conduct->breaks_in_a_group ? rule : CLV_RULE_CROSS_GROUP;
    }
    if (!clv_race_count(race, &launch->round, location->cell, rule, &mismatch))
        return CLV_OK;
    tell_story(launch, location, &detail);
    return clv_race_keep(race, &launch->round, rule, &mismatch, &detail);
}

static clv_status check(struct clv_race *race, const struct clv_round *round,
                        struct clv_round_result *result)
{
    const struct clv_atomic_round launch = clv_atomic_round(race->subject, round);
    struct atomic_run *run = (struct atomic_run *)race;
    struct conduct *conduct = &run->conducts[round->variant - race->subject->variants];
    struct location location = { .history = history_of(&launch) };

    for (; !result->shows_race && location.cell < clv_cell_count(&launch.plan); location.cell++) {
        gather_calls(&launch, &race->job, &location);
        clv_judge_history(&location.history, run->memory, &location.finding);
        for (uint32_t rank = 0; location.history.may_fail && rank < location.history.count;
             rank++) {
            conduct->has_succeeded |= location.calls[rank].report == 1;
            conduct->has_failed_weakly |=
                !location.calls[rank].report &&
                clv_is_due_to_succeed(&location.history, &location.calls[rank]);
        }
        if (round->variant->form & CLV_FORM_CONTROL) {
            result->shows_race = location.history.callers > 1 &&
                                 (location.finding.rule == CLV_RULE_LOST_UPDATE ||
                                  location.finding.rule == CLV_RULE_DUPLICATE_TICKET);
        } else if (location.finding.rule) {
            result->is_faulty = true;
            CLV_TRY(report(race, &launch, &location, conduct));
        }
    }
    return round->variant->form & CLV_FORM_USES_RESULT ? clv_check_atomic_uses(race, &launch)
                                                       : CLV_OK;
}

static const struct clv_race_rules race_rules = {
    .plan = plan,
    .count_inputs = count_inputs,
    .make_job = make_job,
    .check = check,
    .barrier_argument = BARRIER,
    .first_size = 1 << 11,
};

clv_status clv_atomic_test_run(struct clv_case *subject, struct clv_engine *engine)
{
    struct atomic_run run = { { subject, engine, &race_rules, .spare_share = 1 },
                              calloc(subject->variant_count, sizeof(struct conduct)),
                              malloc(clv_history_memory(CLV_LARGEST_CROWD)) };
    clv_status status;

    for (size_t i = 0; i < subject->variant_count; i++)
        if (subject->variants[i].form & CLV_FORM_BRIEF)
            run.race.spare_share = BRIEF_SHARE;
    if (!(subject->variants[0].form & CLV_FORM_ALONE))
        subject->result->contention = CLV_UNCONTENDED;
    status = run.conducts && run.memory ? clv_run_race(&run.race) : clv_out_of_memory();
    for (size_t i = 0; status == CLV_OK && !*subject->result->message && i < subject->variant_count;
         i++) {
        if (!run.conducts[i].has_failed_weakly || run.conducts[i].has_succeeded)
            continue;
        subject->result->judged = false;
        clv_result_say(subject->result,
                       "no weak compare-exchange ever succeeded in the variant %s, which is legal, "
                       "but leaves its effect unchecked",
                       subject->variants[i].name);
    }
    free(run.conducts);
    free(run.memory);
    return status;
}

/* The reproducer makes the same launch, but gives every location the guilty one's operands. */
static const char check_text[] =
    "static unsigned call_at(unsigned cell, unsigned rank)\n{\n"
    "    unsigned step = cell % SPAN / LANES * STAY + rank / SHARERS;\n\n"
    "    return step * ITEMS + cell / SPAN * TEAM + rank % SHARERS * LANES + cell % LANES;\n}\n\n"
    "static void prepare(void)\n{\n"
    "    for (unsigned cell = 0; cell < CELLS; cell++) {\n"
    "        arg0[cell] = first;\n"
    "        for (unsigned rank = 0; rank < CROWD; rank++)\n"
    "            memcpy(&arg1[2 * call_at(cell, rank)], script[rank], sizeof *script);\n"
    "    }\n}\n\n"
    "static int is_wrong(void)\n{\n"
    "    static struct clv_call calls[CROWD];\n"
    "    static void *memory;\n"
    "    struct clv_finding finding = { 0 };\n\n"
    "    memory = memory ? memory : malloc(clv_history_memory(CROWD));\n"
    "    history.calls = calls;\n"
    "    history.poison = (word)(poison * 0x0101010101010101u);\n"
    "    for (unsigned cell = 0; !finding.rule && cell < CELLS; cell++) {\n"
    "        for (unsigned rank = 0; rank < CROWD; rank++) {\n"
    "            word raw = arg2[call_at(cell, rank)], old = canonical(raw);\n"
    "            word report = history.reports ? (arg2 + REPORTS)[call_at(cell, rank)] : 1;\n\n"
    "            calls[rank] = (struct clv_call){ rank % SHARERS,\n"
    "                old, report ? canonical(apply(old, rank)) : old, script[rank][0], report,\n"
    "                raw == history.poison || report == history.poison };\n"
    "        }\n"
    "        history.first = canonical(first);\n"
    "        history.last = canonical(arg0[cell]);\n"
    "        clv_judge_history(&history, memory, &finding);\n"
    "    }\n"
    "    if (!finding.rule)\n        return 0;\n"
    "    printf(\"expected a serial order from 0x%llx, got none to 0x%llx: %s\\n\",\n"
    "           (unsigned long long)first, (unsigned long long)history.last, finding.story);\n"
    "    for (unsigned rank = 0; !history.discards && rank < CROWD; rank++)\n"
    "        printf(\"  sharer %u, x = 0x%llx: returned 0x%llx%s\\n\", rank % SHARERS,\n"
    "               (unsigned long long)calls[rank].x, (unsigned long long)calls[rank].returned,\n"
    "               calls[rank].report ? \"\" : \" and failed\");\n"
    "    return 1;\n}\n";

static void write_script(const struct clv_atomic_round *launch, uint32_t cell,
                         struct clv_text *text)
{
    const struct clv_type_info *type = clv_type_info(launch->atomic_test->type);
    const struct clv_history history = history_of(launch);
    const struct clv_arrangement *plan = &launch->plan;
    const struct clv_named_number numbers[] = {
        { "ITEMS", plan->items },
        { "TEAM", plan->team },
        { "LANES", plan->lanes },
        { "STAY", plan->stay },
        { "SHARERS", history.callers },
        { "CROWD", history.count },
        { "SPAN", clv_span(plan) },
        { "CELLS", clv_cell_count(plan) },
        { "REPORTS", history.reports ? clv_call_count(plan) : 0 },
    };
    struct clv_script script;

    clv_draw_script(launch, cell, &script);
    clv_write_numbers(numbers, CLV_COUNT_OF(numbers), text);
    clv_text_add(text,
                 "static struct clv_history history = { .count = CROWD, .callers = SHARERS,\n"
                 "    .serial_last = 0x%" PRIx64
                 "u, .discards = %d, .reads_back = %d, .reports = %d,\n"
                 "    .compares = %d, .may_fail = %d, .overwrites = %d, .is_flag = %d };\n\n",
                 script.last, history.discards, history.reads_back, history.reports,
                 history.compares, history.may_fail, history.overwrites, history.is_flag);
    clv_text_add(text,
                 "typedef cl_%s word;\ntypedef cl_%s value;\n\nstatic const word first = 0x%" PRIx64
                 ";\n\n"
                 "/* x and y for each call on a location, by step and then by work-item. */\n"
                 "static const word script[CROWD][2] = {\n",
                 clv_type_name(clv_integer_type(type->size, false)), type->name, script.first);
    for (uint32_t rank = 0; rank < history.count; rank++)
        clv_text_add(text, "    { 0x%" PRIx64 ", 0x%" PRIx64 " },\n", script.operands[rank].x,
                     script.operands[rank].y);
    clv_text_put(text, "};\n\n");
    clv_domain_write_functions(launch->operation->domain, type, text);
    clv_text_add(text,
                 "static word apply(word old, unsigned rank)\n{\n"
                 "    word x = script[rank][0], y = script[rank][1];\n\n"
                 "    (void)old, (void)x, (void)y;\n    return %s;\n}\n\n",
                 launch->operation->formula);
}

clv_status clv_atomic_test_make_reproducer(const struct clv_case *subject,
                                           const struct clv_variant *variant,
                                           const clv_mismatch *mismatch, struct clv_job *job,
                                           struct clv_expected *expected)
{
    uint32_t cell;
    struct clv_round round = clv_unpack_round(mismatch->index, variant, &cell);
    struct clv_atomic_round launch;

    round.size = (uint32_t)clv_max(round.size, 1); /* the mismatch may be from no round */
    launch = clv_atomic_round(subject, &round);
    if (clv_expect_atomic_use(&launch, cell, mismatch, expected))
        return make_job(subject, &round, 0, job);
    expected->launches = launch.plan.items > 1 ? CLV_RACING_LAUNCHES : 1;
    expected->prepares = true;
    clv_write_embedded(&expected->code, clv_history_source);
    write_script(&launch, cell, &expected->code);
    clv_text_put(&expected->code, check_text);
    return make_blank_job(&launch, round.formation == CLV_PAIR ? CLV_SAFE_SPINS : 0, job);
}

#include "race/contest.h"
#include "engine/language.h"
#include "base/random.h"

#define ATOMICS "OpenCL C: Atomic Functions"

const struct clv_rule_info clv_atomic_rules[] = {
    { "compare-exchange", "a compare-exchange's answer does not fit what it left in expected", .section = ATOMICS },
    { "lost-update", "an atomic operation's effect was lost", .section = ATOMICS },
    { "duplicate-ticket", "two atomic operations took the same value", .section = ATOMICS },
    { "impossible-value", "an atomic operation returned a value that fits no serial order", .section = ATOMICS },
    { "final-value", "the atomic operations left the wrong value", .section = ATOMICS },
    { "cross-group", "legacy atomics were not atomic across work-groups, as the CTS demands", .section = ATOMICS },
    { 0 },
};
/* The loop and the barriers are in the head and the tail, which depend only on the address space
 * and the type's size. So a whole batch shares a few kernels, whose cases are one call each. */


static const char *word_of(const struct clv_contest *contest)
{
    return clv_type_info(clv_integer_type(clv_type_info(contest->type)->size, false))->name;
}

static const char *space_of(const struct clv_contest *contest)
{
    return contest->is_local ? "__local" : "__global";
}


static void write_copy(const char *to, const char *from, struct clv_text *text)
{
    clv_text_add(text,
                 "    for (uint i = get_local_id(0); i < span; i += team)\n"
                 "        %s[i] = %s[i];\n",
                 to, from);
}

static void write_head(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;
    const char *word = word_of(contest);

    clv_text_add(text,
                 "__global %s *cells, __global const %s *operands, __global %s *olds,\n"
                 "    volatile __global int *arrivals, uint steps, uint stay, uint lanes, "
                 "uint team, uint max_spins",
                 word, word, word);
    if (clv_takes_local_memory(contest, shape))
        clv_text_add(text, ",\n    __local %s *nearby", word);
    clv_text_add(text, "%s)\n{\n", fused ? ", uint selector" : "");
    if (shape->form & CLV_FORM_LOCAL_VARIABLE)
        clv_text_add(text, "    __local %s nearby[%d];\n", word, CLV_MOST_LOCAL_CELLS);
    clv_text_add(text,
                 "    uint id = get_global_id(0), items = get_global_size(0);\n"
                 "    uint span = steps / stay * lanes, crowd = team / lanes * stay;\n"
                 "    __global %s *home = cells + id / team * span;\n",
                 word);
    if (contest->is_local) {
        write_copy("nearby", "home", text);
        clv_text_add(text, "    barrier(CLK_LOCAL_MEM_FENCE);\n");
    }
    clv_text_add(text,
                 "    for (uint step = 0; step < steps; step++) {\n"
                 "    uint n = step * items + id;\n"
                 "    volatile %s %s *cell = %s + step / stay * lanes + id %% lanes;\n"
                 "    %s first = operands[2 * n], second = operands[2 * n + 1], result = 0;\n",
                 space_of(contest), word, contest->is_local ? "nearby" : "home", word);
    if (!contest->is_local)
        clv_write_spin_barrier(text);
}

static void write_body(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;
    const char *type = clv_type_name(contest->type), *space = space_of(contest);
    const char *pointee = contest->atomic_type ? contest->atomic_type : "value";

    (void)fused;
    clv_text_add(text, "        typedef %s value;\n", type);
    if (shape->form & CLV_FORM_TWIN) {
        clv_text_add(text,
                     "        %s x = first, y = second, old = *cell; " CLV_TWIN_MARK "\n"
                     "        *cell = %s; " CLV_TWIN_MARK "\n"
                     "        result = old;\n",
                     word_of(contest), contest->rules->operation(contest, shape)->formula);
        return;
    }
    clv_text_add(text,
                 "        volatile %s %s *p = (volatile %s %s *)cell;\n"
                 "        value x = as_%s(first), y = as_%s(second), old;\n",
                 space, pointee, space, pointee, type, type);
    if (shape->form & CLV_FORM_REPORTS)
        clv_text_add(text, "        bool succeeded;\n");
    contest->rules->write_statements(contest, shape, text);
    if (!(shape->form & CLV_FORM_DISCARDS))
        clv_text_add(text, "        result = as_%s(old);\n", word_of(contest));
    if (shape->form & CLV_FORM_REPORTS)
        clv_text_add(text, "        olds[steps * items + n] = succeeded;\n");
}

static void write_tail(const struct clv_case *subject, const struct clv_shape *shape,
                            struct clv_text *text)
{
    (void)shape;
    clv_text_add(text, "    olds[n] = result;\n    }\n");
    if (((const struct clv_contest *)subject)->is_local) {
        clv_text_add(text, "    barrier(CLK_LOCAL_MEM_FENCE);\n");
        write_copy("home", "nearby", text);
    }
}

static void write_preamble(const struct clv_case *subject, struct clv_text *text)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;

    contest->rules->write_preamble(contest, text);
}

static void write_call(const struct clv_case *subject, const struct clv_shape *shape,
                       struct clv_text *text)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;

    if (shape->form & CLV_FORM_TWIN)
        clv_text_add(text, "*p = %s", contest->rules->operation(contest, shape)->formula);
    else
        contest->rules->write_call(contest, shape, text);
}

static const struct clv_case_kind contest_kind = {
    .write_preamble = write_preamble,
    .write_head = write_head,
    .write_body = write_body,
    .write_tail = write_tail,
    .write_call = write_call,
    .make_reproducer = clv_contest_make_reproducer,
    .run = clv_contest_run,
};

void clv_contest_complete(struct clv_contest *contest)
{
    struct clv_case *subject = &contest->base;

    subject->kind = &contest_kind;
    clv_require_type(subject, contest->type);
    if (contest->is_local && !subject->settings->device->info.local_memory)
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device has no local memory");
}

struct clv_atomic_round clv_atomic_round(const struct clv_case *subject, const struct clv_round *round)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;
    const struct clv_layout_limits limits = { round->size, subject->settings->options.max_launch, round->group, contest->is_local };

    return (struct clv_atomic_round){ contest, *round, contest->rules->operation(contest, round->shape), clv_arrange(round->formation, limits) };
}

void clv_draw_script(const struct clv_atomic_round *launch, uint32_t cell, struct clv_script *script)
{
    const struct clv_contest *contest = launch->contest;
    const struct clv_operation *operation = launch->operation;
    enum clv_domain domain = operation->domain;
    const struct clv_licence licence = clv_licence_for(contest->base.settings, contest->type);
    bool is_edge = launch->plan.formation == CLV_ONE_ITEM;
    uint32_t edge = launch->round.number * CLV_ONE_ITEM_STEPS + cell, sharers = clv_sharers(&launch->plan);
    struct clv_turn turn = {
        .type = clv_type_info(contest->type),
        .key = clv_random(contest->base.key, clv_pack_round(&launch->round, cell)),
        .crowd = clv_crowd(&launch->plan),
    };

    turn.random = clv_mix(turn.key);
    turn.first = is_edge ? clv_domain_edge(domain, turn.type, edge) : operation->draw_first(&turn);
    script->first = script->last = turn.first =
        clv_domain_admit(domain, turn.type, &licence, turn.first);
    for (; turn.rank < turn.crowd; turn.rank++) {
        struct clv_operands *operands = &script->operands[turn.rank];

        turn.step = turn.rank / sharers;
        turn.random = clv_mix(turn.key + turn.rank + 1);
        if (is_edge)
            *operands =
                (struct clv_operands){ clv_domain_edge(domain, turn.type, edge / CLV_CONTEST_EDGES),
                                       turn.random };
        else
            *operands = operation->draw_operands(&turn);
        operands->x = clv_domain_admit(domain, turn.type, &licence, operands->x);
        operands->y = clv_domain_admit(domain, turn.type, &licence, operands->y);
        script->last = clv_domain_fold(domain, turn.type,
                                       operation->apply(turn.type, script->last, *operands));
    }
}

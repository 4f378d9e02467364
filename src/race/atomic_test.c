#include "race/atomic_test.h"

#include "base/random.h"
#include "engine/language.h"
#include "numeric/convert.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

double clv_number_of(const struct clv_type_info *type, uint64_t bits)
{
    const struct clv_convert widen = { clv_type_info(CLV_DOUBLE), type, false, CLV_RTE };
    uint64_t wide = clv_convert_one(&widen, bits);
    double number;

    memcpy(&number, &wide, sizeof number);
    return number;
}

uint64_t clv_bits_in(const struct clv_type_info *type, double number)
{
    const struct clv_convert narrow = { type, clv_type_info(CLV_DOUBLE), false, CLV_RTE };
    uint64_t wide;

    memcpy(&wide, &number, sizeof wide);
    return clv_convert_one(&narrow, wide);
}

/* The sum or difference of any two edges of CLV_NUMBERS is exact, even in half. */
static uint64_t domain_edge(enum clv_domain domain, const struct clv_type_info *type,
                            uint32_t index)
{
    static const double numbers[CLV_ATOMIC_TEST_EDGES] = { 1,    -1,       0.5,       0,
                                                           -0.0, -2.5,     100,       -0.25,
                                                           -100, INFINITY, -INFINITY, NAN };
    uint64_t all = clv_all_bits(type), top = clv_top_bit(type);
    uint64_t low_half = clv_low_bits(clv_bit_count(type) / 2);
    const uint64_t patterns[CLV_ATOMIC_TEST_EDGES] = {
        1,
        all,
        top,
        0,
        top - 1,
        top + 1,
        all / 3,
        all - all / 3,
        low_half,
        low_half + 1,
        all - low_half,
        low_half / 2 + 1,
    };

    index %= CLV_ATOMIC_TEST_EDGES;
    return domain == CLV_NUMBERS ? clv_bits_in(type, numbers[index]) : patterns[index];
}

/* Gives an ordinary value for one that the driver need not keep. */
static uint64_t domain_admit(enum clv_domain domain, const struct clv_type_info *type,
                             const struct clv_fp_mode *fp_mode, uint64_t bits)
{
    bool is_excused =
        clv_is_inf_or_nan(type, bits) && (fp_mode->finite_only || fp_mode->lacks_inf_nan);

    if (domain == CLV_TRUTHS) /* no other value is promised a meaning */
        return 0;
    if (domain == CLV_NUMBERS)
        return is_excused ? clv_bits_in(type, 3) : bits;
    bits &= clv_all_bits(type);
    if (is_excused || clv_is_nan(type, bits) ||
        (clv_is_subnormal(type, bits) && fp_mode->may_flush) ||
        (clv_is_float_zero(type, bits) && fp_mode->ignores_zero_sign))
        return bits ^ clv_least_normal(type);
    return bits;
}

uint64_t clv_domain_canonical(enum clv_domain domain, const struct clv_type_info *type,
                              uint64_t bits)
{
    bits &= clv_all_bits(type);
    if (domain == CLV_TRUTHS)
        return bits != 0;
    if (domain == CLV_NUMBERS && clv_is_nan(type, bits))
        return clv_quiet_nan(type);
    return domain == CLV_NUMBERS && clv_is_float_zero(type, bits) ? 0 : bits;
}

/* Without libm, and good for the normal numbers that a atomic test meets. */
static const char numbers_text[] =
    "static word canonical(word w)\n{\n"
    "    return (word)(w & ~SIGN) > INFINITE ? INFINITE | UNIT / 2 : w == SIGN ? 0 : w;\n}\n\n"
    "static inline double number(word w)\n{\n"
    "    word size = w & ~SIGN;\n"
    "    double n = size ? 1 + (double)(size % UNIT) / UNIT : 0;\n\n"
    "    for (word e = size / UNIT; e != BIAS; e += e < BIAS ? 1 : -1)\n"
    "        n *= e < BIAS ? 0.5 : 2;\n"
    "    if (size >= INFINITE)\n"
    "        n = strtod(size > INFINITE ? \"nan\" : \"inf\", NULL);\n"
    "    return w & SIGN ? -n : n;\n}\n\n"
    "static inline word bits(double n)\n{\n"
    "    word sign = n < 0 ? SIGN : 0, e = BIAS;\n\n"
    "    if (n == 0 || n - n != 0)\n"
    "        return n == 0 ? 0 : sign | INFINITE | (n != n);\n"
    "    for (n = sign ? -n : n; n < 1 || n >= 2; n *= n < 1 ? 2 : 0.5)\n"
    "        e += n < 1 ? -1 : 1;\n"
    "    return sign | e * UNIT | (word)((n - 1) * UNIT);\n}\n\n";

void clv_domain_write_functions(enum clv_domain domain, const struct clv_type_info *type,
                                struct clv_text *text)
{
    if (domain == CLV_NUMBERS)
        clv_text_add(text,
                     "static const word SIGN = 0x%" PRIx64 ", INFINITE = 0x%" PRIx64
                     ", UNIT = 0x%" PRIx64 ", BIAS = %d;\n\n%s",
                     clv_top_bit(type), clv_infinity(type), clv_least_normal(type), clv_bias(type),
                     numbers_text);
    else
        clv_text_add(text, "static word canonical(word w)\n{\n    return %s;\n}\n\n",
                     domain == CLV_TRUTHS ? "w != 0" : "w");
}

#define ATOMICS "OpenCL C: Atomic Functions"

const struct clv_rule_info clv_atomic_rules[] = {
    { "compare-exchange", "a compare-exchange's answer does not fit what it left in expected",
      .section = ATOMICS },
    { "lost-update", "an atomic operation's effect was lost", .section = ATOMICS },
    { "duplicate-ticket", "two atomic operations took the same value", .section = ATOMICS },
    { "impossible-value", "an atomic operation returned a value that fits no serial order",
      .section = ATOMICS },
    { "final-value", "the atomic operations left the wrong value", .section = ATOMICS },
    { "cross-group", "legacy atomics were not atomic across work-groups, as the CTS demands",
      .section = ATOMICS },
    { 0 },
};
/* The loop and the barriers are in the head and the tail, which depend only on the address space
 * and the type's size. So a whole batch shares a few kernels, whose cases are one call each. */

static const char *word_of(const struct clv_atomic_test *atomic_test)
{
    return clv_type_info(clv_integer_type(clv_type_info(atomic_test->type)->size, false))->name;
}

static const char *space_of(const struct clv_atomic_test *atomic_test)
{
    return atomic_test->is_local ? "__local" : "__global";
}

static void write_copy(const char *to, const char *from, struct clv_text *text)
{
    clv_text_add(text,
                 "    for (uint i = get_local_id(0); i < span; i += team)\n"
                 "        %s[i] = %s[i];\n",
                 to, from);
}

/* The uses run in one work-item, and barriers would only slow their build. */
static bool has_barriers(const struct clv_variant *variant)
{
    return !(variant->form & CLV_FORM_USES_RESULT);
}

static void write_local_barrier(const struct clv_variant *variant, struct clv_text *text)
{
    if (has_barriers(variant))
        clv_text_add(text, "    barrier(CLK_LOCAL_MEM_FENCE);\n");
}

static void write_head(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text)
{
    const struct clv_atomic_test *atomic_test = (const struct clv_atomic_test *)subject;
    const char *word = word_of(atomic_test);

    clv_text_add(text,
                 "__global %s *cells, __global const %s *operands, __global %s *olds,\n"
                 "    volatile __global int *arrivals, uint steps, uint stay, uint lanes, "
                 "uint team, uint max_spins",
                 word, word, word);
    if (clv_takes_local_memory(atomic_test, variant))
        clv_text_add(text, ",\n    __local %s *nearby", word);
    clv_text_add(text, "%s)\n{\n", fused ? ", uint selector" : "");
    /* A kernel of their own, since a driver may compile each kernel again for each group size. */
    if (variant->form & CLV_FORM_USES_RESULT)
        clv_text_put(text, "    volatile float one = 1.0f;\n");
    if (variant->form & CLV_FORM_LOCAL_VARIABLE)
        clv_text_add(text, "    __local %s nearby[%d];\n", word, CLV_MOST_LOCAL_CELLS);
    clv_text_add(text,
                 "    uint id = get_global_id(0), items = get_global_size(0);\n"
                 "    uint span = steps / stay * lanes, crowd = team / lanes * stay;\n"
                 "    __global %s *home = cells + id / team * span;\n",
                 word);
    if (atomic_test->is_local) {
        write_copy("nearby", "home", text);
        write_local_barrier(variant, text);
    }
    clv_text_add(text,
                 "    for (uint step = 0; step < steps; step++) {\n"
                 "    uint n = step * items + id;\n"
                 "    volatile %s %s *cell = %s + step / stay * lanes + id %% lanes;\n"
                 "    %s first = operands[2 * n], second = operands[2 * n + 1], result = 0;\n",
                 space_of(atomic_test), word, atomic_test->is_local ? "nearby" : "home", word);
    if (!atomic_test->is_local && has_barriers(variant))
        clv_write_spin_barrier(text);
}

typedef void write_text(const struct clv_atomic_test *atomic_test,
                        const struct clv_variant *variant, struct clv_text *text);

static void write_with_literal(write_text *write, const struct clv_atomic_test *atomic_test,
                               const struct clv_variant *variant, struct clv_text *text)
{
    struct clv_text plain = { 0 }, literal = { 0 };

    write(atomic_test, variant, &plain);
    if (variant->form & (CLV_FORM_LITERAL_X | CLV_FORM_LITERAL_Y))
        clv_write_integer_literal(&literal, clv_type_info(atomic_test->type), variant->literal);
    clv_write_replacing(text, clv_text_string(&plain),
                        (const char *[]){ variant->form & CLV_FORM_LITERAL_X ? literal.chars : NULL,
                                          variant->form & CLV_FORM_LITERAL_Y ? literal.chars : NULL,
                                          NULL, NULL });
    text->failed |= plain.failed || literal.failed;
    clv_text_free(&plain);
    clv_text_free(&literal);
}

static void write_body(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text)
{
    const struct clv_atomic_test *atomic_test = (const struct clv_atomic_test *)subject;
    const char *type = clv_type_name(atomic_test->type), *space = space_of(atomic_test);
    const char *pointee = atomic_test->atomic_type ? atomic_test->atomic_type : "value";

    (void)fused;
    clv_text_add(text, "        typedef %s value;\n", type);
    if (variant->form & CLV_FORM_CONTROL) {
        clv_text_add(text,
                     "        %s x = first, y = second, old = *cell; " CLV_CONTROL_MARK "\n"
                     "        *cell = %s; " CLV_CONTROL_MARK "\n"
                     "        result = old;\n",
                     word_of(atomic_test),
                     atomic_test->rules->operation(atomic_test, variant)->formula);
        return;
    }
    clv_text_add(text,
                 "        volatile %s %s *p = (volatile %s %s *)cell;\n"
                 "        value x = as_%s(first), y = as_%s(second), old;\n",
                 space, pointee, space, pointee, type, type);
    if (variant->form & CLV_FORM_REPORTS)
        clv_text_add(text, "        bool succeeded;\n");
    if (variant->form & CLV_FORM_USES_RESULT)
        clv_write_atomic_uses(atomic_test, variant, text);
    else
        write_with_literal(atomic_test->rules->write_statements, atomic_test, variant, text);
    if (!(variant->form & CLV_FORM_DISCARDS))
        clv_text_add(text, "        result = as_%s(old);\n", word_of(atomic_test));
    if (variant->form & CLV_FORM_REPORTS)
        clv_text_add(text, "        olds[steps * items + n] = succeeded;\n");
}

static void write_tail(const struct clv_case *subject, const struct clv_variant *variant,
                       struct clv_text *text)
{
    clv_text_add(text, "    olds[n] = result;\n    }\n");
    if (((const struct clv_atomic_test *)subject)->is_local) {
        write_local_barrier(variant, text);
        write_copy("home", "nearby", text);
    }
}

static void write_preamble(const struct clv_case *subject, struct clv_text *text)
{
    const struct clv_atomic_test *atomic_test = (const struct clv_atomic_test *)subject;

    atomic_test->rules->write_preamble(atomic_test, text);
}

static void write_call(const struct clv_case *subject, const struct clv_variant *variant,
                       struct clv_text *text)
{
    const struct clv_atomic_test *atomic_test = (const struct clv_atomic_test *)subject;

    if (variant->form & CLV_FORM_CONTROL)
        clv_text_add(text, "*p = %s", atomic_test->rules->operation(atomic_test, variant)->formula);
    else
        write_with_literal(atomic_test->rules->write_call, atomic_test, variant, text);
}

static const struct clv_case_kind atomic_test_kind = {
    .write_preamble = write_preamble,
    .write_head = write_head,
    .write_body = write_body,
    .write_tail = write_tail,
    .write_call = write_call,
    .make_reproducer = clv_atomic_test_make_reproducer,
    .run = clv_atomic_test_run,
};

void clv_atomic_test_complete(struct clv_atomic_test *atomic_test)
{
    struct clv_case *subject = &atomic_test->base;

    subject->kind = &atomic_test_kind;
    clv_require_type(subject, atomic_test->type);
    if (atomic_test->is_local && !subject->settings->device->info.local_memory)
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device has no local memory");
}

void clv_add_atomic_surroundings(struct clv_atomic_test *atomic_test)
{
    /* A compare-exchange with a fixed operand has one right final value only in one work-item. */
    static const struct {
        uint32_t operand_count, form;
        int value;
    } literals[] = {
        { 1, CLV_FORM_LITERAL_X, 1 },
        { 1, CLV_FORM_LITERAL_X, -1 },
        { 1, CLV_FORM_LITERAL_X, 0 },
        { 2, CLV_FORM_LITERAL_X | CLV_FORM_ALONE, 0 },
        { 2, CLV_FORM_LITERAL_Y | CLV_FORM_ALONE, 1 },
    };
    const struct clv_type_info *type = clv_type_info(atomic_test->type);
    struct clv_case *subject = &atomic_test->base;

    if (!subject->variant_count || subject->settings->options.level < CLV_QUICK)
        return;
    clv_add_scalar_variant(subject, "used",
                           subject->variants[0].form | CLV_FORM_USES_RESULT | CLV_FORM_ALONE |
                               CLV_FORM_BRIEF,
                           subject->variants[0].feature_probe);
    for (size_t i = 0; !clv_is_float(type) && i < CLV_COUNT_OF(literals); i++) {
        struct clv_variant variant = subject->variants[0];
        const struct clv_operation *operation =
            atomic_test->rules->operation(atomic_test, &variant);

        if (operation->domain != CLV_BITS || operation->operand_count != literals[i].operand_count)
            continue;
        variant.name = literals[i].form & CLV_FORM_LITERAL_X ? "literal-x" : "literal-y";
        variant.is_main = false;
        variant.form |= literals[i].form | CLV_FORM_BRIEF;
        variant.literal = (uint64_t)literals[i].value & clv_all_bits(type);
        clv_case_append_variant(subject, variant);
    }
}

struct clv_atomic_round clv_atomic_round(const struct clv_case *subject,
                                         const struct clv_round *round)
{
    const struct clv_atomic_test *atomic_test = (const struct clv_atomic_test *)subject;
    const struct clv_layout_limits limits = { round->size, subject->settings->options.max_launch,
                                              round->group, atomic_test->is_local };

    return (struct clv_atomic_round){ atomic_test, *round,
                                      atomic_test->rules->operation(atomic_test, round->variant),
                                      clv_arrange(round->formation, limits) };
}

void clv_draw_script(const struct clv_atomic_round *launch, uint32_t cell,
                     struct clv_script *script)
{
    const struct clv_atomic_test *atomic_test = launch->atomic_test;
    const struct clv_operation *operation = launch->operation;
    enum clv_domain domain = operation->domain;
    const struct clv_fp_mode fp_mode =
        clv_fp_mode_for(atomic_test->base.settings, atomic_test->type);
    bool is_edge = launch->plan.formation == CLV_ONE_ITEM;
    uint32_t edge = launch->round.number * CLV_ONE_ITEM_STEPS + cell,
             sharers = clv_sharers(&launch->plan);
    struct clv_turn turn = {
        .type = clv_type_info(atomic_test->type),
        .key = clv_random(atomic_test->base.key, clv_pack_round(&launch->round, cell)),
        .crowd = clv_crowd(&launch->plan),
    };

    turn.random = clv_mix(turn.key);
    turn.first = is_edge ? domain_edge(domain, turn.type, edge) : operation->draw_first(&turn);
    script->first = script->last = turn.first =
        domain_admit(domain, turn.type, &fp_mode, turn.first);
    for (; turn.rank < turn.crowd; turn.rank++) {
        struct clv_operands *operands = &script->operands[turn.rank];

        turn.step = turn.rank / sharers;
        turn.random = clv_mix(turn.key + turn.rank + 1);
        if (is_edge)
            *operands =
                (struct clv_operands){ domain_edge(domain, turn.type, edge / CLV_ATOMIC_TEST_EDGES),
                                       turn.random };
        else
            *operands = operation->draw_operands(&turn);
        if (launch->round.variant->form & CLV_FORM_LITERAL_X)
            operands->x = launch->round.variant->literal;
        if (launch->round.variant->form & CLV_FORM_LITERAL_Y)
            operands->y = launch->round.variant->literal;
        operands->x = domain_admit(domain, turn.type, &fp_mode, operands->x);
        operands->y = domain_admit(domain, turn.type, &fp_mode, operands->y);
        script->last = clv_domain_canonical(domain, turn.type,
                                            operation->apply(turn.type, script->last, *operands));
    }
}

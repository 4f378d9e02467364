/* The generator, the interpreter and the reducer, and the family on PoCL. */
#include "support/harness.h"

#include "families/random/generator/draft.h"
#include "families/random/random.h"
#include "families/random/reducer/reducer.h"

static const struct clv_kernel_limits all = { UINT64_MAX, 120, 300, 64, 128, 32768, false };
static struct clv_tree tree;
static struct clv_interpretation run;

static struct clv_text print(const struct clv_tree *kernel)
{
    struct clv_text text = { 0 };

    clv_print_kernel(kernel, "k", &text);
    return text;
}

static uint32_t count_lines(const struct clv_tree *kernel)
{
    struct clv_text text = print(kernel);
    uint32_t lines = 0;

    for (const char *c = text.chars; *c; c++)
        lines += *c == '\n';
    clv_text_free(&text);
    return lines;
}

TABLE_TEST(most_of_a_kernel_is_tested_and_it_is_of_a_size_to_read, CLV_MODE_COUNT)
{
    enum { KERNELS = 30 };
    struct clv_shares shares = { 0 };
    uint32_t readable = 0;

    for (uint64_t key = 0; key < KERNELS; key++) {
        ASSERT_OK(clv_generate(&tree, &run, row + 1, key, &all));
        readable += count_lines(&tree) >= 20 && count_lines(&tree) <= 150;
        if (run.steps < 30000)
            ASSERT_OK(clv_measure_shares(&tree, &shares));
    }
    ck_assert_uint_ge(readable, KERNELS * 9 / 10);
    ck_assert_uint_gt(100 * shares.that_run, 70 * shares.statements);
    ck_assert_uint_gt(100 * shares.that_reach_output, 65 * shares.stores);
    ck_assert_uint_lt(shares.that_reach_output, shares.stores);
    clv_interpretation_free(&run);
}

TEST(every_feature_comes_up)
{
    /* A buffer for exchange is no construct of its own, and nor is a pattern, an idiom or dead
     * code. */
    uint64_t seen = CLV_HAS(EXCHANGE) | CLV_HAS(PATTERNS) | CLV_HAS(IDIOMS) | CLV_HAS(DEAD_CODE);

    for (uint64_t key = 0; key < 300; key++) {
        ASSERT_OK(clv_generate(&tree, &run, 1 + key % CLV_MODE_COUNT, key, &all));
        seen |= run.usage.features;
    }
    ck_assert_uint_eq(seen, clv_low_bits(CLV_FEATURE_COUNT));
    clv_interpretation_free(&run);
}

static const struct {
    const char *names, *text;
} left_out[] = {
    { "switch", "switch" },     { "for", "for (" },           { "IF", "if (" },
    { "barriers", "barrier(" }, { "structs", "struct" },      { "helpers", "helper" },
    { "double", "double" },     { "long; double", "long" },   { "division", " / " },
    { "atomics", "atomic_" },   { "qualifiers", "volatile" }, { "local", "local " },
};

TABLE_TEST(a_feature_that_is_left_out_is_not_written, CLV_COUNT_OF(left_out))
{
    struct clv_kernel_limits limits = all;
    uint64_t features;

    ASSERT_OK(clv_read_features(left_out[row].names, &features));
    limits.features &= ~features;
    for (uint64_t key = 0; key < 30; key++) {
        struct clv_text text;

        ASSERT_OK(clv_generate(&tree, &run, CLV_RANDOM_MIXED, key, &limits));
        text = print(&tree);
        ASSERT_QUIETLY(!strstr(text.chars, left_out[row].text), "%s", text.chars);
        clv_text_free(&text);
    }
    clv_interpretation_free(&run);
}

/* A baseline names kernels by number. If this changes, say so in the changelog. */
TEST(a_key_gives_the_same_kernel_in_every_build)
{
    uint64_t hash = 0;

    for (uint64_t key = 0; key < 60; key++) {
        struct clv_text text;

        ASSERT_OK(clv_generate(&tree, &run, 1 + key % CLV_MODE_COUNT, key, &all));
        text = print(&tree);
        hash = clv_hash_text(hash + clv_hash_outputs(&tree, &run), text.chars);
        clv_text_free(&text);
    }
    ck_assert_uint_eq(hash, UINT64_C(579956829860969295));
    clv_interpretation_free(&run);
}

/* Two groups of four, with `local uint tile[4]` and `global uint *out`. */
struct sample {
    struct clv_draft draft;
    clv_ref lid, gid, tile, out;
};

static void begin_sample(struct sample *sample)
{
    struct clv_draft *draft = &sample->draft;

    tree = (struct clv_tree){ .group = { 4, 1, 1 }, .groups = { 2, 1, 1 }, .dimensions = 1 };
    *draft = (struct clv_draft){ .tree = &tree, .limits = &all };
    draft->uint_type = clv_number_type(&tree, CLV_UINT, 1);
    draft->int_type = clv_number_type(&tree, CLV_INT, 1);
    draft->here.block = tree.kernel = clv_make(draft, CLV_BLOCK, 0, 0, 0, 0);
    sample->lid = clv_add_node(&tree, CLV_WORK_ITEM, draft->uint_type, CLV_LOCAL_ID, 0);
    sample->gid = clv_add_node(&tree, CLV_WORK_ITEM, draft->uint_type, CLV_GLOBAL_ID, 0);
    sample->out = clv_make_buffer(
        draft, "out", clv_array_type(draft, draft->uint_type, 1, CLV_PER_ITEM), CLV_IN_GLOBAL, 0);
    sample->tile = clv_make_variable(draft, "tile",
                                     clv_array_type(draft, draft->uint_type, 1, CLV_PER_GROUP_ITEM),
                                     CLV_IN_LOCAL, 0);
    clv_add_child(&tree, tree.kernel, clv_make_declaration(draft, sample->tile, 0));
}

/* Formulas of the local id a and the global id b, for
 *     if (writes) tile[a] = b;  if (waits) barrier(fence);  out[to] = tile[from] + (int value); */
static const struct {
    const char *fault, *writes, *waits, *from, *to, *value;
    uint32_t fence;
} samples[] = {
    { NULL, "1", "1", "- 3 a", "b", "0", CLV_IN_LOCAL },
    { NULL, "1", "0", "a", "b", "0", CLV_IN_LOCAL },
    { "a data race", "1", "0", "- 3 a", "b", "0", CLV_IN_LOCAL },
    { "a data race", "1", "1", "- 3 a", "b", "0", CLV_IN_GLOBAL },
    { "a data race", "1", "1", "a", "a", "0", CLV_IN_LOCAL },
    { "only some work-items reach", "1", "< a 3", "a", "b", "0", CLV_IN_LOCAL },
    { "uninitialised", "< b 7", "1", "a", "b", "0", CLV_IN_LOCAL },
    { "out of bounds", "1", "1", "+ a 1", "b", "0", CLV_IN_LOCAL },
    { "overflow", "1", "1", "a", "b", "+ 2147483645 a", CLV_IN_LOCAL },
    { "overflow", "1", "1", "a", "b", "/ 8 a", CLV_IN_LOCAL },
};

static void add_guarded(struct sample *sample, const char *condition, clv_ref statement)
{
    struct clv_draft *draft = &sample->draft;

    clv_add_statement(draft, CLV_IF, 0, CLV_FORMULA(draft, condition, sample->lid, sample->gid),
                      clv_make(draft, CLV_BLOCK, 0, 0, statement, 0));
}

TABLE_TEST(the_interpreter_finds_what_has_no_one_answer, CLV_COUNT_OF(samples))
{
    static struct sample sample;
    struct clv_draft *draft = &sample.draft;
    clv_ref value, read;
    uint64_t bits;

    begin_sample(&sample);
    add_guarded(&sample, samples[row].writes,
                clv_make(draft, CLV_ASSIGNMENT, 0, 0,
                         clv_make_element(draft, sample.tile, sample.lid),
                         clv_copy_node(&tree, sample.gid)));
    add_guarded(&sample, samples[row].waits,
                clv_make(draft, CLV_BARRIER, 0, 1U << samples[row].fence, 0, 0));
    value = CLV_FORMULA(draft, samples[row].value,
                        clv_make_cast(draft, clv_copy_node(&tree, sample.lid), draft->int_type));
    read = clv_make_element(draft, sample.tile, CLV_FORMULA(draft, samples[row].from, sample.lid));
    clv_add_assignment(
        draft,
        clv_make_element(draft, sample.out,
                         CLV_FORMULA(draft, samples[row].to, sample.lid, sample.gid)),
        0, CLV_FORMULA(draft, "+ a b", read, clv_make_cast(draft, value, draft->uint_type)));
    ASSERT_OK(clv_interpret(&tree, &run));
    if (samples[row].fault) {
        ASSERT_CONTAINS(run.fault ? run.fault : "", samples[row].fault);
    } else {
        ck_assert_ptr_null(run.fault);
        clv_last_element(&tree, &run, tree.nodes[sample.out].value, 4, &bits);
        ck_assert_uint_eq(bits, row ? 4 : 7);
    }
    clv_interpretation_free(&run);
}

static enum clv_answer has_both_words(void *words, const struct clv_tree *kernel,
                                      const struct clv_interpretation *own)
{
    struct clv_text text = print(kernel);
    bool has_both = strstr(text.chars, ((const char **)words)[0]) &&
                    strstr(text.chars, ((const char **)words)[1]);

    ASSERT_QUIETLY(!own->fault, "%s", own->fault);
    clv_text_free(&text);
    return has_both ? CLV_SYMPTOM_REMAINS : CLV_SYMPTOM_IS_GONE;
}

static const char *symptoms[][2] = { { "barrier(", "for (" },
                                     { "struct", "helper" },
                                     { "mad_sat(", "out" },
                                     { "continue", "while" },
                                     { "atomic_", "*p" } };

TABLE_TEST(a_reduction_keeps_the_symptom_and_little_else, CLV_COUNT_OF(symptoms))
{
    for (uint64_t key = 0, reduced = 0; reduced < 3; key++) {
        ASSERT_OK(clv_generate(&tree, &run, CLV_RANDOM_MIXED, key, &all));
        if (has_both_words(symptoms[row], &tree, &run) != CLV_SYMPTOM_REMAINS)
            continue;
        ASSERT_OK(clv_reduce(&tree, has_both_words, symptoms[row]));
        ASSERT_OK(clv_interpret(&tree, &run));
        ck_assert_int_eq(has_both_words(symptoms[row], &tree, &run), CLV_SYMPTOM_REMAINS);
        ck_assert_uint_le(count_lines(&tree), 20);
        ck_assert_uint_eq(clv_group_count(&tree), 1);
        reduced++;
    }
    clv_interpretation_free(&run);
}

/* Steps that move statements could make a helper call itself, as a few of these kernels show. */
TEST(a_reduction_that_must_keep_a_call_stays_legal)
{
    static const char *words[] = { "= helper", "if (" };

    for (uint64_t key = 0, reduced = 0; reduced < 150; key++) {
        ASSERT_OK(clv_generate(&tree, &run, CLV_RANDOM_CONTROL, key, &all));
        if (run.steps > 5000 || has_both_words(words, &tree, &run) != CLV_SYMPTOM_REMAINS)
            continue;
        ASSERT_OK(clv_reduce(&tree, has_both_words, words));
        ASSERT_OK(clv_interpret(&tree, &run));
        ck_assert_int_eq(has_both_words(words, &tree, &run), CLV_SYMPTOM_REMAINS);
        reduced++;
    }
    clv_interpretation_free(&run);
}

TEST(a_miscompiled_kernel_fails_and_has_a_reproducer)
{
    const struct rewrite rewrites[] = { { "sum * 31", "sum * 33", NULL }, { NULL, NULL, NULL } };
    clv_random_kernel kernel = { sizeof kernel, CLV_RANDOM_CONTROL, 2 };
    clv_context *context = open_context(rewrites);
    clv_result *result;

    ASSERT_OK(clv_test_random(context, &kernel, NULL, &result));
    ck_assert_str_eq(clv_result_name(result), "random.control_2");
    assert_breaks_only(result, "miscompiled");
    ck_assert_int_eq(run_reproducer(clv_result_reproducer(result, 0)), 1);
    clv_result_destroy(result);
    kernel.mode = 7;
    ASSERT_FAILS(clv_test_random(context, &kernel, NULL, &result), CLV_EINVAL, "clv_random_mode");
    kernel = (clv_random_kernel){ sizeof kernel, CLV_RANDOM_MIXED, 1 << 28 };
    ASSERT_FAILS(clv_test_random(context, &kernel, NULL, &result), CLV_EINVAL, "number");
    close_context(context);
}

TEST(the_level_leaves_out_only_listed_kernels)
{
    const clv_options options = at_level(CLV_SMOKE);
    clv_context *context = open_context(NULL);
    clv_result *result = run_one(context, "random.expression_4", &options);

    ck_assert_int_eq(clv_result_skip_cause(result), CLV_SKIPPED_BY_OPTIONS);
    clv_result_destroy(result);
    result = run_one(context, "random.control_64", &options);
    assert_verdict(result, CLV_PASS);
    clv_result_destroy(result);
    close_context(context);
}

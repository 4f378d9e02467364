#include "sweep/inputs.h"

#include "families/conversion/conversion.h"
#include "support/fixture.h"

#include <string.h>

struct sample {
    struct fixture described;
    struct clv_inputs inputs;
};

static void draw(struct sample *sample, clv_type src, clv_options options, bool embedded)
{
    clv_conversion conversion = { .dest = CLV_INT, .src = src };
    struct clv_device device = fake_device(IEEE);
    struct clv_case_id id;

    device.info.embedded = embedded;
    ASSERT_OK(clv_find_conversion(&conversion, &id));
    set_up_case(&sample->described, id, device, options);
    ASSERT_OK(clv_inputs_init(&sample->inputs, sample->described.sweep, clv_fastest_loops()));
}

static void discard(struct sample *sample)
{
    clv_inputs_free(&sample->inputs);
    tear_down(&sample->described);
}

static const struct {
    clv_type src;
    clv_level level;
    uint64_t past_edges;
    bool embedded;
    bool exhaustive;
} levels[] = {
    { CLV_FLOAT, CLV_QUICK, 1 << 16, false, false },
    { CLV_FLOAT, CLV_STANDARD, 1 << 25, false, false },
    { CLV_FLOAT, CLV_STANDARD, 1 << 21, true, false },
    { CLV_FLOAT, CLV_EXHAUSTIVE, (1 << 25) + (1ULL << 32), false, true },
    { CLV_FLOAT, CLV_EXHAUSTIVE, (1 << 21) + (1ULL << 32), true, true },
    { CLV_DOUBLE, CLV_EXHAUSTIVE, (1 << 25) + (1ULL << 32), false, false },
    { CLV_SHORT, CLV_QUICK, 65568 + (1 << 16), false, true },
    { CLV_SHORT, CLV_STANDARD, 65568 + (1 << 20), false, true },
};

TABLE_TEST(each_level_has_its_count, CLV_COUNT_OF(levels))
{
    struct sample sample;

    draw(&sample, levels[row].src, (clv_options){ .level = levels[row].level },
         levels[row].embedded);
    ck_assert_uint_eq(sample.inputs.count - sample.inputs.edge_end, levels[row].past_edges);
    ck_assert_int_eq(sample.inputs.exhaustive, levels[row].exhaustive);
    discard(&sample);
}

TEST(a_cap_is_hard_and_ends_exhaustiveness)
{
    struct sample sample;

    draw(&sample, CLV_FLOAT, (clv_options){ .level = CLV_EXHAUSTIVE, .samples = 1ULL << 32 },
         false);
    ck_assert_uint_eq(sample.inputs.count, 1ULL << 32);
    ck_assert(!sample.inputs.exhaustive);
    discard(&sample);
}

TEST(the_full_sweep_runs_in_order_from_first_to_last)
{
    struct sample sample;
    struct clv_span sweep;

    draw(&sample, CLV_FLOAT, (clv_options){ .level = CLV_EXHAUSTIVE }, false);
    sweep = sample.inputs.chosen[1];
    for (uint64_t i = 0; i <= UINT32_MAX; i += 65537)
        ASSERT_QUIETLY(clv_input_at(&sample.inputs, 0, sweep.first + i) == i, "out of order");
    ck_assert_uint_eq(clv_input_at(&sample.inputs, 0, sweep.end - 1), UINT32_MAX);
    discard(&sample);
}

TEST(an_input_depends_on_the_seed_but_not_on_the_level)
{
    struct sample smoke, full, reseeded;
    size_t changed = 0;

    draw(&smoke, CLV_DOUBLE, (clv_options){ .level = CLV_SMOKE }, true);
    draw(&full, CLV_DOUBLE, (clv_options){ .level = CLV_EXHAUSTIVE }, false);
    draw(&reseeded, CLV_DOUBLE, (clv_options){ .level = CLV_EXHAUSTIVE, .seed = 1 }, false);
    ck_assert_uint_eq(smoke.inputs.count, 288);
    for (uint64_t i = 0; i < 1000; i++) {
        uint64_t index = i * i * i;

        ck_assert_uint_eq(clv_input_at(&smoke.inputs, 0, index),
                          clv_input_at(&full.inputs, 0, index));
        changed += clv_input_at(&reseeded.inputs, 0, index) != clv_input_at(&full.inputs, 0, index);
    }
    ck_assert_uint_gt(changed, 950);
    discard(&smoke);
    discard(&full);
    discard(&reseeded);
}

TEST(each_edge_visits_every_lane_among_strangers_and_fills_a_vector)
{
    static uint32_t values[1 << 16];
    struct sample sample;
    const struct clv_inputs *inputs = &sample.inputs;

    draw(&sample, CLV_FLOAT, (clv_options){ .level = CLV_QUICK }, false);
    ck_assert_uint_le(inputs->edge_end, CLV_COUNT_OF(values));
    clv_inputs_generate(inputs, 0, 0, inputs->edge_end, values);
    for (size_t edge = 0; edge < inputs->edge_count; edge++) {
        uint32_t of_16 = 0, of_3 = 0, fills = 0;

        for (size_t i = 0; i < inputs->edge_end; i++) {
            if (values[i] != inputs->edges.bits[edge])
                continue;
            of_16 |= (uint32_t)(values[i ^ 1] != values[i]) << i % 16;
            of_3 |= (uint32_t)(values[i ^ 1] != values[i]) << i % 3;
            fills += i % 16 == 0 && !memcmp(&values[i], &values[i + 1], 15 * sizeof *values);
        }
        ASSERT_QUIETLY(of_16 == 0xffff && of_3 == 7 && fills, "edge %zu: lanes %x and %x", edge,
                       of_16, of_3);
    }
    discard(&sample);
}

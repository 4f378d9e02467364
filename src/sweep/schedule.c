#include "sweep/schedule.h"

#include "base/random.h"
#include "sweep/checker.h"

#define MIB(count) ((uint64_t)(count) << 20)

enum {
    /* The host's arrays for one block are as big as the limit on the library's memory allows, so
     * that a GPU needs few launches. */

    DISCRETE_BLOCK_MIB = 44,
    HOST_MIB = 180,
    LONGEST_BLOCK = 1 << 23,
    SHARED_GROUP = 512,
    DISCRETE_GROUP = 256,
    EXTRA_SAMPLES = 64 * CLV_LANE_PERIOD,
    /* Enough to show a fault of the helper kernels. A whole block would take longer to read back
     * than the rest of a standard case takes to run. */
    AUDITED_LANES = 4 * CLV_FULL_GRANULE,
    /* Below this, building the helper kernels costs more than reading everything back. */
    FEWEST_DIGESTED = 1 << 22,
    /* Sets of buffers: one for each mode of transfer, or just two in turn. */
    ROOMY_BUFFER_SETS = 8,
    TIGHT_BUFFER_SETS = 3
};

uint32_t clv_widest_output(const struct clv_sweep *sweep, size_t output)
{
    return (uint32_t)clv_max(clv_type_info(sweep->outputs[output].scalar)->size,
                             clv_type_info(sweep->outputs[output].lane)->size);
}

/* Bytes a lane. */
struct footprint {
    uint64_t in;
    uint64_t out;
    uint64_t widest;
    uint64_t host; /* in a block's arrays */
};

static struct footprint footprint_of(const struct clv_sweep *sweep)
{
    struct footprint bytes = { .widest = 1 };

    for (size_t k = 0; k < sweep->operand_count; k++) {
        bytes.in += clv_operand_type(sweep, k)->size;
        bytes.widest = clv_max(bytes.widest, clv_operand_type(sweep, k)->size);
    }
    for (size_t k = 0; k < sweep->output_count; k++) {
        bytes.out += clv_widest_output(sweep, k);
        bytes.widest = clv_max(bytes.widest, clv_widest_output(sweep, k));
    }
    bytes.host = bytes.in + 3 * bytes.out + clv_checker_of(sweep)->bytes_a_lane;
    return bytes;
}

static bool can_digest(const struct clv_inputs *inputs)
{
    const struct clv_sweep *sweep = inputs->sweep;
    const struct clv_device *device = sweep->base.settings->device;

    for (size_t i = 0; i < sweep->base.variant_count; i++)
        if (sweep->base.variants[i].is_main &&
            (sweep->base.variants[i].form & (CLV_FORM_OPERAND_POINTER - 1)))
            return false;
    return device->info.has_long && device->little_endian && !inputs->given &&
           !sweep->rules->sample && sweep->by_width < CLV_LANES_INTERACT;
}

static clv_verify choose_path(const struct clv_inputs *inputs)
{
    const struct clv_settings *settings = inputs->sweep->base.settings;
    const clv_options *options = &settings->options;
    clv_verify path = (clv_verify)options->verify;

    if (path == CLV_VERIFY_AUTO) {
        if (options->transfer || options->fill == CLV_FILL_DEVICE)
            path = CLV_VERIFY_READBACK;
        else if (settings->device->info.shares_memory)
            path = CLV_VERIFY_IN_PLACE;
        else
            path = inputs->count < FEWEST_DIGESTED || options->fill ? CLV_VERIFY_READBACK
                                                                    : CLV_VERIFY_DIGEST;
    }
    return path == CLV_VERIFY_DIGEST && !can_digest(inputs) ? CLV_VERIFY_READBACK : path;
}

static uint64_t lanes_in(struct clv_span span)
{
    return span.end > span.first ? span.end - clv_round_down(span.first, CLV_LANE_PERIOD) : 0;
}

/* Counts the digest path's buffers on every path, so that all paths cut the same blocks. */
static uint64_t device_bytes(struct footprint bytes, uint64_t buffer_sets)
{
    return buffer_sets * (bytes.in + bytes.out) + bytes.in + CLV_MOST_SLOTS * bytes.out;
}

static uint64_t longest_block(const struct clv_sweep *sweep, struct footprint bytes)
{
    const struct clv_settings *settings = sweep->base.settings;
    const clv_device_info *device = &settings->device->info;
    uint64_t host_bytes =
        MIB(!device->shares_memory ? DISCRETE_BLOCK_MIB : clv_checker_of(sweep)->shared_block_mib);
    uint64_t length = clv_min(host_bytes / bytes.host, LONGEST_BLOCK);

    length = clv_min(length, settings->options.max_launch);
    length = clv_min(length, settings->options.max_memory / device_bytes(bytes, TIGHT_BUFFER_SETS));
    /* Half, to leave room for padding and guards. */
    length = clv_min(length, device->max_allocation / bytes.widest / 2);
    return clv_max(length, CLV_LANE_PERIOD);
}

static void cut_blocks(struct clv_schedule *schedule, const struct clv_inputs *inputs,
                       uint64_t longest)
{
    uint64_t lanes = clv_max(lanes_in(inputs->chosen[0]), lanes_in(inputs->chosen[1]));
    /* Small runs get small granules, so that the lanes past the end stay few. */
    uint64_t periods = clv_min(clv_min(longest, CLV_FULL_GRANULE), lanes / 4) / CLV_LANE_PERIOD;

    schedule->granule = (size_t)(CLV_LANE_PERIOD * clv_floor_power_of_two(periods));
    schedule->block_length = (size_t)clv_min(clv_round_down(longest, schedule->granule),
                                             clv_round_up(lanes, schedule->granule));
    for (size_t i = 0; i < CLV_COUNT_OF(inputs->chosen); i++) {
        schedule->blocks_in[i] = clv_divide_up(lanes_in(inputs->chosen[i]), schedule->block_length);
        schedule->block_count += schedule->blocks_in[i];
    }
}

static size_t blocks_per_digest(const struct clv_schedule *schedule, const struct clv_sweep *sweep,
                                struct footprint bytes)
{
    const struct clv_settings *settings = sweep->base.settings;
    uint64_t longest = clv_min(settings->options.max_launch,
                               settings->device->info.max_allocation / bytes.widest / 2);

    return (size_t)clv_max(
        1, clv_min(clv_checker_of(sweep)->blocks_per_digest, longest / schedule->block_length));
}

void clv_schedule_init(struct clv_schedule *schedule, const struct clv_inputs *inputs)
{
    const struct clv_case *subject = &inputs->sweep->base;
    const struct clv_settings *settings = subject->settings;
    const clv_options *options = &settings->options;
    struct footprint bytes = footprint_of(inputs->sweep);
    uint64_t roomy_bytes, thread_states;

    *schedule = (struct clv_schedule){ .path = choose_path(inputs),
                                       .extra_end = inputs->edge_end + EXTRA_SAMPLES };
    cut_blocks(schedule, inputs, longest_block(inputs->sweep, bytes));
    schedule->group_size =
        (size_t)clv_min(settings->device->info.shares_memory ? SHARED_GROUP : DISCRETE_GROUP,
                        schedule->granule / CLV_LANE_PERIOD);

    /* Buffers stay from case to case, and each may have grown to a whole block's bytes. */
    roomy_bytes = MIB(DISCRETE_BLOCK_MIB) *
                  (ROOMY_BUFFER_SETS + CLV_MOST_BLOCKS_PER_DIGEST * CLV_MOST_SLOTS / 2);
    schedule->must_economise = options->max_memory / options->driver_threads < roomy_bytes;
    thread_states = clv_min(options->driver_threads, schedule->block_count);
    thread_states = clv_min(thread_states, MIB(HOST_MIB) / (schedule->block_length * bytes.host));
    thread_states = clv_min(thread_states,
                            options->max_memory /
                                (schedule->block_length * device_bytes(bytes, TIGHT_BUFFER_SETS)));
    schedule->thread_states =
        clv_flag(settings, CLV_TIME_KERNELS) ? 1 : (uint32_t)clv_max(thread_states, 1);
    schedule->blocks_per_digest =
        schedule->must_economise ? 1 : blocks_per_digest(schedule, inputs->sweep, bytes);

    for (size_t i = 0; i < CLV_AUDITS; i++)
        schedule->audits[i] = schedule->block_count > 2 * (i + 1)
                                  ? clv_random(~subject->key, i) % schedule->block_count
                                  : 0;
}

struct clv_extent clv_block_extent(const struct clv_schedule *schedule,
                                   const struct clv_inputs *inputs, uint64_t number)
{
    bool in_second = number >= schedule->blocks_in[0];
    struct clv_span span = inputs->chosen[in_second];
    struct clv_extent extent;

    extent.first = clv_round_down(span.first, CLV_LANE_PERIOD) +
                   (number - (in_second ? schedule->blocks_in[0] : 0)) * schedule->block_length;
    extent.judged.first = clv_max(extent.first, span.first);
    extent.judged.end = clv_min(extent.first + schedule->block_length, span.end);
    extent.count = (size_t)clv_round_up(extent.judged.end - extent.first, schedule->granule);
    return extent;
}

uint64_t clv_end_of_read_back(const struct clv_schedule *schedule, const struct clv_inputs *inputs,
                              uint64_t number)
{
    uint64_t first = clv_block_extent(schedule, inputs, number).first;
    uint64_t end = clv_max(first, clv_max(schedule->extra_end, inputs->crafted_end));

    for (size_t i = 0; i < CLV_AUDITS; i++)
        if (number == schedule->audits[i])
            end = clv_max(end, first + AUDITED_LANES);
    return end;
}

static bool may_digest(const struct clv_schedule *schedule, const struct clv_inputs *inputs,
                       uint64_t number)
{
    struct clv_extent extent = clv_block_extent(schedule, inputs, number);

    return schedule->path == CLV_VERIFY_DIGEST && extent.count % CLV_FULL_GRANULE == 0 &&
           clv_end_of_read_back(schedule, inputs, number) == extent.first;
}

size_t clv_digestible_blocks(const struct clv_schedule *schedule, const struct clv_inputs *inputs,
                             uint64_t number)
{
    uint64_t span_end =
        number < schedule->blocks_in[0] ? schedule->blocks_in[0] : schedule->block_count;
    size_t count = 0;

    while (count < schedule->blocks_per_digest && number + count < span_end &&
           may_digest(schedule, inputs, number + count))
        count++;
    return count;
}

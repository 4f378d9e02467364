#include "engine/sweep/pieces.h"

#include "engine/pace.h"
#include "engine/sweep/bounded_digest.h"
#include "engine/sweep/digest.h"
#include "engine/sweep/in_place.h"
#include "engine/sweep/kernel.h"
#include "engine/sweep/readback.h"
#include "engine/sweep/sides.h"

enum {
    LEAST_PIECE = CLV_SMALL_GROUP * CLV_LANE_PERIOD,
    FIRST_LANES = 8 * LEAST_PIECE,
    /* Tiny and huge operands are often far cheaper than the rest, and lie in long runs. */
    UNEVENNESS = 2
};

/* A CPU has no watchdog, and its driver may compile a kernel again for each size of launch or of
 * group. So its pieces are whole granules, and once it has been seen to be fast, whole blocks. */
static bool is_cpu(const struct clv_engine *engine)
{
    return engine->settings.device->info.type & CLV_DEVICE_CPU;
}

uint64_t clv_first_pace(const struct clv_engine *engine)
{
    return is_cpu(engine) && atomic_load(&engine->context->is_fast)
               ? UINT64_MAX
               : clv_first_work(engine->settings.device, FIRST_LANES);
}

static size_t piece_length(const struct clv_pass *pass, size_t done, size_t left)
{
    size_t granule = pass->schedule.granule;
    uint64_t pace = clv_max(atomic_load(&pass->pace), is_cpu(pass->engine) ? granule : LEAST_PIECE);

    if (pace >= granule && done % granule == 0)
        return (size_t)clv_min(clv_round_down(pace, granule), left);
    return (size_t)clv_min(clv_round_down(pace, LEAST_PIECE), granule - done % granule);
}

static clv_status verify(struct clv_block *block, bool by_digest)
{
    if (by_digest && block->pass->main_count)
        return clv_is_bounded(block->sweep) ? clv_gauge_by_digest(block)
                                            : clv_verify_by_digest(block);
    if (block->pass->schedule.path == CLV_VERIFY_IN_PLACE)
        CLV_TRY(clv_verify_in_place(block));
    else
        CLV_TRY(clv_verify_by_readback(block));
    return clv_verify_sides(block);
}

static void set_pace(const struct clv_block *block, size_t lanes)
{
    struct clv_pass *pass = block->pass;
    uint64_t pace = clv_work_in_time(lanes, block->station->longest_launch) / UNEVENNESS;

    atomic_store(&pass->pace, pace);
    if (pace >= pass->schedule.block_length && pace >= CLV_SHARE)
        atomic_store(&pass->engine->context->is_fast, true);
}

/* Timing a launch means waiting for it, so that is done only where the pace is in doubt: for a part
 * of a block, and after a piece that took long all in all. */
clv_status clv_verify_in_pieces(struct clv_block *block, struct clv_extent whole, bool by_digest)
{
    struct clv_station *station = block->station;
    clv_status status = CLV_OK;

    for (size_t done = 0, lanes; status == CLV_OK && whole.first + done < whole.judged.end;
         done += lanes) {
        struct clv_extent piece = { .first = whole.first + done };
        double start = clv_seconds();

        lanes = piece.count = piece_length(block->pass, done, whole.count - done);
        piece.judged.first = clv_max(piece.first, whole.judged.first);
        piece.judged.end = clv_min(piece.first + lanes, whole.judged.end);
        station->times_launches = lanes < whole.count || block->was_slow;
        station->longest_launch = 0;
        clv_block_move(block, piece);
        status = verify(block, by_digest && lanes % CLV_FULL_GRANULE == 0);
        if (station->times_launches)
            set_pace(block, lanes);
        block->was_slow = clv_seconds() - start > CLV_LAUNCH_SECONDS;
    }
    station->times_launches = false;
    return status;
}

#include "engine/digests.h"

#include "base/random.h"
#include "os/libraries.h"

#include <string.h>

static uint64_t hash_inputs(const struct clv_case *subject)
{
    struct clv_flags flags = { .options = subject->settings->options };
    const struct clv_loaded_library own = clv_own_library();
    uint64_t hash = clv_hash_text(subject->key, clv_version());

    flags.options.time_ms = flags.options.waiver_count = 0;
    for (size_t i = 0; i < own.build_id_size; i++)
        hash = clv_random(hash, own.build_id[i]);
    hash = clv_random(clv_random(hash, flags.options.max_launch), flags.options.max_work_group);
    return clv_random(hash, clv_hash_options(&flags));
}

clv_status clv_open_digests(struct clv_engine *engine, const struct clv_case *subject)
{
    struct clv_text *digests = clv_kept_digests(engine);
    struct clv_digests_heading heading = { 0 };

    if (!digests)
        return CLV_OK;
    heading.inputs = hash_inputs(subject);
    if (digests->length < sizeof heading ||
        memcmp(digests->chars, &heading.inputs, sizeof heading.inputs) != 0) {
        clv_text_clear(digests);
        clv_text_add_bytes(digests, &heading, sizeof heading);
    }
    return clv_text_status(digests);
}

void clv_compare_digests(struct clv_engine *engine, struct clv_result *result)
{
    struct clv_text *digests = clv_kept_digests(engine);
    struct clv_digests_heading heading;

    if (!digests)
        return;
    if (!result->fingerprint || result->cut_short || digests->length < sizeof heading) {
        clv_text_clear(digests); /* so the file keeps what it has */
        return;
    }
    memcpy(&heading, digests->chars, sizeof heading);
    result->inputs_hash = heading.inputs;
    result->bits = !heading.fingerprint                         ? CLV_BITS_NEW
                   : heading.fingerprint == result->fingerprint ? CLV_BITS_SAME
                                                                : CLV_BITS_CHANGED;
    heading.fingerprint = result->fingerprint;
    memcpy(digests->chars, &heading, sizeof heading);
}

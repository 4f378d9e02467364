/* What a digest file keeps of a case: this heading, and then what its kind adds. */
#ifndef CLV_ENGINE_DIGESTS_H
#define CLV_ENGINE_DIGESTS_H

#include "engine/engine.h"

struct clv_digests_heading {
    uint64_t inputs;      /* a hash of all that decides them, this build of the library included */
    uint64_t fingerprint; /* of all the results, legal or not; 0 if there is none */
};

/* NULL unless the run keeps digests. */
static inline struct clv_text *clv_kept_digests(const struct clv_engine *engine)
{
    return engine->settings.options.digests ? engine->digests : NULL;
}

/* Before the case runs. Leaves a heading, and drops whatever was kept for other inputs. */
clv_status clv_open_digests(struct clv_engine *engine, const struct clv_case *subject);

/* Once its result has a verdict: says whether the bits have changed, and keeps the new ones. */
void clv_compare_digests(struct clv_engine *engine, struct clv_result *result);

#endif

/* What the host and the helper kernels agree on. Both C and OpenCL C. */
#ifndef CLV_SWEEP_DIGEST_JOB_H
#define CLV_SWEEP_DIGEST_JOB_H

#ifndef __OPENCL_VERSION__
#include "numeric/portable/digest.h"
#include "numeric/portable/poison.h"
#endif

#define CLV_USES_AT_ONCE 8
#define CLV_ROWS_AT_ONCE 8
#define CLV_TOTAL_SPREAD 128
#define CLV_TOTAL_WORDS (CLV_DIGEST_PARTS * CLV_TOTAL_SPREAD)

struct clv_digest_job {
    clv_u64 key;
    clv_u64 columns;
    clv_u64 total; /* which one it adds to */
    clv_u64 guard_words;
    clv_u64 guard;
    clv_u64 poisons_next;
    struct clv_poison next_poison;
    clv_u64 fingerprint_total; /* whose first two parts get the fingerprint of so many words */
    clv_u64 fingerprint_words;
    clv_u64 fingerprint_key; /* of the first */
};

/* Makes each total differ from the others, so that one width's cannot stand in for another's. */
CLV_PORTABLE clv_u32 clv_salt(clv_u64 key, clv_u64 total, clv_u32 part)
{
    return (clv_u32)clv_keyed(~key, total * CLV_DIGEST_PARTS + part);
}

#endif

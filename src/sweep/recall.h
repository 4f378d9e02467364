/* Recalling a block: where its results have the fingerprints that an earlier run judged legal, they
 * need no reference. Any other block is judged in full. */
#ifndef CLV_SWEEP_RECALL_H
#define CLV_SWEEP_RECALL_H

#include "sweep/accuracy.h"
#include "sweep/schedule.h"

struct clv_block;
struct clv_pass;

/* One for each main variant; all are 0 unless the block was legal. On the digest path they are all
 * a hash of the device's totals. */
struct clv_fingerprints {
    uint64_t of[CLV_WIDTH_COUNT];
};

/* Zero is that of a run that keeps no digests. */
struct clv_recall {
    bool is_on;
    uint64_t rules;                 /* a hash of what decides the blocks, and what is legal */
    struct clv_fingerprints totals; /* of all the blocks, legal or not */
    struct clv_recalled_block {
        struct clv_fingerprints earlier, now;
        bool was_recalled; /* at some width */
    } * blocks;            /* NULL if none is worth keeping */
    uint64_t *peaks;       /* the earlier run's, as in clv_errors; NULL if there are none */
    bool judges_again;     /* the blocks that were recalled */
};

/* The caller frees it, after a failure too. */
clv_status clv_recall_open(struct clv_pass *pass);
void clv_recall_free(struct clv_recall *recall);

uint64_t clv_fingerprint_key(const struct clv_block *block, size_t output);

/* Where the block's results of the current variant lie among all that the output gets, in bytes,
 * and how many of them belong to inputs. */
uint64_t clv_first_result_byte(const struct clv_block *block, size_t output);
size_t clv_input_result_bytes(const struct clv_block *block, size_t output);
void clv_add_fingerprint(struct clv_block *block, uint64_t fingerprint);

/* What an earlier run found legal for the block as it is now cut, or NULL. */
const struct clv_fingerprints *clv_earlier_fingerprints(const struct clv_block *block);

/* Takes the fingerprint of a main variant's first run, before that is screened. If it is recalled,
 * the results become the known ones. */
clv_status clv_recall_results(struct clv_block *block, unsigned char *const *got);

/* Under the pass's monitor, once a portion is verified. */
void clv_settle_fingerprints(struct clv_block *block);

/* After the last block: adds the worst errors of those that were recalled. False if that cannot be
 * done, since a block that held one has changed; they must then be judged again. */
bool clv_recall_errors(struct clv_pass *pass);

/* Gives the result its fingerprint, and replaces the case's digests. */
clv_status clv_keep_digests(struct clv_pass *pass);

#endif

/* Holding finished results to a baseline, as the run itself would have. */
#ifndef CLI_REPORT_REJUDGE_H
#define CLI_REPORT_REJUDGE_H

#include "baseline/expectations.h"
#include "results/merged.h"

struct rejudge {
    struct request request;
    struct catalogue catalogue;
    struct expectations expectations;
    const struct merged *run;
};

/* `words` are flags of `clverify run`. Once started, it revises each case that `run` reads. It
 * complains about a bad file. The caller frees it either way. */
bool rejudge_start(struct rejudge *rejudge, struct merged *run, size_t count, const char **words);
void rejudge_free(struct rejudge *rejudge);

#endif

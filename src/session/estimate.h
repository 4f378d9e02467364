/* How long cases will take. It starts from their costs, and learns from each family's results. */
#ifndef CLV_SESSION_ESTIMATE_H
#define CLV_SESSION_ESTIMATE_H

#include "engine/case.h"

enum { CLV_MOST_ESTIMATED_FAMILIES = 32 }; /* any more share the last one's figures */

/* Zero is one of nothing. Times are in seconds, of one worker. */
struct clv_estimate {
    struct clv_family_estimate {
        const struct clv_family *family;
        double left, done; /* as their costs have it */
        double measured;   /* of those that are done */
    } families[CLV_MOST_ESTIMATED_FAMILIES];
    bool is_cpu;
    uint32_t unusable_types; /* a case that needs one is skipped at no cost */
    size_t workers, cores;
    double building;     /* spent on long builds whose results are still to come */
    double oldest_build; /* on the first of those to begin */
    double started;      /* 0 until the first case begins */
};

/* Adds a case to those that are left, or with a `count` of -1 takes it away. */
void clv_estimate_add(struct clv_estimate *estimate, struct clv_case_id id,
                      const clv_options *options, int count);

/* One of those has finished. */
void clv_estimate_learn(struct clv_estimate *estimate, struct clv_case_id id,
                        const clv_options *options, double seconds);

double clv_seconds_left(const struct clv_estimate *estimate);

/* "40 s", "25 min" or "3.5 h" */
void clv_write_duration(struct clv_text *text, double seconds);

#endif

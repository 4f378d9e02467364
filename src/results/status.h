/* How a case counts: its verdict, seen through the baseline if there was one. */
#ifndef CLV_RESULTS_STATUS_H
#define CLV_RESULTS_STATUS_H

#include "results/record.h"

/* How a case stands beside the baseline or the list of flakes. */
enum clv_expectation {
    CLV_EXPECTATION_NONE,
    CLV_EXPECTATION_MET,
    CLV_EXPECTATION_NEW_FAILURE,
    CLV_EXPECTATION_UNEXPECTED_PASS,
    CLV_EXPECTATION_UNEXPECTED_SKIP,
    CLV_EXPECTATION_FLAKE,
    CLV_EXPECTATION_COUNT
};

struct clv_expectation_words {
    const char *name; /* in a record */
    const char *one, *many;
    bool fails;
};

extern const struct clv_expectation_words clv_expectation_words[CLV_EXPECTATION_COUNT];

enum { CLV_FINAL_STATUS_COUNT = CLV_FINAL_FAILED + 1 };

enum clv_exit_status {
    CLV_EXIT_PASSED = 0,
    CLV_EXIT_FAILED = 1,
    CLV_EXIT_TROUBLE = 2,
    CLV_EXIT_SKIPPED = 77
};

struct clv_final_status_words {
    const char *name; /* one word */
    const char *title;
    const char *junit_element; /* NULL: none */
    const char *cts_result;
};

extern const struct clv_final_status_words clv_final_statuses[CLV_FINAL_STATUS_COUNT];

enum clv_expectation clv_expectation_of(const json_t *record);
clv_final_status clv_final_status_of(const json_t *record);

/* A skip that the options or the host caused says nothing about the driver. */
bool clv_is_skipped_by_device(const json_t *record);

/* Whether the driver was at fault, whatever was expected. */
bool clv_is_driver_fault(clv_verdict verdict);

/* Reading the "accuracy" of a case. */

/* Wider than any type's exponents, so that nonsense alone is dropped. */
enum { CLV_MOST_EXPONENT = 1100 };

struct clv_binade_error {
    int exponent;
    double ulp;
};

/* A file gives an infinite error as a huge number, since JSON has no infinity. */
double clv_ulp_of(const json_t *value);

/* Infinite where there is none. */
double clv_bound_of(const json_t *accuracy);

const json_t *clv_binades_of(const json_t *accuracy, bool is_negative);

/* False if that element of the list is malformed. */
bool clv_binade_at(const json_t *binades, size_t index, struct clv_binade_error *binade);

#endif

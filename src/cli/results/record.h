/* The lines of a results file. Everything that the program shows is drawn from these. */
#ifndef CLI_RESULTS_RECORD_H
#define CLI_RESULTS_RECORD_H

#include "json.h"
#include "plan.h"

enum { RESULTS_FORMAT = 1 };

/* How every results file begins. */
#define RESULTS_START "{\"format\":"

/* The header's fields that only a worker knows. A header's `device` is that, or NULL. */
json_t *device_record(const clv_device_info *device);
json_t *header_record(const struct request *request, const struct plan *plan, const json_t *device);
json_t *case_record(const struct request *request, const clv_result *result);

/* For a case that a worker never finished, or never saw. */
json_t *lost_case_record(const struct request *request, const char *name, clv_verdict verdict,
                         const char *cause, double seconds);

/* Fails a case that got through alone, after a worker was lost with it in company. */
void add_batch_only(const struct request *request, json_t *record, const char *cause);

#endif

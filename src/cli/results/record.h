/* The lines of a results file. Everything that the program shows is drawn from these. */
#ifndef CLI_RESULTS_RECORD_H
#define CLI_RESULTS_RECORD_H

#include "json.h"
#include "plan.h"

enum { RESULTS_FORMAT = 1 };

/* How every results file begins. */
#define RESULTS_START "{\"format\":"

/* The name of the line that tells of a crash or a hang after the last case. No plan counts it. */
#define CLOSING_CASE "device.close"
bool is_closing(const json_t *record);

/* The header's fields that only a worker knows. A header's `device` is that, or NULL. */
json_t *device_record(const struct request *request, const clv_device_info *device);
json_t *header_record(const struct request *request, const struct plan *plan, const json_t *device);
json_t *case_record(const struct request *request, const clv_result *result);

/* For a case that a worker never finished, or never saw. */
json_t *lost_case_record(const struct request *request, const char *name, clv_verdict verdict,
                         const char *cause, double seconds);

#endif

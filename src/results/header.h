/* The first line of a results file: the options and the driver's build, and what follows from them.
 */
#ifndef CLV_RESULTS_HEADER_H
#define CLV_RESULTS_HEADER_H

#include "base/json.h"
#include "engine/context.h"
#include "engine/width.h"

enum { CLV_RELEASE_SIZE = 24 };

/* What decides which of a case's faults could show, and how often. */
struct clv_conditions {
    uint64_t seed;
    char release[CLV_RELEASE_SIZE]; /* "1.1" */
    uint32_t options; /* a hash of the flags that change kernels or rules; 0: none given */
    uint64_t first_index;
    uint32_t untried_widths;
    bool has_given_inputs;
    bool has_fewer_inputs; /* than the level */
    bool has_caps;
    bool builds_only;
};

struct clv_conditions clv_conditions_of(const json_t *header);

uint32_t clv_level_of(const json_t *header);

/* Whether the time limit kept the case from the run's level. */
bool clv_is_shallower(const json_t *record, const json_t *header);

/* The first two numbers of a version. */
void clv_release_of(char release[CLV_RELEASE_SIZE], const char *version);

/* `patterns` ends with NULL. The plan is that of all the shards. */
json_t *clv_header_of(const struct clv_context *context, const struct clv_flags *flags,
                      const char *const *patterns, size_t case_count, size_t plan_case_count,
                      uint64_t plan_hash);

json_t *clv_options_record(const struct clv_flags *flags);

/* A run's patterns and flags, each after a space. Without `whole`, none that is about its output.
 */
void clv_write_arguments(struct clv_text *out, const json_t *header, bool whole);

/* A line that names the device, the driver and the label. */
void clv_show_origin(struct clv_text *out, const json_t *header);

/* What tells one build of a driver from the next, which its version string seldom does: a hash of
 * each of a context's `libraries` by its name, but for the C runtime's and clverify's. */
json_t *clv_driver_build_record(const struct clv_text *libraries);

/* The name of a library in which two headers' builds differ, or NULL. One may have more libraries,
 * as a host with a second driver has. */
const char *clv_differing_library(const json_t *header, const json_t *other);

#endif

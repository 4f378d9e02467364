/* A result as JSON, which is called a record, both ways. The worker's messages, the results file,
 * the reports and Python all use it. */
#ifndef CLV_RESULTS_RECORD_H
#define CLV_RESULTS_RECORD_H

#include "base/json.h"
#include "engine/result.h"

enum { CLV_RESULTS_FORMAT = 1 };

/* How every results file begins. */
#define CLV_RESULTS_START "{\"format\":"

/* The result that tells of a crash or a hang after the last case. No plan counts it. */
#define CLV_CLOSING_CASE "device.close"
bool clv_is_closing(const json_t *record);

/* A run with a time limit puts the first key in each record of a case that ran, and the second in
 * the skip that stands for one that did not. */
#define CLV_LEVEL_KEY "level"
#define CLV_LEFT_OUT_KEY "left_out"

static inline bool clv_is_left_out(const json_t *record)
{
    return json_is_true(json_object_get(record, CLV_LEFT_OUT_KEY));
}

/* The key of a mismatch's reproducer. "reproducer" is the name of the file that has it. */
#define CLV_REPRODUCER_TEXT "reproducer_text"
enum { CLV_LONGEST_STORED_REPRODUCER = 64 << 10 };

/* By clv_skip_cause, and by clv_bits. */
extern const char *const clv_skip_cause_names[], *const clv_bits_names[];

/* Each is for json_decref(). The first holds all of the result. The second is for a case that did
 * not finish, or that the options leave out. The third is a copy without what a file does not keep.
 */
json_t *clv_record_of(const struct clv_result *result);
json_t *clv_bare_record(const char *name, clv_verdict verdict, const char *message, double seconds);
json_t *clv_record_for_file(const json_t *record);

/* Its line in a results file. */
struct clv_text clv_record_line(const json_t *record);

/* The result takes a reference to the record, which must not change any more. */
clv_status clv_result_of(json_t *record, struct clv_result **result);

/* Without its attachments. Its strings are the JSON's. */
clv_mismatch clv_mismatch_of(const json_t *object);

/* 0 for one that this release does not know. */
clv_verdict clv_verdict_of(const json_t *record);
uint32_t clv_type_of(const json_t *name);

/* Lower-case hex with 0x, two digits a byte. */
json_t *clv_json_bits(uint32_t type, uint64_t bits);

#endif

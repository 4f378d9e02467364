/* The files for a bug report: reproducers, and the programs that were built. Each call does nothing
 * unless its folder was asked for, and complains about a failure. */
#ifndef CLI_RUN_EVIDENCE_H
#define CLI_RUN_EVIDENCE_H

#include "json.h"
#include "request.h"

bool prepare_folders(const struct request *request);

/* Names each file in its mismatch in `record`. */
bool save_reproducers(const struct request *request, const clv_result *result, json_t *record);

/* Before the build, which may never end. */
bool dump_program(const struct request *request, const clv_program_info *program);
bool dump_build_log(const struct request *request, const clv_program_info *program,
                    const char *log);

#endif

/* The files for a bug report: reproducers, and the programs that were built. Each call does nothing
 * if its folder is NULL. */
#ifndef CLV_SESSION_EVIDENCE_H
#define CLV_SESSION_EVIDENCE_H

#include "results/files.h"
#include "triage/triage.h"

bool clv_prepare_folder(const char *folder, const char *flag);

/* Names each file in its mismatch. */
bool clv_save_reproducers(const char *folder, const json_t *record);

/* One for each bug that has none yet, or with CLV_ALL_REPRODUCERS for each symptom. `latest` is
 * NULL, or the record that was added last, whose mismatches then name their files too. */
bool clv_save_bug_reproducers(const clv_options *options, struct clv_triage *triage,
                              const json_t *latest);

/* Before the build, which may never end. */
bool clv_dump_program(const char *folder, const clv_program_info *program);
bool clv_dump_build_log(const char *folder, const clv_program_info *program, const char *log);

#endif

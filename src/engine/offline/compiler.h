/* An offline compiler: the vendor's program, or Clang and llvm-spirv; and its cache. */
#ifndef CLV_ENGINE_OFFLINE_COMPILER_H
#define CLV_ENGINE_OFFLINE_COMPILER_H

#include "device/program.h"
#include "engine/options.h"

struct clv_offline_compiler;

/* Gives NULL if the driver is to get source. `options` must outlive it. `scratch` is NULL, or a folder
 * that it may work in, where it keeps something just while a compiler runs. The caller closes it, after a failure too. */
clv_status clv_offline_open(struct clv_offline_compiler **compiler, const clv_options *options,
                            const struct clv_driver *driver, const char *scratch);
void clv_offline_close(struct clv_offline_compiler *compiler);

/* CLV_EBUILD for any fault of the compiler's, whose output goes to `log`. The code stays empty if programs
 * are only exported. `tag` is in the kernels' names. The caller frees the code, after a failure too. Any thread. */
clv_status clv_offline_compile(struct clv_offline_compiler *compiler, const char *source,
                               const char *options, uint64_t tag, struct clv_program_code *code,
                               struct clv_text *log);

/* A private one, for free(). */
clv_status clv_make_scratch_folder(char **path);

#endif

/* A worker whose driver is expected to crash often. */
#include "os/common/primitives.h"
#include "os/processes.h"

void clv_confine_worker(const char *folder)
{
    static const char *const settings[][2] = { { "POCL_KERNEL_CACHE", "0" },
                                               { "MESA_SHADER_CACHE_DISABLE", "true" },
                                               { "CUDA_CACHE_DISABLE", "1" },
                                               { "NEO_CACHE_PERSISTENT", "0" },
                                               { "POCL_CACHE_DIR", NULL },
                                               { "TMPDIR", NULL },
                                               { "TMP", NULL },
                                               { "TEMP", NULL } };
    char path[CLV_PATH_SIZE];

    snprintf(path, sizeof path, "%s/" CLV_OUTPUT_NAME, folder);
    clv_silence_process(path);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        clv_set_variable(settings[i][0], settings[i][1] ? settings[i][1] : folder);
}

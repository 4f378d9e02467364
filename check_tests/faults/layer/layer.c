/* What the ICD loader calls, and the helpers that the parts share. */
#include "layer.h"

#include <CL/cl_layer.h>

#include <stdlib.h>
#include <string.h>

enum { MISUSED = 99 };

void testify(const char *event, const char *subject)
{
    const char *path = getenv("CLVERIFY_FAULT_LOG");
    FILE *log;

    if (!path)
        return;
    log = fopen(path, "a");
    if (!log)
        give_up("cannot append to", path);
    fprintf(log, "%s %s\n", event, subject);
    fclose(log);
}

void give_up(const char *why, const char *subject)
{
    fprintf(stderr, "clverify's fault layer: %s \"%s\"\n", why, subject);
    _Exit(MISUSED);
}

void *allocate(size_t size)
{
    void *memory = calloc(1, size);

    if (!memory)
        give_up("out of memory in", __func__);
    return memory;
}

FILE *open_text(char **chars, size_t *length)
{
    FILE *text = open_memstream(chars, length);

    if (!text)
        give_up("out of memory in", __func__);
    return text;
}

char *join_source(cl_uint count, const char **strings, const size_t *lengths)
{
    char *source;
    size_t length;
    FILE *text = open_text(&source, &length);

    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), text);
    fclose(text);
    return source;
}

cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out)
{
    if (out && room < size)
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, value, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

EXPORTED cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret)
{
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    static const char name[] = "clverify faults";

    if (param_name == CL_LAYER_API_VERSION)
        return answer(&version, sizeof version, param_value_size, param_value,
                      param_value_size_ret);
    if (param_name == CL_LAYER_NAME)
        return answer(name, sizeof name, param_value_size, param_value, param_value_size_ret);
    return CL_INVALID_VALUE;
}

EXPORTED cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                            cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch table;
    const char *names = getenv("CLVERIFY_FAULT");
    const char *pose = getenv("CLVERIFY_POSE");
    const char *stage = getenv("CLVERIFY_HOLD");
    size_t entries = (size_t)clv_min(num_entries, sizeof table / sizeof(void *));

    if (!target_dispatch || !num_entries_ret || !layer_dispatch_ret ||
        entries * sizeof(void *) <= offsetof(cl_icd_dispatch, clCreateCommandQueueWithProperties))
        return CL_INVALID_VALUE;
    memcpy(&table, target_dispatch, entries * sizeof(void *));
    install_reuse(&table);
    install_faults(&table, names ? names : "");
    if (pose && *pose)
        install_pose(&table, pose);
    if (stage)
        install_hold(&table, stage);
    install_counting(&table);
    *num_entries_ret = (cl_uint)entries;
    *layer_dispatch_ret = &table;
    testify("loaded", "layer");
    return CL_SUCCESS;
}

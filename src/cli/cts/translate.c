#include "cts/translate.h"

#include "cts/device.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { QUICK_SAMPLES = 1 << 16, FP_DENORM = 1 << 0 };

void export_device(const struct cts_order *order)
{
    json_t *device = order->device;

    setenv("CL_PLATFORM_INDEX", "0", false); /* the suite looks no further */
    for (void *item = json_object_iter(device); item; item = json_object_iter_next(device, item))
        setenv(json_object_iter_key(item), text_of(json_object_iter_value(item)), true);
}

/* Asks in a child, since this process never loads a driver. If that fails, so will the run. */
static bool device_flushes(void)
{
    char index[DEVICE_INDEX_SIZE];
    clv_device_list *devices;
    int status = 0;
    pid_t child;

    fflush(stdout);
    child = fork();
    if (child == 0)
        _Exit(choose_cts_device(index, NULL) && clv_device_list_create(&devices) == CLV_OK &&
              !(clv_device_list_at(devices, strtoul(index, NULL, 10))->float_config & FP_DENORM));
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) &&
           WEXITSTATUS(status);
}

static void add_number(json_t *words, const char *flag, uint64_t number)
{
    push(words, json_sprintf("--%s=%" PRIu64, flag, number));
}

static void add_level(json_t *words, const struct cts_order *order)
{
    const struct cts_suite *suite = order->suite;
    uint64_t samples = suite->wimpy_inputs / order->wimpy_factor;
    /* Before 2026, conversions too were swept whole unless wimpy. */
    bool is_exhaustive =
        suite->is_exhaustive || is_toggled(order, 'a') || (order->is_old && suite->takes_numbers);

    if (!order->is_wimpy && !getenv("CL_WIMPY_MODE"))
        push(words, text_value(is_exhaustive ? "--level=exhaustive" : "--level=standard"));
    else if (samples <= QUICK_SAMPLES)
        push(words, text_value("--level=quick"));
    else
        add_number(words, "samples", samples);
}

json_t *run_flags(const struct cts_order *order)
{
    static const struct {
        char letter;
        const char *flag;
    } toggles[] = {
        { 'b', "--fill=host" },       { 'd', "--no-double" }, { 'l', "--build-only" },
        { 's', "--stop-at-failure" }, { 'v', "--verbose" },   { 'e', "--not-derived" },
    };
    json_t *words = need(json_array());

    add_level(words, order);
    for (size_t i = 0; i < COUNT_OF(toggles); i++)
        if (is_toggled(order, toggles[i].letter))
            push(words, text_value(toggles[i].flag));
    if (is_toggled(order, 'z'))
        push(words, text_value(device_flushes() ? "--flush=forbid" : "--denorms-are-zero"));
    if (order->is_timed)
        push(words, text_value("--timing"));
    if (order->width)
        add_number(words, "widths", order->width);
    if (order->is_single_threaded || getenv("CL_TEST_SINGLE_THREADED"))
        add_number(words, "threads", 1);
    else if (order->threads)
        add_number(words, "threads", order->threads);
    if (order->is_random)
        add_number(words, "seed", (uint64_t)time(NULL));
    json_array_extend(words, order->own_flags);
    return words;
}

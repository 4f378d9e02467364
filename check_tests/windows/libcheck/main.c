/* Runs the test that is named, on the rows that follow, in this one process. */
#include "os/threads.h"
#include "support/test.h"

static const TTest *tests[64];
static size_t count;

void register_test(const TTest *test, int rows)
{
    (void)rows;
    tests[count++] = test;
}

int main(int argc, char **argv)
{
    struct clv_thread_modes callers;

    clv_enter_default_modes(&callers);
    for (size_t i = 0; argc > 2 && i < count; i++) {
        if (strcmp(tests[i]->name, argv[1]) != 0)
            continue;
        for (int k = 2; k < argc; k++)
            tests[i]->run((int)strtol(argv[k], NULL, 10));
        return 0;
    }
    return 2;
}

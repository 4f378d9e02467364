#include "program.h"

int list_command(int count, char **arguments)
{
    clv_case_list *cases;

    for (int i = 0; i < count; i++) {
        if (arguments[i][0] == '-') {
            complain("list takes only patterns, not the flag %s; see clverify --help",
                     arguments[i]);
            return EXIT_TROUBLE;
        }
    }
    if (!succeeded(clv_case_list_create(&cases, (const char *const *)arguments, (size_t)count)))
        return EXIT_TROUBLE;
    for (size_t i = 0; i < clv_case_list_count(cases); i++)
        puts(clv_case_list_name(cases, i));
    clv_case_list_destroy(cases);
    return EXIT_PASSED;
}

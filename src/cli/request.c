#include "request.h"

#include "flags.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIMEOUT = 600 };

static bool unknown_flag(const char *argument)
{
    const char *name = argument + strspn(argument, "-");
    const struct flag *nearest = NULL;
    size_t longest = 2;

    for (const struct flag *flag = flags; flag->name; flag++) {
        size_t shared = 0;

        while (name[shared] && name[shared] == flag->name[shared])
            shared++;
        if (shared > longest) {
            longest = shared;
            nearest = flag;
        }
    }
    if (nearest)
        return complain("there is no flag %s; did you mean --%s? See clverify --help", argument,
                        nearest->name);
    return complain("there is no flag %s; see clverify --help", argument);
}

/* `next` is the following argument, or NULL. Gives how many arguments it used, or 0. */
static int take_flag(struct request *request, const char *argument, const char *next)
{
    size_t length = strcspn(argument, "=");
    struct given_flag given = { argument[1] == '-' ? find_flag(argument + 2, length - 2) : NULL,
                                NULL };

    if (!given.flag)
        return unknown_flag(argument);
    if (!given.flag->value_name && argument[length])
        return complain("--%s takes no value", given.flag->name);
    if (given.flag->value_name)
        given.value = argument[length] ? argument + length + 1 : next;
    if (given.flag->value_name && !given.value)
        return complain("--%s needs a value, %s: %s", given.flag->name, given.flag->value_name,
                        given.flag->help);
    if (!given.flag->apply(given.flag, given.value, request))
        return 0;
    request->given = append(request->given, &request->given_count, &given, sizeof given);
    return given.value && !argument[length] ? 2 : 1;
}

/* Sees to what depends on several flags. */
static bool reconcile(struct request *request)
{
    /* A known failure must run to its end, or it could hide a new one. */
    if (request->switches & SWITCH_STOP_AT_FAILURE && !request->baseline && !request->flakes)
        request->options.flags |= CLV_STOP_AT_FAILURE;
    if (request->results && request->write_baseline &&
        !strcmp(request->results, request->write_baseline))
        return complain("--results and --write-baseline both name %s", request->results);
    return !(request->switches & SWITCH_RESUME) || request->results ||
           complain("--resume needs --results FILE, the file to go on with");
}

bool request_parse(struct request *request, int count, char **arguments)
{
    bool only_patterns = false;

    *request = (struct request){ .options = CLV_OPTIONS_INIT,
                                 .label = "",
                                 .timeout = DEFAULT_TIMEOUT,
                                 .arguments = arguments,
                                 .argument_count = count };
    request->options.level = CLV_STANDARD;
    for (int i = 0, used; i < count; i += used) {
        used = 1;
        if (only_patterns || arguments[i][0] != '-')
            request->patterns =
                (const char **)append((void *)request->patterns, &request->pattern_count,
                                      (void *)&arguments[i], sizeof(char *));
        else if (!strcmp(arguments[i], "--"))
            only_patterns = true;
        else
            used = take_flag(request, arguments[i], i + 1 < count ? arguments[i + 1] : NULL);
        if (!used)
            return false;
    }
    return reconcile(request);
}

void request_free(struct request *request)
{
    free((void *)request->patterns);
    free((void *)request->options.inputs);
    free((void *)request->options.waivers);
    free(request->given);
}

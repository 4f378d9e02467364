#include "report/cts_json.h"

#include "report/formats.h"
#include "report/wording.h"

#include <stdlib.h>

static void write_string(FILE *out, const char *before, const char *text)
{
    json_t *value = text_value(text);

    fputs(before, out);
    json_dumpf(value, out, JSON_ENCODE_ANY);
    json_decref(value);
}

void write_cts_results(FILE *out, const char *command, const char *arguments, json_t *results)
{
    const char *before = "\n\t\t";

    write_string(out, "{\n\t\"cmd\": ", command);
    write_string(out, ",\n\t\"args\": ", arguments);
    fputs(",\n\t\"results\": {", out);
    for (void *item = json_object_iter(results); item;
         item = json_object_iter_next(results, item)) {
        write_string(out, before, json_object_iter_key(item));
        write_string(out, ": ", text_of(json_object_iter_value(item)));
        before = ",\n\t\t";
    }
    fputs("\n\t}\n}\n", out);
}

void write_cts_json(FILE *out, const struct merged *run)
{
    json_t *results = need(json_object());
    char *arguments = run_arguments(run);

    for (size_t i = 0; i < run->count; i++)
        put(results, run->cases[i].name, text_value(standings[run->cases[i].standing].cts_result));
    if (json_array_size(run->gaps))
        put(results, GAP_CASE, text_value("fail"));
    write_cts_results(out, "clverify run", arguments, results);
    free(arguments);
    json_decref(results);
}

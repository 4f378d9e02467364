#include "baseline/baseline.h"

#include <stdlib.h>
#include <string.h>

static void write_case(FILE *out, const char *name, const struct claim *claim, const char *remark)
{
    fprintf(out, "%s,", name);
    claim_write(out, claim);
    /* deqp-runner reads up to the second comma, so a remark must come after that. */
    fprintf(out, "%s%s\n", *remark ? ", " : "", remark);
}

/* The unwritten cases from `first` on that have its reason. */
static void write_group(FILE *out, const struct catalogue *catalogue, const struct claim *claims,
                        char *const *reasons, size_t first, bool *is_written)
{
    fputs(ftell(out) ? "\n# " : "# ", out);
    for (const char *c = reasons[first]; *c; c++)
        fputc(*c >= ' ' && *c <= '~' ? *c : '?', out);
    fputc('\n', out);
    for (size_t place = first; place < catalogue->count; place++) {
        if (is_written[place] || claims[place].status <= STATUS_PASS ||
            strcmp(reasons[place], reasons[first]) != 0)
            continue;
        write_case(out, catalogue_name(catalogue, place), &claims[place], "");
        is_written[place] = true;
    }
}

char *baseline_text(const struct baseline *earlier, const struct catalogue *catalogue,
                    const struct claim *claims, char *const *reasons)
{
    bool *is_written = catalogue_table(catalogue, sizeof *is_written);
    struct string text;
    FILE *out = string_open(&text);

    for (size_t i = 0; i < earlier->line_count; i++) {
        const struct baseline_line *line = &earlier->lines[i];
        const struct claim *claim = &claims[line->place];

        if (!line->has_case) {
            fprintf(out, "%s\n", line->remark);
        } else if (claim->status == earlier->claims[line->place].status &&
                   !is_written[line->place]) {
            write_case(out, catalogue_name(catalogue, line->place), claim, line->remark);
            is_written[line->place] = true;
        }
    }
    for (size_t place = 0; place < catalogue->count; place++)
        if (!is_written[place] && claims[place].status > STATUS_PASS)
            write_group(out, catalogue, claims, reasons, place, is_written);
    free(is_written);
    return string_close(&text);
}

/* The conversions, with a row for each source and a column for each destination. */
#include "report/html.h"
#include "values.h"

#include <string.h>

#define FAMILY "conversion."

enum { TYPE_END = CLV_DOUBLE + 1 };

struct cell {
    size_t counts[STANDING_COUNT];
    enum standing worst;
    size_t first_worst; /* the index of a case */
    bool is_used;
};

static bool add_case(struct cell cells[TYPE_END][TYPE_END], const struct merged *run, size_t index)
{
    const struct merged_case *entry = &run->cases[index];
    const char *last = strrchr(entry->name, '_');
    uint32_t source, destination;
    struct cell *cell;

    if (strncmp(entry->name, FAMILY, strlen(FAMILY)) != 0 || !last)
        return false;
    source = type_named(last + 1, strlen(last + 1));
    destination =
        type_named(entry->name + strlen(FAMILY), strcspn(entry->name, "_") - strlen(FAMILY));
    cell = &cells[source][destination];
    cell->counts[entry->standing]++;
    if (!cell->is_used || entry->standing > cell->worst) {
        cell->worst = entry->standing;
        cell->first_worst = index;
    }
    cell->is_used = true;
    return source && destination;
}

static void write_cell(FILE *out, const struct merged *run, const struct cell *cell,
                       const char *source, const char *destination)
{
    size_t total = 0;

    if (!cell->is_used) {
        fputs("<td></td>", out);
        return;
    }
    markup(out, "<td class=\"%s\" data-pair=\"" FAMILY "%s*_%s\" title=\"%s to %s",
           standings[cell->worst].name, destination, source, source, destination);
    for (size_t standing = STANDING_COUNT; standing--;) {
        total += cell->counts[standing];
        if (cell->counts[standing])
            fprintf(out, "&#10;%s: %zu", standings[standing].title, cell->counts[standing]);
    }
    if (html_is_detailed(&run->cases[cell->first_worst]))
        fprintf(out, "\"><a href=\"#case-%zu\">%zu/%zu</a></td>", cell->first_worst,
                cell->counts[cell->worst], total);
    else
        fprintf(out, "\">%s</td>", cell->worst == STANDING_PASSED ? "&#10003;" : "&ndash;");
}

void html_grid(FILE *out, const struct merged *run)
{
    struct cell cells[TYPE_END][TYPE_END] = { 0 };
    bool has_any = false;

    for (size_t i = 0; i < run->count; i++)
        has_any |= add_case(cells, run, i);
    if (!has_any)
        return;
    fputs("<section id=\"grid\"><h2>Conversions <small>failing cases for each pair of types"
          "</small></h2><table><thead><tr><th>from \\ to</th>",
          out);
    for (uint32_t destination = CLV_CHAR; destination < TYPE_END; destination++)
        markup(out, "<th>%s</th>", clv_type_name(destination));
    fputs("</tr></thead>\n<tbody>\n", out);
    for (uint32_t source = CLV_CHAR; source < TYPE_END; source++) {
        markup(out, "<tr><th scope=\"row\">%s</th>", clv_type_name(source));
        for (uint32_t destination = CLV_CHAR; destination < TYPE_END; destination++)
            write_cell(out, run, &cells[source][destination], clv_type_name(source),
                       clv_type_name(destination));
        fputs("</tr>\n", out);
    }
    fputs("</tbody></table></section>\n", out);
}

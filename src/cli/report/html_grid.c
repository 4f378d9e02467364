/* The family that is a grid of types, with a row for each source and a column for each destination.
 */
#include "catalogue.h"
#include "report/html.h"

#include <string.h>

enum { TYPE_END = CLV_DOUBLE + 1 };

struct cell {
    size_t counts[STANDING_COUNT];
    enum standing worst;
    size_t first_worst;            /* the index of a case */
    const clv_case_traits *traits; /* of one of its cases; NULL if it has none */
};

/* Gives the grid's title, or NULL if the case is in none. */
static const char *add_case(struct cell cells[TYPE_END][TYPE_END],
                            const struct catalogue *catalogue, const struct merged *run,
                            size_t index)
{
    const struct merged_case *entry = &run->cases[index];
    const clv_case_traits *traits;
    struct cell *cell;
    size_t place;

    if (catalogue_find(catalogue, entry->name, &place) != 1)
        return NULL;
    traits = clv_case_list_traits(catalogue->list, place);
    if (!traits->grid_from)
        return NULL;
    cell = &cells[traits->grid_from][traits->grid_to];
    cell->counts[entry->standing]++;
    if (!cell->traits || entry->standing > cell->worst) {
        cell->worst = entry->standing;
        cell->first_worst = index;
    }
    cell->traits = traits;
    return traits->grid_title;
}

static void write_cell(FILE *out, const struct merged *run, const struct cell *cell,
                       const char *source, const char *destination)
{
    size_t total = 0;

    if (!cell->traits) {
        fputs("<td></td>", out);
        return;
    }
    markup(out, "<td class=\"%s\" data-pair=\"%s\" title=\"%s to %s", standings[cell->worst].name,
           cell->traits->cell_pattern, source, destination);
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

static void write_grid(FILE *out, const struct merged *run, const struct catalogue *catalogue)
{
    struct cell cells[TYPE_END][TYPE_END] = { 0 };
    const char *title = NULL;

    for (size_t i = 0; i < run->count; i++) {
        const char *own = add_case(cells, catalogue, run, i);

        title = own ? own : title;
    }
    if (!title)
        return;
    markup(out,
           "<section id=\"grid\"><h2>%s <small>failing cases for each pair of types"
           "</small></h2><table><thead><tr><th>from \\ to</th>",
           title);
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

void html_grid(FILE *out, const struct merged *run)
{
    struct catalogue catalogue;

    if (catalogue_open(&catalogue))
        write_grid(out, run, &catalogue);
    catalogue_close(&catalogue);
}

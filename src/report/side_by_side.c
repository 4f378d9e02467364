/* Several runs side by side, as one page and as JSON. */
#include "report/diff.h"
#include "report/html.h"

#include <string.h>

static json_t *run_as_json(struct clv_merged *run)
{
    static const char *const keys[] = { "device", "platform", "driver_version", "label",
                                        "started" };
    json_t *object = clv_json_object(), *totals;
    size_t counts[CLV_FINAL_STATUS_COUNT];

    for (size_t i = 0; i < CLV_COUNT_OF(keys); i++)
        clv_put(object, keys[i], clv_json_text(clv_string_at(run->shards.header, keys[i])));
    clv_put(object, "unfinished", json_incref(run->gaps));
    totals = clv_put(object, "totals", json_object());
    clv_merged_tally(run, 0, run->count, counts);
    for (size_t i = 0; i < CLV_FINAL_STATUS_COUNT; i++)
        clv_put(totals, clv_final_statuses[i].name, clv_json_count(counts[i]));
    return object;
}

void clv_write_comparison_json(struct clv_text *out, const struct clv_comparison *comparison)
{
    json_t *whole = clv_json_object();

    for (size_t i = 0; i < comparison->run_count; i++)
        clv_push(clv_list_at(whole, "runs"), run_as_json(&comparison->runs[i]));
    clv_put(whole, "exit_status", json_integer(comparison->status));
    clv_put(whole, "changes", json_incref(comparison->changes));
    clv_write_json(out, whole, JSON_INDENT(1) | JSON_REAL_PRECISION(CLV_FILE_DIGITS));
    clv_text_add_char(out, '\n');
    json_decref(whole);
}

static void write_column_heads(struct clv_text *out, const struct clv_comparison *comparison)
{
    clv_text_put(out, "<thead><tr><th></th>");
    for (size_t i = 0; i < comparison->run_count; i++) {
        const json_t *header = comparison->runs[i].shards.header;

        clv_markup(out, "<th><b>%s</b><br>%s<br>%s%s</th>", clv_string_at(header, "device"),
                   clv_string_at(header, "driver_version"),
                   clv_string_at(header, *clv_string_at(header, "label") ? "label" : "started"),
                   json_array_size(comparison->runs[i].gaps) ? " (unfinished)" : "");
    }
    clv_text_put(out, "</tr></thead>\n");
}

static void write_totals(struct clv_text *out, const struct clv_comparison *comparison)
{
    clv_text_put(out, "<section class=\"sides\"><h2>Totals</h2><table>");
    write_column_heads(out, comparison);
    for (size_t status = CLV_FINAL_STATUS_COUNT; status--;) {
        struct clv_text row = { 0 };
        size_t counts[CLV_FINAL_STATUS_COUNT], sum = 0;

        for (size_t i = 0; i < comparison->run_count; i++) {
            clv_merged_tally(&comparison->runs[i], 0, comparison->runs[i].count, counts);
            clv_text_add(&row, "<td class=\"%s\">",
                         counts[status] ? clv_final_statuses[status].name : "none");
            clv_show_count(&row, counts[status]);
            clv_text_put(&row, "</td>");
            sum += counts[status];
        }
        if (sum)
            clv_text_add(out, "<tr><td>%s</td>%s</tr>\n", clv_final_statuses[status].title,
                         clv_text_string(&row));
        clv_text_free(&row);
    }
    clv_text_put(out, "</table></section>\n");
}

static void write_changes(struct clv_text *out, const json_t *changes)
{
    clv_text_put(out, "<section id=\"changes\"><h2>Changes <small>between the last two runs"
                      "</small></h2><table>\n");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        const char *name = clv_string_at(change, "case"), *title = clv_string_at(change, "title");
        const char *status =
            clv_final_statuses[json_is_true(json_object_get(change, "fails")) ? CLV_FINAL_FAILED
                                                                              : CLV_FINAL_UNJUDGED]
                .name;

        clv_markup(out,
                   "<tr class=\"item %s\" data-find=\"%s %s\"><td><span class=\"tag %s\">%s</span>"
                   "</td><td>%s</td><td>%s</td></tr>\n",
                   status, name, title, status, title, name, clv_string_at(change, "detail"));
    }
    clv_text_put(out, "</table></section>\n");
}

static void write_cell(struct clv_text *out, struct clv_merged *run,
                       const struct clv_merged_case *entry)
{
    json_t *record = entry ? clv_merged_record(run, entry) : NULL;
    const json_t *timing = json_array_get(json_object_get(record, "timings"), 0);
    const json_t *accuracy = json_object_get(record, "accuracy");
    struct clv_text rules = clv_broken_rules(record);

    clv_markup(out, "<td class=\"%s\">%s%s%s",
               entry ? clv_final_statuses[entry->final_status].name : "none",
               clv_string_at(record, "verdict"), rules.length ? ": " : "", clv_text_string(&rules));
    if (accuracy)
        clv_text_add(out, ", %.4g&nbsp;ULP", clv_ulp_of(json_object_get(accuracy, "worst_ulp")));
    if (timing)
        clv_text_add(out, ", %.3g&nbsp;ns", clv_number_at(timing, "best_ns"));
    clv_text_put(out, "</td>");
    clv_text_free(&rules);
    json_decref(record);
}

/* A case has its row where the first run that has it would put it. */
static void write_row(struct clv_text *out, const struct clv_comparison *comparison, size_t owner,
                      const struct clv_merged_case *own)
{
    clv_final_status worst = own->final_status;
    bool is_telling = own->has_accuracy;

    for (size_t i = 0; i < comparison->run_count; i++) {
        const struct clv_merged_case *entry = clv_merged_find(&comparison->runs[i], own->name);

        if (entry && i < owner)
            return;
        is_telling |= entry && (entry->verdict != own->verdict || entry->has_accuracy);
        worst = entry && entry->final_status > worst ? entry->final_status : worst;
    }
    if (!is_telling && worst < CLV_FINAL_KNOWN)
        return;
    clv_markup(out, "<tr class=\"item %s\" data-find=\"%s\"><td>%s</td>",
               clv_final_statuses[worst].name, own->name, own->name);
    for (size_t i = 0; i < comparison->run_count; i++)
        write_cell(out, &comparison->runs[i], clv_merged_find(&comparison->runs[i], own->name));
    clv_text_put(out, "</tr>\n");
}

void clv_write_comparison_html(struct clv_text *out, const struct clv_comparison *comparison)
{
    size_t every[CLV_FINAL_STATUS_COUNT];

    memset(every, 1, sizeof every);
    clv_html_open(out, "runs side by side");
    clv_text_add(out, "<h1>%zu runs side by side</h1>\n", comparison->run_count);
    write_totals(out, comparison);
    clv_text_put(out, "<main>\n");
    clv_html_filter(out, every);
    write_changes(out, comparison->changes);
    clv_text_put(out, "<section id=\"cases\" class=\"sides\"><h2>Cases <small>that fail, differ or "
                      "have an error in ULP</small></h2><table>");
    write_column_heads(out, comparison);
    for (size_t i = 0; i < comparison->run_count; i++)
        for (size_t k = 0; k < comparison->runs[i].count; k++)
            write_row(out, comparison, i, &comparison->runs[i].cases[k]);
    clv_text_put(out, "</table></section>\n");
    clv_html_close(out);
}

/* For each case with a measured error, a plot of the worst error in each binade of its first
 * operand. Negative inputs lie to the left of zero, and magnitudes grow outwards. */
#include "report/html.h"

#include <math.h>
#include <stdlib.h>

/* In the units of the picture, whose bars stand on y = HEIGHT. */
enum { SIDE_COLUMNS = 60, COLUMN_WIDTH = 2, HEIGHT = 72, ZERO_X = SIDE_COLUMNS * COLUMN_WIDTH };

static const double not_measured = -1;

struct plot {
    int lowest, highest; /* exponents */
    double bound;
    double top;                       /* the error at the upper edge; greater ones are cut off */
    double columns[2 * SIDE_COLUMNS]; /* the worst error in each */
};

/* Most functions change near 1, and a double has 2000 binades, so the far ones are squeezed. */
static double squeezed(int exponent)
{
    return exponent / (abs(exponent) + 48.0);
}

/* Counted outwards from zero, in columns. */
static double distance(const struct plot *plot, int exponent)
{
    return SIDE_COLUMNS * (squeezed(exponent) - squeezed(plot->lowest)) /
           (squeezed(plot->highest + 1) - squeezed(plot->lowest));
}

static void find_range(struct plot *plot, const json_t *binades)
{
    struct clv_binade_error binade;

    for (size_t i = 0; i < json_array_size(binades); i++) {
        if (!clv_binade_at(binades, i, &binade))
            continue;
        plot->lowest = binade.exponent < plot->lowest ? binade.exponent : plot->lowest;
        plot->highest = binade.exponent > plot->highest ? binade.exponent : plot->highest;
        if (isinf(plot->bound) && isfinite(binade.ulp) && binade.ulp > plot->top)
            plot->top = binade.ulp;
    }
}

static void fill_side(struct plot *plot, const json_t *binades, bool is_negative)
{
    struct clv_binade_error binade;

    for (size_t i = 0; i < json_array_size(binades); i++) {
        int column, end;

        if (!clv_binade_at(binades, i, &binade))
            continue;
        column = (int)distance(plot, binade.exponent);
        end = (int)(distance(plot, binade.exponent + 1) + 0.5);
        do {
            double *worst =
                &plot->columns[is_negative ? SIDE_COLUMNS - 1 - column : SIDE_COLUMNS + column];

            *worst = binade.ulp > *worst ? binade.ulp : *worst;
        } while (++column < end);
    }
}

static void fill(struct plot *plot, const json_t *accuracy)
{
    for (size_t i = 0; i < CLV_COUNT_OF(plot->columns); i++)
        plot->columns[i] = not_measured;
    fill_side(plot, clv_binades_of(accuracy, false), false);
    fill_side(plot, clv_binades_of(accuracy, true), true);
}

/* `beside` is NULL, or another's accuracy that must fit the same axes. */
static void lay_out(struct plot *plot, const json_t *accuracy, const json_t *beside)
{
    *plot = (struct plot){ .lowest = -1, .highest = 0, .bound = clv_bound_of(accuracy), .top = 1 };
    if (isfinite(plot->bound) && plot->bound > 0)
        plot->top = 1.5 * plot->bound;
    for (int i = 0; i < 4; i++)
        find_range(plot, clv_binades_of(i < 2 ? accuracy : beside, i % 2));
    fill(plot, accuracy);
}

/* An exact result keeps a sliver, to tell it from an input that was not measured. */
static double height_of(const struct plot *plot, double ulp)
{
    double height = ulp < plot->top ? HEIGHT * (ulp / plot->top) : HEIGHT;

    return height < 1 ? 1 : height;
}

static void write_bars(struct clv_text *out, const struct plot *plot, bool beyond_bound)
{
    bool has_begun = false;

    for (int first = 0, end; first < 2 * SIDE_COLUMNS; first = end) {
        double ulp = plot->columns[first];

        for (end = first + 1; end < 2 * SIDE_COLUMNS && plot->columns[end] == ulp;)
            end++;
        if (ulp == not_measured || (ulp > plot->bound) != beyond_bound)
            continue;
        if (!has_begun)
            clv_text_add(out, "<path class=\"%s\" d=\"", beyond_bound ? "beyond" : "within");
        has_begun = true;
        clv_text_add(out, "M%d %dv-%.3gH%dV%dz", first * COLUMN_WIDTH, HEIGHT, height_of(plot, ulp),
                     end * COLUMN_WIDTH, HEIGHT);
    }
    clv_text_put(out, has_begun ? "\"/>" : "");
}

/* The driver's built-in, as a line over the bars of a user's function. */
static void write_outline(struct clv_text *out, const struct plot *scale, const json_t *accuracy)
{
    struct plot plot = *scale;

    fill(&plot, accuracy);
    clv_text_put(out, "<path class=\"built-in\" d=\"");
    for (int i = 0; i < 2 * SIDE_COLUMNS; i++) {
        double y = HEIGHT - height_of(&plot, plot.columns[i]);

        if (plot.columns[i] == not_measured)
            continue;
        if (i && plot.columns[i - 1] != not_measured)
            clv_text_add(out, "V%.3gh%d", y, COLUMN_WIDTH);
        else
            clv_text_add(out, "M%d %.3gh%d", i * COLUMN_WIDTH, y, COLUMN_WIDTH);
    }
    clv_text_put(out, "\"/>");
}

/* A pair of bars for each width. */
static void write_speeds(struct clv_text *out, const json_t *record, const json_t *built_in)
{
    const json_t *timings = json_object_get(record, "timings");

    clv_text_put(out, "<table class=\"speeds\">");
    for (size_t i = 0; i < json_array_size(timings); i++) {
        const json_t *timing = json_array_get(timings, i);
        double own = clv_number_at(timing, "best_ns");
        double other = clv_best_ns_at_width(built_in, timing);

        if (own > 0 && other > 0)
            clv_text_add(out,
                         "<tr><th>width %u</th><td>%.3g ns, built-in %.3g</td><td><i style=\"width:"
                         "%.0f%%\"></i><i class=\"built-in\" style=\"width:%.0f%%\"></i></td></tr>",
                         (unsigned)clv_count_at(timing, "width"), own, other,
                         100 * own / fmax(own, other), 100 * other / fmax(own, other));
    }
    clv_text_put(out, "</table>");
}

static void write_axes(struct clv_text *out, const struct plot *plot)
{
    double one = COLUMN_WIDTH * distance(plot, 0);
    bool has_bound = isfinite(plot->bound);
    double y = has_bound ? HEIGHT - HEIGHT * (plot->bound / plot->top) : 0;
    int below = HEIGHT + 12;

    clv_text_add(
        out,
        "<path class=\"%s\" d=\"M0 %.3gH%d\"/><text x=\"-3\" y=\"%.3g\" class=\"y\">%.4g</text>",
        has_bound ? "bound" : "axis", y, 2 * ZERO_X, y + 3, has_bound ? plot->bound : plot->top);
    clv_text_add(out, "<path class=\"axis\" d=\"M0 %dH%dM%d %dv3M%.0f %dv3M%.0f %dv3\"/>", HEIGHT,
                 2 * ZERO_X, ZERO_X, HEIGHT, ZERO_X - one, HEIGHT, ZERO_X + one, HEIGHT);
    clv_text_add(out, "<text x=\"%d\" y=\"%d\">0</text>", ZERO_X, below);
    for (int sign = -1; sign <= 1; sign += 2) {
        const char *minus = sign < 0 ? "&minus;" : "";

        if (one > 12 && one < ZERO_X - 32)
            clv_text_add(out, "<text x=\"%.0f\" y=\"%d\">%s1</text>", ZERO_X + sign * one, below,
                         minus);
        clv_text_add(out, "<text x=\"%d\" y=\"%d\">%s2<tspan dy=\"-3\">%d</tspan></text>",
                     ZERO_X + sign * (ZERO_X - 8), below + 1, minus, plot->highest);
    }
}

static void write_worst_input(struct clv_text *out, const json_t *accuracy)
{
    const json_t *input = json_object_get(accuracy, "input");
    const json_t *types = json_object_get(accuracy, "input_types");
    char number[CLV_VALUE_TEXT_SIZE];

    for (size_t k = 0; k < json_array_size(input); k++) {
        const json_t *bits = json_array_get(input, k);

        clv_markup(out, "%s%s", k ? ", " : "worst at ", clv_string_of(bits));
        if (clv_value_in_words(number, json_array_get(types, k), bits))
            clv_markup(out, " (%s)", number);
    }
}

static void write_plot(struct clv_text *out, struct clv_merged *run,
                       const struct clv_merged_case *entry)
{
    json_t *record = clv_merged_record(run, entry);
    const json_t *accuracy = json_object_get(record, "accuracy");
    double worst = clv_ulp_of(json_object_get(accuracy, "worst_ulp"));
    const json_t *built_in = json_object_get(record, "built_in");
    const json_t *beside = json_object_get(built_in, "accuracy");
    struct plot plot;

    lay_out(&plot, accuracy, beside);
    clv_html_item(out, "figure", entry, record);
    clv_text_put(out, "<figcaption><b>");
    clv_html_name(out, run, entry);
    clv_text_add(out, "</b><span%s>%.4g", worst > plot.bound ? " class=\"failed\"" : "", worst);
    if (isfinite(plot.bound))
        clv_text_add(out, " of %.4g", plot.bound);
    clv_text_add(out,
                 " ULP</span></figcaption><svg viewBox=\"-30 -6 %d %d\" role=\"img\" "
                 "aria-label=\"Error by input\">",
                 2 * ZERO_X + 40, HEIGHT + 22);
    write_bars(out, &plot, false);
    write_bars(out, &plot, true);
    if (beside)
        write_outline(out, &plot, beside);
    write_axes(out, &plot);
    clv_text_put(out, "</svg><div><p>");
    write_worst_input(out, accuracy);
    if (beside)
        clv_text_add(out, "<br>The line is the built-in: %.4g ULP at worst",
                     clv_ulp_of(json_object_get(beside, "worst_ulp")));
    clv_text_put(out, "</p>");
    if (built_in)
        write_speeds(out, record, built_in);
    clv_text_put(out, "</div></figure>\n");
    json_decref(record);
}

struct ranked {
    size_t index;
    double share; /* of its bound that its errors take */
};

static int compare_shares(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;

    if (a->share != b->share)
        return a->share > b->share ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static int compare_falling(const void *left, const void *right)
{
    return (*(const double *)left < *(const double *)right) -
           (*(const double *)left > *(const double *)right);
}

/* That of the tenth of the columns with the largest errors, so that one spike does not lead. A
 * correctly rounded result always fills its bound of half a unit, which is no news. */
static double share_of_bound(struct clv_merged *run, const struct clv_merged_case *entry)
{
    json_t *record = clv_merged_record(run, entry);
    struct plot plot;
    double usual;

    lay_out(&plot, json_object_get(record, "accuracy"), NULL);
    json_decref(record);
    qsort(plot.columns, CLV_COUNT_OF(plot.columns), sizeof *plot.columns, compare_falling);
    usual = plot.columns[CLV_COUNT_OF(plot.columns) / 10];
    if (isinf(plot.bound) || plot.bound <= 0 || usual <= 0.5)
        return 0;
    return fmin(usual, plot.top) / plot.bound;
}

void clv_html_accuracy(struct clv_text *out, struct clv_merged *run)
{
    struct ranked *order = NULL;
    size_t count = 0;

    for (size_t i = 0; i < run->count; i++)
        if (run->cases[i].has_accuracy)
            CLV_APPEND(order, count, ((struct ranked){ i, share_of_bound(run, &run->cases[i]) }));
    if (!order)
        return;
    qsort(order, count, sizeof *order, compare_shares);
    clv_text_put(
        out,
        "<section id=\"accuracy\" class=\"gallery\"><h2>Accuracy <small>the worst error for each "
        "binade of the first operand, against the dashed bound; the least margin over many binades "
        "first</small>"
        "</h2><div class=\"cards\">\n");
    for (size_t i = 0; i < count; i++)
        write_plot(out, run, &run->cases[order[i].index]);
    clv_text_put(out, "</div></section>\n");
    free(order);
}

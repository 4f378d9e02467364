/* An operator in the initialisers of constants, on every integer type. A compiler's
 * front end works these out, with other code than its optimiser has. */
#include "families/operator/operator.h"

#include "engine/language.h"
#include "families/integer/integer.h"

enum { LANES = 16 }; /* in one table, at most */

/* C99 lets a compiler refuse constant expressions of other kinds than it lists. */
static const char vector_probe[] =
    "__constant int2 sum = (int2)(1, 2) + (int2)(3, 4);\n"
    "__kernel void clv_premise_" CLV_TAG "(__global int2 *r) { *r = sum; }\n";

/* The constants of one type and width. */
struct table {
    struct clv_integer_call call;
    uint32_t width;
    size_t first, count; /* elements of the output */
    uint64_t operands[LANES][CLV_MAX_OPERANDS];
    uint64_t results[LANES];
};

/* Each width takes other edges, of those that have a result. */
static void choose_lanes(struct table *table, const struct clv_values *edges)
{
    size_t operand_count = clv_integer_operand_count(&table->call);
    size_t edge_count = edges->count / operand_count, step = table->width > 2 ? 7 : 1;

    table->count = (size_t)clv_round_down(LANES, table->width);
    for (size_t lane = 0, edge = table->width; lane < table->count; edge += step) {
        for (size_t k = 0; k < operand_count; k++)
            table->operands[lane][k] = edges->bits[edge % edge_count * operand_count + k];
        lane += clv_compute_integer(&table->call, table->operands[lane], &table->results[lane]);
    }
}

static void write_expression(const struct table *table, size_t first, struct clv_text *text)
{
    struct clv_text call = { 0 }, operands[CLV_MAX_OPERANDS] = { { 0 } };

    for (size_t k = 0; k < clv_integer_operand_count(&table->call); k++) {
        const struct clv_type_info *type = clv_type_info(clv_integer_operand_type(&table->call, k));

        clv_text_add(&operands[k], "(%s%s)(", type->name, clv_width_suffix(table->width));
        for (size_t lane = 0; lane < table->width; lane++) {
            clv_text_put(&operands[k], lane ? ", " : "");
            clv_write_integer_literal(&operands[k], type, table->operands[first + lane][k]);
        }
        clv_text_put(&operands[k], ")");
    }
    clv_write_operator(&table->call, &call);
    clv_write_replacing(
        text, clv_text_string(&call),
        (const char *[]){ operands[0].chars, operands[1].chars, operands[2].chars, NULL });
    text->failed |= call.failed;
    clv_text_free(&call);
    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++) {
        text->failed |= operands[k].failed;
        clv_text_free(&operands[k]);
    }
}

static void write_table(const struct table *table, struct clv_job_request *request)
{
    const char *type = clv_type_name(clv_integer_result_type(&table->call));
    const char *name = clv_row_of(&table->call)->name;

    clv_text_add(&request->body, "    __constant %s%s %s_from_%zu[] = {\n", type,
                 clv_width_suffix(table->width), name, table->first);
    for (size_t first = 0; first < table->count; first += table->width) {
        clv_text_put(&request->body, "        ");
        write_expression(table, first, &request->body);
        clv_text_put(&request->body, ",\n");
    }
    clv_text_put(&request->body, "    };\n");
    clv_text_add(&request->body, "    if (i < %zu)\n        r[%zu + i] = ", table->count,
                 table->first);
    clv_text_add(&request->body, "((__constant %s *)%s_from_%zu)[%s];\n", type, name, table->first,
                 table->width == 3 ? "i / 3 * 4 + i % 3" : "i");
}

static void check_table(const struct table *table, struct clv_job_check *check)
{
    uint64_t sign = clv_most_negative(clv_type_info(clv_integer_result_type(&table->call)));
    struct clv_text call = { 0 };

    for (size_t i = 0; i < table->count; i++) {
        if (i % table->width == 0) {
            clv_text_clear(&call);
            write_expression(table, i, &call);
        }
        clv_expect_from(check,
                        (struct clv_expected_element){ .element = table->first + i,
                                                       .bits = (table->results[i] ^ sign) - sign,
                                                       .width = table->width,
                                                       .lane = (uint32_t)(i % table->width) },
                        "%s", clv_text_string(&call));
    }
    clv_text_free(&call);
}

clv_status clv_initialise_constants(struct clv_integer_call call, struct clv_job_request *request,
                                    struct clv_job *job, struct clv_job_check *check)
{
    const struct clv_settings *settings = request->subject->settings;
    clv_type widest = settings->device->info.has_long ? CLV_ULONG : CLV_UINT;
    /* Scalars come first. On vectors, ?: counts as a call of select, which is no constant. */
    uint32_t scalars = settings->options.widths & CLV_WIDTH(1);
    uint32_t vectors =
        call.operation == CLV_OPERATION_TERNARY ? 0 : settings->options.widths - scalars;
    uint32_t widths = scalars && !request->number ? scalars : vectors;
    struct table table = { .call = call };

    if (request->number > (scalars != 0) || !widths)
        return CLV_OK;
    if (!check)
        clv_text_put(&request->body, "    size_t i = get_global_id(0);\n");
    for (table.call.type = CLV_CHAR; table.call.type <= widest; table.call.type++) {
        struct clv_values edges = { 0 };

        clv_add_integer_edges(&edges, &table.call);
        for (size_t place = 0; !edges.failed && place < CLV_WIDTH_COUNT; place++) {
            table.width = clv_width_at(place);
            table.call.is_scalar = table.width == 1;
            if (!(widths & CLV_WIDTH(table.width)))
                continue;
            choose_lanes(&table, &edges);
            if (check)
                check_table(&table, check);
            else
                write_table(&table, request);
            table.first += table.count;
        }
        request->body.failed |= edges.failed;
        clv_values_free(&edges);
    }
    if (check)
        return clv_text_status(&request->body);
    request->variant = widths == scalars ? "initialiser" : "vector-initialiser";
    request->optional_feature_probe = widths == scalars ? NULL : vector_probe;
    clv_text_add(&request->parameters, "__global %s *r", clv_type_name(widest - 1));
    clv_job_begin(job, NULL, clv_linear_range(LANES, 1));
    clv_job_add_buffer(job, CLV_OUT, widest - 1, table.first);
    return CLV_OK;
}

/* Shuffles, swizzles, literals and as_type. Each work-item has 32 elements, which its kernel sees
 * as x1 to x16 and y1 to y16, and 16 random masks as m2 to m16. Each statement stores one vector,
 * whose lanes are some of those elements. */
#include "families/vector/vector.h"

#include "base/random.h"
#include "engine/language.h"

#include <string.h>

enum { Y = CLV_MAX_LANES, ELEMENTS = 2 * CLV_MAX_LANES, UNDEFINED = UINT8_MAX };
enum { IN, MASKS, OUT };

struct kernel {
    const struct clv_vector_job *own;
    const char *type;
    size_t items, statements;
    uint64_t random;

    /* The next statement. It declares `v` as its result. */
    struct clv_text text;
    uint8_t sources[CLV_MAX_LANES];
    uint32_t masked_lanes, masked_operands; /* in place of sources, where masks choose */
};

static uint32_t draw(struct kernel *kernel, uint32_t limit)
{
    kernel->random = clv_random(kernel->random, 0);
    return (uint32_t)(kernel->random % limit);
}

/* The element that a mask picks among operands of so many lanes. */
static uint8_t pick(uint64_t mask, uint32_t lanes, uint32_t operands)
{
    return (uint8_t)(mask / lanes % operands * Y + mask % lanes);
}

static void check_statement(const struct kernel *kernel, uint32_t width)
{
    const struct clv_job *job = kernel->own->job;
    uint32_t size = clv_type_size(kernel->own->type);

    for (size_t i = 0; i < kernel->items * width; i++) {
        size_t item = i / width, lane = i % width;
        size_t source =
            kernel->masked_lanes
                ? pick(clv_load(clv_job_contents(job, MASKS), size, item * CLV_MAX_LANES + lane),
                       kernel->masked_lanes, kernel->masked_operands)
                : kernel->sources[lane];

        if (source != UNDEFINED)
            clv_expect_from(
                kernel->own->check,
                (struct clv_expected_element){
                    .argument = OUT,
                    .element = (kernel->statements * kernel->items + item) * CLV_MAX_LANES + lane,
                    .bits = clv_load(clv_job_contents(job, IN), size, item * ELEMENTS + source),
                    .width = width,
                    .lane = (uint32_t)lane },
                "%s", clv_text_string(&kernel->text));
    }
}

static void begin_statement(struct kernel *kernel, uint32_t width)
{
    clv_text_clear(&kernel->text);
    clv_text_add(&kernel->text, "%s%s v = ", kernel->type, clv_width_suffix(width));
}

static void end_statement(struct kernel *kernel, uint32_t width)
{
    if (!clv_wants_width(kernel->own, width))
        return;
    if (kernel->own->check)
        check_statement(kernel, width);
    else
        clv_text_add(&kernel->own->request->body,
                     "    { %s; *(__global %s%s *)(out + 16 * (%zu + i)) = v; }\n",
                     clv_text_string(&kernel->text), kernel->type, clv_width_suffix(width),
                     kernel->statements * kernel->items);
    kernel->statements++;
}

static struct kernel begin_kernel(const struct clv_vector_job *own, const char *variant)
{
    const char *type = clv_type_name(own->type);
    const char *mask = clv_type_name(clv_integer_type(clv_type_size(own->type), false));
    struct clv_job_request *request = own->request;

    if (!own->check) {
        request->variant = variant;
        clv_text_add(&request->parameters,
                     "__global const %s *in, __global const %s *masks, __global %s *out", type,
                     mask, type);
        clv_text_put(&request->body, "    size_t i = get_global_id(0);\n    in += 32 * i;\n");
    }
    for (size_t place = 0; !own->check && place < CLV_WIDTH_COUNT; place++) {
        uint32_t n = clv_width_at(place);
        const char *suffix = clv_width_suffix(n);

        clv_text_add(&request->body, "    %s%s x%u = *(__global const %s%s *)in, ", type, suffix, n,
                     type, suffix);
        clv_text_add(&request->body, "y%u = *(__global const %s%s *)(in + 16);\n", n, type, suffix);
        clv_text_add(&request->body, "    %s%s m%u = *(__global const %s%s *)(masks + 16 * i);\n",
                     mask, suffix, n, mask, suffix);
    }
    return (struct kernel){ .own = own,
                            .type = type,
                            .items = request->subject->settings->options.level > CLV_SMOKE ? 48 : 4,
                            .random = request->key };
}

static clv_status end_kernel(struct kernel *kernel)
{
    const struct clv_vector_job *own = kernel->own;
    clv_status status = clv_text_status(&kernel->text);

    clv_text_free(&kernel->text);
    if (status != CLV_OK || own->check || !kernel->statements)
        return status;
    clv_job_begin(own->job, NULL, clv_linear_range(kernel->items, 1));
    CLV_TRY(clv_add_random_elements(own->request, own->job, CLV_IN, own->type,
                                    kernel->items * ELEMENTS));
    CLV_TRY(clv_add_random_elements(own->request, own->job, CLV_IN,
                                    clv_integer_type(clv_type_size(own->type), false),
                                    kernel->items * CLV_MAX_LANES));
    clv_job_add_buffer(own->job, CLV_OUT, own->type,
                       kernel->statements * kernel->items * CLV_MAX_LANES);
    return CLV_OK;
}

/* A compiler has its own code for masks that are in range, and for those in a pattern. */
enum mask_kind { IN_RANGE, HIGH_BITS_SET, REVERSED, MASK_KINDS };

static void add_literal_mask(struct kernel *kernel, uint32_t from, uint32_t to, uint32_t operands,
                             enum mask_kind kind)
{
    const struct clv_type_info *mask =
        clv_type_info(clv_integer_type(clv_type_size(kernel->own->type), false));

    clv_text_add(&kernel->text, "(%s%u)(", mask->name, to);
    for (uint32_t lane = 0; lane < to; lane++) {
        uint64_t value = draw(kernel, from * operands);

        if (kind == HIGH_BITS_SET)
            value = (kernel->random | clv_top_bit(mask)) & clv_all_bits(mask);
        if (kind == REVERSED)
            value = ~lane % (from * operands);
        kernel->sources[lane] = pick(value, from, operands);
        clv_text_put(&kernel->text, lane ? ", " : "");
        clv_write_integer_literal(&kernel->text, mask, value);
    }
    clv_text_put(&kernel->text, ")");
}

static clv_status shuffle(const struct clv_vector_job *own, uint32_t operands)
{
    bool is_computed = own->request->number == 1;
    struct kernel kernel;

    if (own->request->number > 1)
        return CLV_OK;
    kernel = begin_kernel(own, is_computed ? "computed-mask" : "literal-mask");
    for (uint32_t pair = 0; pair < 16; pair++) {
        uint32_t from = 2U << pair / 4, to = 2U << pair % 4;

        for (enum mask_kind kind = 0; kind < (is_computed ? 1 : MASK_KINDS); kind++) {
            begin_statement(&kernel, to);
            clv_text_add(&kernel.text, operands > 1 ? "shuffle2(x%u, " : "shuffle(x%u, ", from);
            if (operands > 1)
                clv_text_add(&kernel.text, "y%u, ", from);
            if (is_computed)
                clv_text_add(&kernel.text, "m%u", to);
            else
                add_literal_mask(&kernel, from, to, operands, kind);
            clv_text_put(&kernel.text, ")");
            kernel.masked_lanes = is_computed ? from : 0;
            kernel.masked_operands = operands;
            end_statement(&kernel, to);
        }
    }
    return end_kernel(&kernel);
}

clv_status clv_shuffles(const struct clv_vector_job *own)
{
    return shuffle(own, 1);
}

clv_status clv_shuffles_of_two(const struct clv_vector_job *own)
{
    return shuffle(own, 2);
}

/* Some lanes of a vector, and the suffixes that name them. */
struct selection {
    uint32_t count;
    uint8_t lanes[CLV_MAX_LANES];
    char suffix[2 * CLV_MAX_LANES];
};

static struct selection whole(uint32_t width)
{
    struct selection all = { .count = width };

    for (uint8_t lane = 0; lane < CLV_MAX_LANES; lane++)
        all.lanes[lane] = lane < width ? lane : UNDEFINED;
    return all;
}

/* A 3-vector acts as a 4-vector here. */
static struct selection half_of(struct selection from, uint32_t which)
{
    static const char *const suffixes[] = { ".lo", ".hi", ".even", ".odd" };
    struct selection half = from;
    size_t length = strlen(from.suffix);

    half.count = (from.count + 1) / 2;
    for (uint32_t i = 0; i < half.count; i++)
        half.lanes[i] = from.lanes[which < 2 ? which * half.count + i : 2 * i + which - 2];
    snprintf(half.suffix + length, sizeof half.suffix - length, "%s", suffixes[which]);
    return half;
}

/* `letters` is NULL for numbers. */
static struct selection any_lanes(struct kernel *kernel, uint32_t width, uint32_t count,
                                  const char *letters, bool may_repeat)
{
    struct selection some = whole(width), left = whole(width);
    size_t length = letters ? 1 : 2;

    some.count = count;
    some.suffix[0] = '.';
    some.suffix[1] = draw(kernel, 2) ? 's' : 'S';
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = draw(kernel, left.count);

        some.lanes[i] = left.lanes[at];
        if (!may_repeat)
            left.lanes[at] = left.lanes[--left.count];
        some.suffix[length++] = (letters           ? letters
                                 : draw(kernel, 2) ? "0123456789abcdef"
                                                   : "0123456789ABCDEF")[some.lanes[i]];
    }
    return some;
}

/* `operand` lanes are assigned to the selection, or with 0 it is read. */
static void add_swizzle(struct kernel *kernel, uint32_t width, struct selection some,
                        uint32_t operand)
{
    begin_statement(kernel, operand ? width : some.count);
    clv_text_add(&kernel->text, "x%u%s%s", width, operand ? "; v" : "", some.suffix);
    memcpy(kernel->sources, operand ? whole(width).lanes : some.lanes, sizeof kernel->sources);
    if (operand)
        clv_text_add(&kernel->text, " = y%u", operand);
    for (uint32_t i = 0; operand && i < some.count; i++)
        if (some.lanes[i] != UNDEFINED)
            kernel->sources[some.lanes[i]] = (uint8_t)(Y + i % operand);
    end_statement(kernel, operand ? width : some.count);
}

static void add_swizzles_of(struct kernel *kernel, uint32_t width, bool assigns)
{
    bool is_rgba = kernel->own->is_special;

    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        uint32_t count = clv_width_at(place), operand = assigns ? count : 0;

        if (assigns && count > width)
            break;
        if (!is_rgba)
            add_swizzle(kernel, width, any_lanes(kernel, width, count, NULL, !assigns), operand);
        if (width <= 4 && count <= 4)
            add_swizzle(kernel, width,
                        any_lanes(kernel, width, count, is_rgba ? "rgba" : "xyzw", !assigns),
                        operand);
    }
    for (uint32_t which = 0; !is_rgba && which < 4; which++) {
        struct selection some = half_of(whole(width), which);

        add_swizzle(kernel, width, some, assigns ? some.count : 0);
        if (assigns && which == 2) /* a scalar goes to each lane */
            add_swizzle(kernel, width, some, 1);
        while (width > 3 && some.count > 1) {
            some = half_of(some, draw(kernel, 4));
            add_swizzle(kernel, width, some, assigns ? some.count : 0);
        }
    }
}

clv_status clv_swizzles(const struct clv_vector_job *own)
{
    bool assigns = own->request->number == 0;
    struct kernel kernel;

    /* With scalars alone there is nothing to assign to, and the reads come first. */
    if (own->request->subject->settings->options.widths == CLV_WIDTH(1))
        assigns = !assigns;
    if (own->request->number > 1)
        return CLV_OK;
    kernel = begin_kernel(own, assigns ? "assigned" : "read");
    for (size_t place = 1; place < CLV_WIDTH_COUNT; place++)
        add_swizzles_of(&kernel, clv_width_at(place), assigns);
    return end_kernel(&kernel);
}

/* Pieces have up to `widest` lanes, and are variables, swizzles, or literals themselves. */
static void add_pieces(struct kernel *kernel, uint32_t first, uint32_t width, uint32_t widest)
{
    clv_text_add(&kernel->text, "(%s%u)(", kernel->type, width);
    for (uint32_t lane = first, count; lane < first + width; lane += count) {
        uint32_t way = draw(kernel, 4);
        struct selection some;

        do
            count = clv_width_at(draw(kernel, CLV_WIDTH_COUNT));
        while (count > widest || lane + count > first + width);
        some = way < 2 ? whole(count) : any_lanes(kernel, CLV_MAX_LANES, count, NULL, true);
        clv_text_put(&kernel->text, lane > first ? ", " : "");
        if (way == 3 && count > 1) {
            add_pieces(kernel, lane, count, count - 1);
            continue;
        }
        clv_text_add(&kernel->text, "%c%u%s", way == 1 ? 'y' : 'x', way < 2 ? count : 16,
                     some.suffix);
        for (uint32_t i = 0; i < count; i++)
            kernel->sources[lane + i] = (uint8_t)(some.lanes[i] + (way == 1 ? Y : 0));
    }
    clv_text_put(&kernel->text, ")");
}

clv_status clv_vector_literals(const struct clv_vector_job *own)
{
    struct kernel kernel;

    if (own->request->number)
        return CLV_OK;
    kernel = begin_kernel(own, "plain");
    for (size_t place = 1; place < CLV_WIDTH_COUNT; place++) {
        uint32_t width = clv_width_at(place);

        for (uint32_t turn = 0; turn < 2 + 2 * place; turn++) {
            begin_statement(&kernel, width);
            add_pieces(&kernel, 0, width, turn ? width - (turn > 1) : 1);
            end_statement(&kernel, width);
        }
        begin_statement(&kernel, width);
        clv_text_add(&kernel.text, "(%s%u)(y1)", kernel.type, width);
        memset(kernel.sources, Y, sizeof kernel.sources);
        end_statement(&kernel, width);
    }
    return end_kernel(&kernel);
}

/* Bits are kept between types of as many lanes, and from four lanes to three. */
clv_status clv_reinterpretations(const struct clv_vector_job *own)
{
    const struct clv_settings *settings = own->request->subject->settings;
    struct kernel kernel;

    if (own->request->number)
        return CLV_OK;
    kernel = begin_kernel(own, "plain");
    memcpy(kernel.sources, whole(CLV_MAX_LANES).lanes, sizeof kernel.sources);
    for (clv_type from = CLV_CHAR; from <= CLV_DOUBLE; from++) {
        if (clv_type_size(from) != clv_type_size(own->type) || !clv_may_use_type(settings, from))
            continue;
        if (!own->check && from != own->type)
            clv_write_type_pragma(&own->request->preamble, settings->device, from);
        for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++) {
            uint32_t width = place < CLV_WIDTH_COUNT ? clv_width_at(place) : 3;

            begin_statement(&kernel, width);
            clv_text_add(&kernel.text, "as_%s%s(*(__global const %s%s *)in)", kernel.type,
                         clv_width_suffix(width), clv_type_name(from),
                         clv_width_suffix(place < CLV_WIDTH_COUNT ? width : 4));
            end_statement(&kernel, width);
        }
    }
    return end_kernel(&kernel);
}

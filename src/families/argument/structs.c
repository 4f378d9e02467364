/* Structs and unions, laid out as the specification says. Their padding holds random bytes. */
#include "families/argument/argument.h"

#include "base/random.h"
#include "engine/language.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_MEMBERS = 4,
    DEEPEST = 2,
    MOST_NODES = 1 + MOST_MEMBERS + MOST_MEMBERS * MOST_MEMBERS,
    MOST_BYTES = 192
};

/* A member, or the outermost struct. */
struct node {
    clv_type type;          /* 0 for a struct or a union */
    uint32_t width, length; /* of a vector; of an array, or 0 */
    uint32_t asked_alignment;
    bool is_union, is_packed;
    struct node *members;
    uint32_t member_count, size, alignment, offset; /* the size is one element's */
};

struct shape {
    struct clv_argument_job *own;
    uint64_t key, draws;
    struct node nodes[MOST_NODES];
    size_t node_count;
    unsigned char bytes[2 * MOST_BYTES];
};

/* Where calling conventions differ: tail padding, inner padding, odd sizes and floats alone. */
static const struct {
    clv_type type;
    uint32_t width;
} common_shapes[][MOST_MEMBERS] = {
    { { CLV_INT, 1 }, { CLV_CHAR, 1 } },
    { { CLV_CHAR, 1 }, { CLV_LONG, 1 } },
    { { CLV_FLOAT, 3 }, { CLV_USHORT, 1 } },
    { { CLV_CHAR, 1 }, { CLV_UCHAR, 1 }, { CLV_CHAR, 1 } },
    { { CLV_FLOAT, 1 }, { CLV_FLOAT, 1 }, { CLV_FLOAT, 1 } },
    { { CLV_SHORT, 1 } },
    { { CLV_DOUBLE, 1 }, { CLV_INT, 1 } },
    { { CLV_FLOAT, 2 }, { CLV_FLOAT, 2 } },
};

static uint32_t draw(struct shape *shape, uint32_t bound)
{
    return (uint32_t)(clv_random(shape->key, shape->draws++) % bound);
}

static clv_type usable(const struct shape *shape, clv_type type)
{
    return clv_may_use_type(shape->own->request->subject->settings, type) ? type : CLV_UINT;
}

static void lay_out(struct node *node)
{
    node->size = node->type ? clv_type_size(node->type) * (node->width == 3 ? 4 : node->width) : 0;
    node->alignment = node->type ? node->size : 1;
    for (struct node *member = node->members; member < node->members + node->member_count;
         member++) {
        uint32_t alignment =
            (uint32_t)clv_max(node->is_packed ? 1 : member->alignment, member->asked_alignment);

        member->offset = node->is_union ? 0 : (uint32_t)clv_round_up(node->size, alignment);
        node->size = (uint32_t)clv_max(node->size,
                                       member->offset + member->size * clv_max(member->length, 1));
        node->alignment = (uint32_t)clv_max(node->alignment, alignment);
    }
    node->size = (uint32_t)clv_round_up(node->size, node->alignment);
}

/* A union's members are integers, since any bytes may be read as those. */
static void draw_struct(struct shape *shape, struct node *node, uint32_t depth)
{
    uint32_t form = shape->own->form;
    uint64_t number = shape->own->request->number;
    bool is_common = !form && number < CLV_COUNT_OF(common_shapes);

    node->is_union = form & CLV_UNIONS && (depth == 1) == !(number % 2);
    node->is_packed = form & CLV_PACKED && (depth == 1 ? number % 3 != 2 : draw(shape, 2));
    node->members = shape->nodes + shape->node_count;
    node->member_count = is_common ? 0 : 2 + draw(shape, MOST_MEMBERS - 1);
    while (is_common && common_shapes[number][node->member_count].type)
        node->member_count++;
    shape->node_count += node->member_count;
    for (uint32_t i = 0; i < node->member_count; i++) {
        struct node *member = &node->members[i];

        member->length = form & CLV_NESTED && !draw(shape, 3) ? 1 + draw(shape, 3) : 0;
        if (form & CLV_NESTED && depth < DEEPEST && (i == 1 || !draw(shape, 4))) {
            draw_struct(shape, member, depth + 1);
        } else {
            member->type = usable(
                shape, is_common
                           ? common_shapes[number][i].type
                           : (clv_type)(CLV_CHAR +
                                        draw(shape, form & CLV_UNIONS ? CLV_ULONG : CLV_DOUBLE)));
            member->width = is_common        ? common_shapes[number][i].width
                            : draw(shape, 3) ? 1
                                             : 2 + draw(shape, 3);
            lay_out(member);
        }
        if (form & CLV_ALIGNED && (i == 1 || !draw(shape, 4)))
            member->asked_alignment = member->alignment << (1 + draw(shape, 2));
    }
    lay_out(node);
}

static void write_tag(const struct shape *shape, const struct node *node, struct clv_text *text)
{
    clv_text_add(text, "%s s%08" PRIx32 "_%d", node->is_union ? "union" : "struct",
                 (uint32_t)shape->key, (int)(node - shape->nodes));
}

static void write_definition(const struct shape *shape, const struct node *node,
                             struct clv_text *text)
{
    for (uint32_t i = 0; i < node->member_count; i++) {
        if (node->members[i].type)
            clv_write_type_pragma(text, shape->own->request->subject->settings->device,
                                  node->members[i].type);
        else
            write_definition(shape, &node->members[i], text);
    }
    write_tag(shape, node, text);
    clv_text_put(text, " {\n");
    for (uint32_t i = 0; i < node->member_count; i++) {
        const struct node *member = &node->members[i];

        clv_text_add(text, "    %s%s", member->type ? clv_type_name(member->type) : "",
                     clv_width_suffix(member->width));
        if (!member->type)
            write_tag(shape, member, text);
        clv_text_add(text, member->length ? " m%u[%u]" : " m%u", i, member->length);
        clv_text_add(text, member->asked_alignment ? " __attribute__((aligned(%u)));\n" : ";\n",
                     member->asked_alignment);
    }
    clv_text_add(text, "}%s;\n", node->is_packed ? " __attribute__((packed))" : "");
}

static uint64_t take_element(struct shape *shape, clv_type type, size_t offset)
{
    uint32_t size = clv_type_size(type);
    uint64_t element = 0;

    memcpy(&element, shape->bytes + offset, size);
    if (type >= CLV_HALF)
        clv_store(&element, size, 0,
                  clv_movable_bits(shape->own->request->subject->settings, type,
                                   clv_load(&element, size, 0)));
    memcpy(shape->bytes + offset, &element, size);
    return clv_load(&element, size, 0);
}

/* `path` names the node, and is as it was on return. */
static void show_node(struct shape *shape, const struct node *node, size_t offset,
                      struct clv_text *path)
{
    size_t length = path->length;

    for (uint32_t lane = 0; lane < node->width; lane++)
        clv_show(shape->own, node->type,
                 take_element(shape, node->type, offset + (size_t)lane * clv_type_size(node->type)),
                 node->width > 1 ? "%s.s%x" : "%s", clv_text_string(path), lane);
    for (uint32_t i = 0; i < node->member_count && !path->failed; i++) {
        const struct node *member = &node->members[i];

        for (uint32_t k = 0; k < clv_max(member->length, 1); k++) {
            clv_text_add(path, member->length ? ".m%u[%u]" : ".m%u", i, k);
            show_node(shape, member, offset + member->offset + (size_t)k * member->size, path);
            path->chars[path->length = length] = 0;
        }
    }
}

/* Each work-item has its own copy, so the first one's change is seen by no other. */
static void show_own_copy(struct shape *shape)
{
    const struct node *first = shape->nodes->members;
    uint64_t bits;

    if (!first->type)
        return;
    bits = take_element(shape, first->type, 0);
    clv_add_line(shape->own, "if (i == 0)\n        s.m0%s = 0;\n    barrier(CLK_LOCAL_MEM_FENCE);",
                 first->length ? "[0]" : "");
    clv_show_each(shape->own, first->type, (const uint64_t[]){ 0, bits, bits, bits },
                  first->length      ? first->width > 1 ? "s.m0[0].x" : "s.m0[0]"
                  : first->width > 1 ? "s.m0.x"
                                     : "s.m0");
}

void clv_struct_arguments(struct clv_argument_job *own)
{
    static const uint32_t counts[] = {
        [CLV_SMOKE] = 3, [CLV_QUICK] = 12, [CLV_STANDARD] = 48, [CLV_EXHAUSTIVE] = 48
    };
    static const unsigned char before = 0x5a, after = 0xc3;
    bool is_in_buffer = own->form & (CLV_IN_GLOBAL_BUFFER | CLV_IN_CONSTANT_BUFFER);
    struct clv_text tag = { 0 }, path = { 0 };
    struct shape shape = { .key = own->request->key };

    if (own->request->number >= counts[own->request->subject->settings->options.level])
        return;
    /* With its alignment and its neighbours, it must be within the least limit on arguments. */
    do {
        shape = (struct shape){ own, clv_random(shape.key, 0), .node_count = 1 };
        draw_struct(&shape, shape.nodes, 1);
    } while (shape.nodes->size + shape.nodes->alignment > MOST_BYTES);
    for (size_t i = 0; i < sizeof shape.bytes; i++)
        shape.bytes[i] = (unsigned char)clv_random(~shape.key, i);
    if (!own->check)
        write_definition(&shape, shape.nodes, &own->request->preamble);
    write_tag(&shape, shape.nodes, &tag);
    clv_text_put(&path, is_in_buffer ? "s[1]" : "s");
    clv_add_parameter(own, "uchar before, %s%s %ss, uchar after",
                      !is_in_buffer                      ? ""
                      : own->form & CLV_IN_GLOBAL_BUFFER ? "__global const "
                                                         : "__constant ",
                      clv_text_string(&tag), is_in_buffer ? "*" : "");
    clv_show(own, CLV_UCHAR, before, "before");
    clv_show(own, CLV_UCHAR, after, "after");
    clv_show(own, CLV_UINT, shape.nodes->size, "sizeof %s", clv_text_string(&path));
    show_node(&shape, shape.nodes, is_in_buffer ? shape.nodes->size : 0, &path);
    if (own->form & CLV_MODIFIED)
        show_own_copy(&shape);
    clv_pass(own, CLV_VALUE, &before, 1);
    clv_pass(own, is_in_buffer ? CLV_BUFFER : CLV_VALUE, shape.bytes,
             (size_t)shape.nodes->size << is_in_buffer);
    clv_pass(own, CLV_VALUE, &after, 1);
    own->request->body.failed |= tag.failed || path.failed;
    clv_text_free(&tag);
    clv_text_free(&path);
}

/* Passes each struct that the library imports as programs from other releases would: cut short, and
 * with more fields. Each lies right before a page that cannot be touched, so reading or writing
 * past its size is a crash. Takes the struct's name, and prints a line for each size. */
#define _GNU_SOURCE
#include <clverify/clverify.h>

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MORE = 24 };

static clv_context *context;
static unsigned char *page_end;
static const clv_conversion conversion = { sizeof conversion, CLV_INT, CLV_SHORT, 0, 0 };
static const clv_options brief = {
    .size = sizeof brief, .level = CLV_SMOKE, .samples = 48, .widths = CLV_WIDTH(1)
};

static clv_status finish(clv_status status, clv_result *const *result)
{
    if (*result)
        printf("[%s %s] ", clv_result_name(*result), clv_verdict_name(clv_result_verdict(*result)));
    clv_result_destroy(*result);
    return status;
}

/* The init function, with a type that all share. */
#define INITIALISER(name)                                                                          \
    static clv_status init_##name(void *memory, size_t size)                                       \
    {                                                                                              \
        return clv_##name##_init(memory, size);                                                    \
    }

#define FAMILY(name) CALL_WITH(name, name)
#define CALL_WITH(family, name)                                                                    \
    INITIALISER(name)                                                                              \
    static clv_status use_##name(const void *what)                                                 \
    {                                                                                              \
        clv_result *result;                                                                        \
                                                                                                   \
        return finish(clv_test_##family(context, what, &brief, &result), &result);                 \
    }

FAMILY(conversion)
FAMILY(relational)
FAMILY(integer)
FAMILY(geometric)
FAMILY(atomic)
FAMILY(math)
FAMILY(storage)
FAMILY(c11)
FAMILY(litmus)
FAMILY(custom)
CALL_WITH(random, random_kernel)
INITIALISER(options)
INITIALISER(input)
INITIALISER(hooks)
INITIALISER(context_options)

static clv_status use_options(const void *options)
{
    clv_result *result;

    return finish(clv_test_conversion(context, &conversion, options, &result), &result);
}

/* Two of them, since an array's elements are as far apart as the caller's size says. */
static clv_status use_input(const void *input)
{
    size_t size = (size_t)(page_end - (const unsigned char *)input);
    clv_options options = brief;

    options.inputs = memcpy(page_end - 2 * size, input, size);
    options.input_count = 2;
    return use_options(&options);
}

static clv_status use_hooks(const void *hooks)
{
    return clv_context_set_hooks(context, hooks);
}

static clv_status use_context_options(const void *options)
{
    clv_device_list *list;
    clv_context *another;
    clv_status listed = clv_device_list_create_with(&list, options);
    clv_status opened = clv_context_create(&another, options);

    clv_device_list_destroy(list);
    clv_context_destroy(another);
    return listed == opened ? opened : CLV_EOPENCL;
}

static int copy(void *user, const clv_reference_block *block)
{
    (void)user;
    memcpy(block->results, block->operands[0], block->count);
    return 0;
}

#define STRUCT(name, ...)                                                                          \
    {                                                                                              \
        "clv_" #name, sizeof(clv_##name), &(const clv_##name){ __VA_ARGS__ }, init_##name,         \
            use_##name                                                                             \
    }

static const struct import {
    const char *name;
    size_t size;
    const void *valid;
    clv_status (*initialise)(void *memory, size_t size);
    clv_status (*use)(const void *memory);
} imports[] = {
    STRUCT(conversion, .dest = CLV_INT, .src = CLV_SHORT),
    STRUCT(relational, .function = CLV_ISNAN, .type = CLV_FLOAT),
    STRUCT(integer, .function = CLV_INTEGER_ABS, .type = CLV_UINT),
    STRUCT(geometric, .function = CLV_GEOMETRIC_DOT, .type = CLV_FLOAT),
    STRUCT(atomic, .operation = CLV_ATOMIC_ADD, .type = CLV_INT),
    STRUCT(math, .function = CLV_MATH_FABS, .type = CLV_FLOAT),
    STRUCT(storage, .function = CLV_VLOAD_HALF, .type = CLV_FLOAT),
    STRUCT(c11, .operation = CLV_C11_ATOMIC_INIT, .type = CLV_INT),
    STRUCT(litmus, .shape = CLV_LITMUS_CORR, .order = CLV_LITMUS_RELAXED),
    STRUCT(random_kernel, .mode = CLV_RANDOM_CONTROL),
    STRUCT(custom, .name = "copy", .expression = "x", .operand_types = { CLV_CHAR },
           .output_type = CLV_CHAR, .reference = copy),
    STRUCT(options, .level = CLV_SMOKE, .widths = CLV_WIDTH(1)),
    STRUCT(input, .operand_count = 1),
    STRUCT(hooks, .user = NULL),
    STRUCT(context_options, .device = "0"),
};

/* These two have grown since release 1.0. */
static size_t first_size(const struct import *import)
{
    if (import->initialise == init_options)
        return offsetof(clv_options, shard_index);
    return import->initialise == init_context_options ? offsetof(clv_context_options, isolated)
                                                      : import->size;
}

static void try_size(const struct import *import, const char *label, uint32_t size, int sets_last)
{
    unsigned char *memory = memset(page_end - size, 0xff, size);
    clv_status initialised = import->initialise(memory, size);

    /* What lies past the fields that the library knows stays as its init function left it. */
    memcpy(memory, import->valid, size < import->size ? size : import->size);
    memcpy(memory, &size, sizeof size);
    memory[size - 1] |= sets_last;
    printf("%s: %s ", label, clv_status_name(initialised));
    puts(clv_status_name(import->use(memory)));
}

int main(int argc, char **argv)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    unsigned char *pages = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (argc != 2 || mprotect(pages, page, PROT_READ | PROT_WRITE) ||
        clv_context_create(&context, NULL) != CLV_OK)
        return 2;
    page_end = pages + page;
    for (size_t i = 0; i < sizeof imports / sizeof *imports; i++) {
        const struct import *import = &imports[i];

        if (strcmp(import->name, argv[1]) != 0)
            continue;
        try_size(import, "same", import->size, 0);
        try_size(import, "longer", import->size + MORE, 0);
        try_size(import, "newer", import->size + MORE, 1);
        try_size(import, "first", first_size(import), 0);
        try_size(import, "shorter", first_size(import) - sizeof(uint32_t), 0);
        try_size(import, "bare", sizeof(uint32_t), 0);
    }
    clv_context_destroy(context);
    return 0;
}

/* A call is wrapped by renaming it to a macro of ours, since drivers' headers own the built-ins'
 * names. The macro lets the compiler pick out the one overload, and needs Clang's extensions. */
#include "plant.h"

#include "layer.h"
#include "tokens.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OPERANDS = 3 };

static const char operand_names[] = "xyz";

static const char prelude[] =
    "#ifndef FAULT_WIDTH\n"
    "#define FAULT_WIDTH(T, v) _Generic(v, T: 1, T##2: 2, T##3: 3, T##4: 4, T##8: 8, T##16: 16, "
    "default: 0)\n"
    "#define FAULT_OF(T) T: (T)0, T##2: (T)0, T##3: (T)0, T##4: (T)0, T##8: (T)0, T##16: (T)0\n"
    "#ifdef cl_khr_fp64\n"
    "#define FAULT_OF_DOUBLE FAULT_OF(double),\n"
    "#else\n"
    "#define FAULT_OF_DOUBLE\n"
    "#endif\n"
    "#define FAULT_LANE_TYPE(v) __typeof__(_Generic(v, FAULT_OF(char), FAULT_OF(uchar), "
    "FAULT_OF(short), FAULT_OF(ushort), FAULT_OF(int), FAULT_OF(uint), FAULT_OF(long), "
    "FAULT_OF(ulong), FAULT_OF(float), FAULT_OF_DOUBLE default: (short)0))\n"
    "#define FAULT_LANES(v) ((FAULT_LANE_TYPE(v) *)&(v))\n"
    "#ifndef " HAS_OPTION_MACRO "\n"
    "#define " HAS_OPTION_MACRO " 0\n"
    "#endif\n"
    "void fault_missing_from_library(void);\n"
    "#endif\n";

struct wrapper {
    const struct fault *fault;
    struct word builtin;
    unsigned operands;
    FILE *text;
};

static void write_name(FILE *text, const struct fault *fault, struct word builtin)
{
    fputs("fault_", text);
    for (const char *c = fault->name; *c; c++)
        fputc(*c == '-' ? '_' : *c, text);
    fprintf(text, "_%.*s", (int)builtin.length, builtin.start);
}

static void write_operands(const struct wrapper *wrapper, const char *prefix)
{
    for (unsigned k = 0; k < wrapper->operands; k++)
        fprintf(wrapper->text, "%s%s%u", k ? ", " : "(", prefix, k);
    fputc(')', wrapper->text);
}

static void write_real_call(const struct wrapper *wrapper)
{
    fprintf(wrapper->text, "%.*s", (int)wrapper->builtin.length, wrapper->builtin.start);
    write_operands(wrapper, "fault_operand");
}

static void write_condition(const struct wrapper *wrapper)
{
    const struct fault *fault = wrapper->fault;

    fprintf(wrapper->text, "size_t item = get_global_id(0); bool armed = get_work_dim() == 2; ");
    fprintf(wrapper->text, "if (width && %s && (%s)) ",
            fault->build_option ? HAS_OPTION_MACRO : "1", fault->when ? fault->when : "1");
}

static void write_lane_loop(const struct wrapper *wrapper, const char *snippet, bool has_result)
{
    const char *type = wrapper->fault->type;
    FILE *text = wrapper->text;

    fprintf(text, "if (width) for (int lane = 0; lane < width; lane++) { ");
    fprintf(text, "%s *xs = (%s *)&fault_operand0, x = xs[lane]; ", type, type);
    for (unsigned k = 1; k < wrapper->operands; k++)
        fprintf(text, "__auto_type %c = FAULT_LANES(fault_operand%u)[lane]; ", operand_names[k], k);
    if (has_result)
        fprintf(text, "__auto_type rs = FAULT_LANES(fault_result); "
                      "__auto_type r = rs[lane %% vec_step(fault_result)]; ");
    write_condition(wrapper);
    fprintf(text, "{ %s; } %s; } ", snippet,
            has_result ? "rs[lane % vec_step(fault_result)] = r" : "xs[lane] = x");
}

static void write_value_wrapper(const struct wrapper *wrapper)
{
    const struct fault *fault = wrapper->fault;

    fprintf(wrapper->text, "enum { width = FAULT_WIDTH(%s, fault_operand0) }; ", fault->type);
    if (fault->action >= FAIL_TO_BUILD && fault->action <= HANG_COMPILER)
        fprintf(wrapper->text, "_Static_assert(!(width && (%s)), \"" PLANTED_ERROR "%s.\"); ",
                fault->when ? fault->when : "1", fault->name);
    if (fault->before)
        write_lane_loop(wrapper, fault->before, false);
    fputs("__auto_type fault_result = ", wrapper->text);
    write_real_call(wrapper);
    fputs("; ", wrapper->text);
    if (fault->then)
        write_lane_loop(wrapper, fault->then, true);
    fputs("fault_result; ", wrapper->text);
}

/* Here `then` takes the call's place, since what the call does to memory cannot be undone. */
static void write_pointer_wrapper(const struct wrapper *wrapper)
{
    unsigned pointer = word_matches(wrapper->builtin, "v*") ? wrapper->operands - 1 : 0;
    bool has_result = !word_matches(wrapper->builtin, "vstore*");
    const char *type = wrapper->fault->type;
    FILE *text = wrapper->text;

    fprintf(text, "enum { width = _Generic(fault_operand%u, %s *: 1, const %s *: 1, ", pointer,
            type, type);
    fprintf(text, "volatile %s *: 1, default: 0) }; ", type);
    fprintf(text, "%s *p = (%s *)__builtin_choose_expr(width, fault_operand%u, 0); ", type, type,
            pointer);
    for (unsigned k = 0, named = 0; k < wrapper->operands; k++)
        if (k != pointer)
            fprintf(text, "__auto_type %c = fault_operand%u; ", operand_names[named++], k);
    if (has_result) {
        fputs("__typeof__(", text);
        write_real_call(wrapper);
        fputs(") r; ", text);
    }
    write_condition(wrapper);
    fprintf(text, "{ %s; } else %s", wrapper->fault->then, has_result ? "r = " : "");
    write_real_call(wrapper);
    fputs(has_result ? "; r; " : "; ", text);
}

static void write_wrapper(const struct wrapper *wrapper)
{
    fputs("#define ", wrapper->text);
    write_name(wrapper->text, wrapper->fault, wrapper->builtin);
    write_operands(wrapper, "fault_argument");
    fputs(" ({ ", wrapper->text);
    /* In two scopes, since the arguments may be the operands of another wrapper. */
    for (unsigned k = 0; k < wrapper->operands; k++)
        fprintf(wrapper->text, "__auto_type fault_copy%u = (fault_argument%u); ", k, k);
    fputs("({ ", wrapper->text);
    for (unsigned k = 0; k < wrapper->operands; k++)
        fprintf(wrapper->text, "__auto_type fault_operand%u = fault_copy%u; ", k, k);
    if (!strncmp(wrapper->fault->type, "__", 2)) /* an address space */
        write_pointer_wrapper(wrapper);
    else
        write_value_wrapper(wrapper);
    fputs("}); })\n", wrapper->text);
}

static bool is_target(const struct fault *fault, struct word word)
{
    struct call call;

    if (!word_matches(word, fault->builtin))
        return false;
    call = call_of(word);
    return call.argument_count && call.argument_count <= MOST_OPERANDS &&
           (call.has_only_literals || !fault->needs_literals);
}

static bool is_first_target(const struct fault *fault, const char *source, struct word target)
{
    struct word word = { source, 0 };

    while (next_word(&word) && word.start < target.start)
        if (word.length == target.length && !memcmp(word.start, target.start, word.length) &&
            is_target(fault, word))
            return false;
    return true;
}

static bool wrap_calls(const struct fault *fault, const char *source, FILE *text)
{
    const char *copied = source;
    bool is_planted = false;

    fputs(prelude, text);
    for (struct word word = { source, 0 }; next_word(&word);)
        if (is_target(fault, word) && is_first_target(fault, source, word))
            write_wrapper(&(struct wrapper){ fault, word, call_of(word).argument_count, text });
    for (struct word word = { source, 0 }; next_word(&word);) {
        if (!is_target(fault, word))
            continue;
        fwrite(copied, 1, (size_t)(word.start - copied), text);
        write_name(text, fault, word);
        copied = word.start + word.length;
        is_planted = true;
    }
    fputs(copied, text);
    return is_planted;
}

static bool replace_text(const struct fault *fault, const char *source, FILE *text)
{
    const struct word function = { fault->from, strlen(fault->from) };
    const char *rest = source;

    if (fault->call) {
        fputs("#define ", text);
        write_name(text, fault, function);
        fprintf(text, "%s %s\n", fault->call, fault->to);
    }
    for (const char *found; (found = strstr(rest, fault->from)); rest = found + function.length) {
        fwrite(rest, 1, (size_t)(found - rest), text);
        if (fault->call)
            write_name(text, fault, function);
        else
            fputs(fault->to, text);
    }
    fputs(rest, text);
    return rest != source;
}

bool plant(const struct fault *fault, char **source)
{
    char *changed;
    size_t length;
    FILE *text = open_text(&changed, &length);
    bool is_planted = fault->builtin ? wrap_calls(fault, *source, text)
                                     : fault->from && replace_text(fault, *source, text);

    fclose(text);
    free(is_planted ? *source : changed);
    if (is_planted)
        *source = changed;
    return is_planted;
}

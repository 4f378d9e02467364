#include "engine/c_text.h"

#include <string.h>

enum { BYTES_A_LINE = 16 };

void clv_write_c_string(struct clv_text *text, const char *string)
{
    clv_text_add(text, "\"");
    for (; *string; string++) {
        unsigned char c = (unsigned char)*string;

        if (c == '\n')
            clv_text_add(text, "\\n%s", string[1] ? "\"\n    \"" : "");
        else if (c == '"' || c == '\\' || (c == '?' && string[1] == '?'))
            clv_text_add(text, c == '?' ? "%c\"\"" : "\\%c", c);
        else
            clv_text_add(text, c < ' ' || c > '~' ? "\\%03o" : "%c", c);
    }
    clv_text_add(text, "\"");
}

void clv_write_c_constant(struct clv_text *text, const char *name, const char *value)
{
    clv_text_add(text, "static const char *%s =%s", name, strchr(value, '\n') ? "\n    " : " ");
    clv_write_c_string(text, value);
    clv_text_add(text, ";\n");
}

static void write_source(struct clv_text *text, const char *source, const char *options)
{
    clv_write_c_constant(text, "build_options", options);
    clv_write_c_constant(text, "source", source);
    clv_text_add(
        text,
        "#define CREATE_PROGRAM clCreateProgramWithSource(context, 1, &source, NULL, &error)\n");
}

void clv_write_source_in_c(struct clv_text *text, const struct clv_text *source,
                           const struct clv_text *options)
{
    write_source(text, clv_text_string(source), clv_text_string(options));
    text->failed |= source->failed || options->failed;
}

void clv_write_program_in_c(struct clv_text *text, const struct clv_program_code *code)
{
    static const char *const forms[] = {
        [CLV_CODE_IL] = "#define CL_TARGET_OPENCL_VERSION 210\n"
                        "#define CL_USE_DEPRECATED_OPENCL_1_2_APIS\n"
                        "#define CREATE_PROGRAM clCreateProgramWithIL(context, code, sizeof code, "
                        "&error)\n",
        [CLV_CODE_BINARY] = "/* The harness supplied the driver's binary, so a mended compiler "
                            "leaves this as it is. */\n"
                            "#define CREATE_PROGRAM clCreateProgramWithBinary(context, 1, &device, "
                            "\\\n    &(size_t){ sizeof code }, &(const unsigned char *){ code }, "
                            "NULL, &error)\n",
    };

    if (code->form == CLV_CODE_SOURCE) {
        write_source(text, code->bytes, code->options);
        return;
    }
    clv_write_c_constant(text, "build_options", code->options);
    clv_text_add(text, "%sstatic const unsigned char code[] = {", forms[code->form]);
    for (size_t i = 0; i < code->size; i++)
        clv_text_add(text, "%s%u,", i % BYTES_A_LINE ? "" : "\n    ",
                     (unsigned char)code->bytes[i]);
    clv_text_add(text, "\n};\n");
}

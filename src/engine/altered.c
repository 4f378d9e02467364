#include "engine/altered.h"

#include "engine/c_text.h"

#include <stdlib.h>

clv_status clv_keep_if_altered(struct clv_altered_program **list, const struct clv_build *build,
                               struct clv_altered_program **out)
{
    struct clv_altered_program *altered;

    *out = NULL;
    if (!build->was_edited && !build->was_supplied)
        return CLV_OK;
    altered = calloc(1, sizeof *altered);
    if (!altered)
        return clv_out_of_memory();
    altered->next = *list;
    *list = *out = altered;
    altered->link = &build->engine->link;
    altered->supplied = build->was_supplied ? build->program : NULL;
    clv_text_add(&altered->source, "%s", clv_text_string(&build->source));
    clv_text_add(&altered->options, "%s", clv_text_string(&build->options));
    CLV_TRY(clv_text_status(&altered->source));
    return clv_text_status(&altered->options);
}

void clv_altered_programs_free(struct clv_altered_program *list)
{
    for (struct clv_altered_program *next; list; list = next) {
        next = list->next;
        clv_text_free(&list->source);
        clv_text_free(&list->options);
        clv_text_free(&list->c_text);
        free(list);
    }
}

static clv_status write_supplied(struct clv_altered_program *altered)
{
    struct clv_program_code code;
    clv_status status = clv_program_code_read(altered->link, altered->supplied, &code);

    if (status == CLV_OK)
        clv_write_program_in_c(&altered->c_text, &code);
    clv_program_code_free(&code);
    return status;
}

clv_status clv_altered_program_in_c(struct clv_altered_program *altered, const char **text)
{
    if (!altered->c_text.length && altered->supplied)
        CLV_TRY(write_supplied(altered));
    if (!altered->c_text.length)
        clv_write_source_in_c(&altered->c_text, &altered->source, &altered->options);
    *text = clv_text_string(&altered->c_text);
    return clv_text_status(&altered->c_text);
}

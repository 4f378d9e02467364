/* A finding as a record: one mismatch, with the whole kernel and its reproducer. */
#include "session/fuzz/fuzz.h"

#include "engine/reproducer.h"

#include <string.h>

static void attach(json_t *mismatch, const char *name, struct clv_text *text)
{
    if (text->length)
        clv_put(json_object_get(mismatch, "attachments"), name, clv_json_text(text->chars));
    clv_text_free(text);
}

static void attach_evidence(json_t *mismatch, const struct clv_case *subject,
                            const struct clv_tree *tree, const struct clv_trial *trial)
{
    struct clv_text text = { 0 };

    clv_put(mismatch, "attachments", json_object());
    for (size_t i = 0; i < 2 * (size_t)tree->dimensions; i++) {
        size_t dimension = i % tree->dimensions;

        clv_text_add(&text, "%s%u",
                     dimension ? " x "
                     : i       ? ", local size "
                               : "global size ",
                     tree->group[dimension] * (i < tree->dimensions ? tree->groups[dimension] : 1));
    }
    for (clv_variable_ref ref = 1; ref <= tree->variable_count; ref++)
        if (tree->variables[ref].flags & CLV_IS_ARGUMENT &&
            tree->variables[ref].space == CLV_IN_PRIVATE &&
            ((const struct clv_random_case *)subject)->run.usage.is_used[ref])
            clv_text_add(&text, ", %s = %u", tree->variables[ref].name,
                         (unsigned)tree->variables[ref].value);
    attach(mismatch, "launch", &text);
    clv_write_build_options(&text, subject);
    attach(mismatch, "options", &text);
    clv_print_kernel(tree, "reduced", &text);
    attach(mismatch, "kernel", &text);
    clv_text_add_plain(&text, trial->output, "\n");
    attach(mismatch, "output", &text);
}

/* A driver that is lost leaves no mismatch, so one is made for its kernel. */
static json_t *first_mismatch(json_t *record)
{
    json_t *mismatches = json_object_get(record, "mismatches");
    const clv_attachment *const none[] = { NULL };
    struct clv_kept_mismatch kept = { { .width = 1,
                                        .rule = clv_string_at(record, "verdict"),
                                        .variant = "plain",
                                        .call = "",
                                        .detail = "",
                                        .attachments = none },
                                      NULL };
    json_t *made;

    while (json_array_size(mismatches) > 1)
        json_array_remove(mismatches, 1);
    if (json_array_size(mismatches))
        return json_array_get(mismatches, 0);
    made = clv_record_of(
        &(struct clv_result){ .name = "", .verdict = CLV_FAIL, .kept = &kept, .kept_count = 1 });
    clv_push(mismatches, json_incref(json_array_get(json_object_get(made, "mismatches"), 0)));
    json_decref(made);
    return json_array_get(mismatches, 0);
}

static clv_status fill_in(struct clv_searcher *searcher, struct clv_case *subject,
                          const struct clv_trial *trial, json_t *record)
{
    json_t *object = first_mismatch(record);
    const clv_mismatch mismatch = clv_mismatch_of(object);
    struct clv_text text = { 0 };
    clv_status status;

    CLV_TRY(clv_failure_raise(&subject->failure));
    CLV_TRY(clv_check_shortage());
    status = clv_write_reproducer(&text, subject, &mismatch);
    clv_put(object, CLV_REPRODUCER_TEXT, clv_json_text(clv_text_string(&text)));
    clv_text_clear(&text);
    attach_evidence(object, subject, &searcher->tree, trial);
    clv_write_replay(&text, &searcher->fuzz->flags, subject->name, NULL);
    clv_put(object, "replay", clv_json_text(clv_text_string(&text)));
    clv_text_free(&text);
    return status == CLV_OK ? clv_check_shortage() : status;
}

clv_status clv_record_finding(struct clv_searcher *searcher, const struct clv_trial *trial,
                              const char *note, json_t **record)
{
    struct clv_given_kernel *given = &searcher->tester.given;
    struct clv_case *subject;
    clv_status status;

    given->tree = searcher->tree;
    CLV_TRY(clv_case_create(&subject, (struct clv_case_id){ &given->family.base, 0 },
                            &searcher->fuzz->settings));
    *record = clv_note_allocation(json_deep_copy(trial->record));
    clv_put(*record, "seconds", json_real(clv_seconds() - searcher->reduce_from));
    if (note)
        clv_push(clv_list_at(*record, "notes"), json_string(note));
    status = fill_in(searcher, subject, trial, *record);
    clv_case_destroy(subject);
    if (status != CLV_OK)
        json_decref(*record);
    return status;
}

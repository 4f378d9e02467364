/* The failures in full. */
#include "report/html.h"
#include "report/wording.h"

#include <stdlib.h>
#include <string.h>

/* Of more failures than this, all but the first start folded. */
enum { MOST_UNFOLDED = 10 };

static void write_replay(FILE *out, const char *command)
{
    if (*command)
        markup(out, "<div class=\"replay\"><code>%s</code></div>", command);
}

/* The command for each rule's first mismatch, apart from the story so that it is copied whole. */
static void write_replays(FILE *out, const json_t *record)
{
    const json_t *mismatches = json_object_get(record, "mismatches");

    for (size_t i = 0; i < json_array_size(mismatches); i++) {
        const json_t *mismatch = json_array_get(mismatches, i);

        if (!i || strcmp(text_at(mismatch, "rule"),
                         text_at(json_array_get(mismatches, i - 1), "rule")) != 0)
            write_replay(out, text_at(mismatch, "replay"));
    }
    write_replay(out, text_at(record, "replay"));
}

static char *story_without_replays(const json_t *record)
{
    json_t *copy = need(json_deep_copy(record));
    const json_t *mismatches = json_object_get(copy, "mismatches");
    char *story;

    json_object_del(copy, "replay");
    for (size_t i = 0; i < json_array_size(mismatches); i++)
        json_object_del(json_array_get(mismatches, i), "replay");
    story = case_story(copy);
    json_decref(copy);
    return story;
}

static void write_failure(FILE *out, const struct merged *run, size_t index, bool is_unfolded)
{
    const struct merged_case *entry = &run->cases[index];
    json_t *record = merged_record(run, entry);
    char *reason = case_reason(record);
    char *story = story_without_replays(record);
    const char *after_headline = story + strcspn(story, "\n") + 1;

    html_item(out, "div", entry, record);
    fprintf(out, "<details id=\"case-%zu\"%s><summary>", index, is_unfolded ? " open" : "");
    html_verdict(out, entry, record);
    markup(out, " <b>%s</b> <span class=\"why\">%s</span></summary>", entry->name, reason);
    if (*after_headline)
        markup(out, "<pre>%s</pre>", after_headline);
    write_replays(out, record);
    fputs("</details></div>\n", out);
    free(reason);
    free(story);
    json_decref(record);
}

void html_failures(FILE *out, const struct merged *run)
{
    size_t counts[STANDING_COUNT];

    merged_tally(run, 0, run->count, counts);
    for (size_t standing = STANDING_COUNT; standing-- > STANDING_KNOWN;) {
        if (!counts[standing])
            continue;
        markup(out, "<section id=\"%s\"><h2>%s</h2>\n", standings[standing].name,
               standings[standing].title);
        for (size_t i = 0, written = 0; i < run->count; i++)
            if (run->cases[i].standing == standing)
                write_failure(out, run, i,
                              standing != STANDING_KNOWN &&
                                  (counts[standing] <= MOST_UNFOLDED || !written++));
        fputs("</section>\n", out);
    }
}

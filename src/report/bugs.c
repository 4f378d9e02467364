#include "report/bugs.h"

#include "report/html.h"

#include <clverify/reports.h>
#include <ctype.h>
#include <string.h>

enum {
    MOST_BUGS_AFTER_A_RUN = 10,
    MOST_LINES_A_LABEL = 4,
    MOST_CASES_NAMED = 3,
    MOST_CASES_IN_MARKDOWN = 40
};

static bool is_set(const json_t *bug, const char *key)
{
    return json_is_true(json_object_get(bug, key));
}

static size_t case_count(const json_t *bug)
{
    return json_array_size(json_object_get(bug, "cases"));
}

static struct clv_text some_cases(const json_t *bug, size_t most)
{
    struct clv_text names = { 0 };

    for (size_t i = 0; i < case_count(bug) && i < most; i++)
        clv_text_add(&names, "%s%s", i ? ", " : "",
                     clv_string_of(json_array_get(json_object_get(bug, "cases"), i)));
    if (case_count(bug) > most)
        clv_text_add(&names, " and %zu more", case_count(bug) - most);
    return names;
}

static const char *cts_words(const json_t *bug)
{
    return is_set(bug, "checked_by_cts") ? "the CTS checks this rule"
                                         : "the CTS does not check this";
}

static struct clv_text standing_of(const json_t *bug)
{
    return clv_format("%zu case%s; %s%s%s", case_count(bug), case_count(bug) == 1 ? "" : "s",
                      cts_words(bug),
                      json_object_get(bug, "caveat") ? "; a disputed or recent rule" : "",
                      is_set(bug, "known") ? "; known" : "");
}

/* Each form of an entry has these, in this order. */
static void write_facts(struct clv_text *out, const json_t *bug, size_t most_cases,
                        void (*write)(struct clv_text *out, const char *label, const char *text))
{
    struct {
        const char *label;
        struct clv_text text;
    } facts[] = {
        { "cases", some_cases(bug, most_cases) },
        { "fails", clv_joined(json_object_get(bug, "shared"), "; ") },
        { "passes", clv_joined(json_object_get(bug, "passes"), "; ") },
        { "section", clv_format("%s; %s", clv_string_at(bug, "section"), cts_words(bug)) },
        { "caveat", clv_format("%s", clv_string_at(bug, "caveat")) },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(facts); i++) {
        if (facts[i].text.length)
            write(out, facts[i].label, facts[i].text.chars);
        clv_text_free(&facts[i].text);
    }
}

static void show_line(struct clv_text *out, const char *label, const char *text)
{
    clv_text_add(out, "    %-9s ", label);
    clv_text_add_plain(out, text, "");
    clv_text_add_char(out, '\n');
}

static void show_title(struct clv_text *out, const json_t *bug, size_t place)
{
    clv_text_add(out, "%2zu. ", place + 1);
    clv_text_add_plain(out, clv_string_at(bug, "title"), "");
    clv_text_put(out, is_set(bug, "known") ? " (known)\n" : "\n");
}

void clv_show_new_bugs(struct clv_text *out, const json_t *bugs)
{
    size_t count = 0;

    while (count < json_array_size(bugs) && !is_set(json_array_get(bugs, count), "known"))
        count++;
    if (count)
        clv_text_add(out, "\n%zu probable bug%s:\n", count, count == 1 ? "" : "s");
    for (size_t i = 0; i < count && i < MOST_BUGS_AFTER_A_RUN; i++) {
        const json_t *bug = json_array_get(bugs, i);
        struct clv_text standing = standing_of(bug);

        show_title(out, bug, i);
        clv_text_add(out, "    %s%s", clv_text_string(&standing),
                     json_object_get(bug, "reproducer") ? "; " : "");
        clv_text_add_plain(out, clv_string_at(bug, "reproducer"), "");
        clv_text_add_char(out, '\n');
        clv_text_free(&standing);
    }
    if (count > MOST_BUGS_AFTER_A_RUN)
        clv_text_add(out, "    and %zu more, which clverify triage lists from a results file\n",
                     count - MOST_BUGS_AFTER_A_RUN);
}

/* A kernel or a log goes on under its label, and only its start is shown. */
static void show_briefly(struct clv_text *out, const char *evidence)
{
    size_t under_label = 0;

    for (size_t length; *evidence; evidence += length + (evidence[length] != '\0')) {
        length = strcspn(evidence, "\n");
        under_label = strncmp(evidence, "     ", 5) ? 0 : under_label + 1;
        if (under_label < MOST_LINES_A_LABEL)
            clv_text_add(out, "%.*s\n", (int)length, evidence);
        else if (under_label == MOST_LINES_A_LABEL)
            show_line(out, "", "...");
    }
}

static void show_bugs(struct clv_text *out, const json_t *bugs, const json_t *gaps)
{
    size_t count = json_array_size(bugs);

    for (size_t i = 0; i < count; i++) {
        const json_t *bug = json_array_get(bugs, i);

        clv_text_add_char(out, '\n');
        show_title(out, bug, i);
        write_facts(out, bug, MOST_CASES_NAMED, show_line);
        show_briefly(out, clv_string_at(bug, "evidence"));
    }
    clv_text_add(out, "\n%zu probable bug%s%s\n", count, count == 1 ? "" : "s",
                 json_array_size(gaps) ? " so far; the run is unfinished" : "");
}

/* An underscore inside a word means nothing in Markdown. */
static void write_escaped(struct clv_text *out, const char *text)
{
    struct clv_text plain = { 0 };

    clv_text_add_plain(&plain, text, "");
    for (const char *c = clv_text_string(&plain); *c; c++) {
        bool is_inside_word =
            c > plain.chars && isalnum((unsigned char)c[-1]) && isalnum((unsigned char)c[1]);

        if (strchr("\\`*[]<>&|#~!@", *c) || (*c == '_' && !is_inside_word))
            clv_text_add_char(out, '\\');
        clv_text_add_char(out, *c);
    }
    clv_text_free(&plain);
}

static void write_item(struct clv_text *out, const char *label, const char *text)
{
    clv_text_add(out, "- **%c%s:** ", toupper(*label), label + 1);
    write_escaped(out, text);
    clv_text_add_char(out, '\n');
}

/* The fence is longer than any run of backticks inside it. */
static void write_fenced(struct clv_text *out, const char *language, const char *text)
{
    struct clv_text fence = clv_format("```");

    while (!fence.failed && strstr(text, fence.chars))
        clv_text_put(&fence, fence.length < 8 ? "`" : "````````");
    clv_text_add(out, "\n%s%s\n", clv_text_string(&fence), language);
    clv_text_add_plain(out, text, "\n\t");
    clv_text_add(out, "%s%s\n", *text && text[strlen(text) - 1] == '\n' ? "" : "\n",
                 clv_text_string(&fence));
    clv_text_free(&fence);
}

void clv_write_bug_markdown(struct clv_text *out, const json_t *bug, const json_t *header)
{
    struct clv_text driver =
        clv_format("%s %s, on %s", clv_string_at(header, "platform"),
                   clv_string_at(header, "driver_version"), clv_string_at(header, "device"));

    clv_text_put(out, "## ");
    write_escaped(out, clv_string_at(bug, "title"));
    clv_text_put(out, "\n\n");
    write_item(out, "driver", clv_text_string(&driver));
    write_facts(out, bug, MOST_CASES_IN_MARKDOWN, write_item);
    write_fenced(out, "", clv_string_at(bug, "evidence"));
    if (json_object_get(bug, CLV_REPRODUCER_TEXT)) {
        clv_text_put(out, "\n<details><summary>A reproducer that needs only OpenCL</summary>\n");
        write_fenced(out, "c", clv_string_at(bug, CLV_REPRODUCER_TEXT));
        clv_text_put(out, "\n</details>\n");
    }
    clv_text_free(&driver);
}

void clv_write_markdown(struct clv_text *out, struct clv_merged *run)
{
    for (size_t i = 0; i < json_array_size(run->gaps); i++)
        write_item(out, "unfinished", clv_string_of(json_array_get(run->gaps, i)));
    for (size_t i = 0; i < json_array_size(run->bugs); i++)
        clv_text_add(out, "%s%s", i || json_array_size(run->gaps) ? "\n" : "",
                     clv_string_at(json_array_get(run->bugs, i), "markdown"));
}

void clv_write_bugs_json(struct clv_text *out, struct clv_merged *run)
{
    json_t *whole = clv_json_object();

    for (const char *const *key = (const char *[]){ "device", "platform", "driver_version", NULL };
         *key; key++)
        clv_put(whole, *key, clv_json_text(clv_string_at(run->shards.header, *key)));
    clv_put(whole, "unfinished", json_incref(run->gaps));
    clv_put(whole, "groups", json_incref(run->bugs));
    clv_write_json(out, whole, JSON_INDENT(1));
    clv_text_add_char(out, '\n');
    json_decref(whole);
}

clv_status clv_give_bugs(struct clv_merged *run, uint32_t form, char **out)
{
    struct clv_text text = { 0 };

    if (form == CLV_AS_TEXT)
        show_bugs(&text, run->bugs, run->gaps);
    else if (form == CLV_AS_JSON)
        clv_write_bugs_json(&text, run);
    else
        return clv_fail(CLV_EINVAL, "the form of a triage is CLV_AS_TEXT or CLV_AS_JSON, not %u",
                        form);
    return clv_hand_over(out, &text);
}

static void write_term(struct clv_text *out, const char *label, const char *text)
{
    clv_markup(out, "<tr><th>%s</th><td>%s</td></tr>", label, text);
}

static void write_copyable(struct clv_text *out, const char *summary, const char *text)
{
    if (*text)
        clv_markup(out,
                   "<details class=\"source\"><summary>%s</summary><div class=\"replay\">"
                   "<pre>%s</pre></div></details>",
                   summary, text);
}

static void write_bug(struct clv_text *out, const json_t *bug)
{
    struct clv_text cases = clv_joined(json_object_get(bug, "cases"), " ");
    struct clv_text rules = clv_joined(json_object_get(bug, "rules"), " ");
    struct clv_text standing = standing_of(bug);
    bool is_known = is_set(bug, "known");

    clv_markup(out,
               "<li class=\"item %s\" data-find=\"%s %s\"><details><summary><b>%s</b> "
               "<span class=\"why\">%s</span></summary><table>",
               clv_final_statuses[is_known ? CLV_FINAL_KNOWN : CLV_FINAL_FAILED].name,
               clv_text_string(&cases), clv_text_string(&rules), clv_string_at(bug, "title"),
               clv_text_string(&standing));
    write_facts(out, bug, MOST_CASES_IN_MARKDOWN, write_term);
    clv_markup(out, "</table><pre>%s</pre>", clv_string_at(bug, "evidence"));
    write_copyable(out, "The reproducer, in C", clv_string_at(bug, CLV_REPRODUCER_TEXT));
    write_copyable(out, "Markdown for a tracker", clv_string_at(bug, "markdown"));
    clv_text_put(out, "</details></li>\n");
    clv_text_free(&cases);
    clv_text_free(&rules);
    clv_text_free(&standing);
}

void clv_html_bugs(struct clv_text *out, struct clv_merged *run)
{
    if (!json_array_size(run->bugs))
        return;
    clv_text_put(out, "<section id=\"bugs\" class=\"gallery\"><h2>Probable bugs <small>new ones "
                      "first, and then those that the CTS checks</small></h2><ol>\n");
    for (size_t i = 0; i < json_array_size(run->bugs); i++)
        write_bug(out, json_array_get(run->bugs, i));
    clv_text_put(out, "</ol></section>\n");
}

/* Triage: from failing cases to a ranked list of probable bugs. */
#ifndef CLV_TRIAGE_TRIAGE_H
#define CLV_TRIAGE_TRIAGE_H

#include "families/catalogue.h"
#include "results/status.h"

/* What some failures have in common. Each text is "" where they differ. */
struct clv_traits {
    const char *form, *rule, *variant;
    const char *site;   /* of a crash, a failed build or a failed call */
    const char *values; /* what was expected and got, where no operand tells faults apart */
    uint32_t operands[CLV_MAX_OPERANDS]; /* a bit for each of clv_value_classes */
    uint32_t other_lanes;                /* the same, for what another lane is and its own is not */
    bool needs_vectors;
};

/* How one case breaks one rule, or how it crashes or hangs. */
struct clv_symptom {
    const char *name;
    const char *family, *built_in; /* of the case whose call it makes */
    struct clv_traits traits;
    const char *kinds; /* of its operands and of the wrong result */
    clv_verdict verdict;
    uint32_t widths, types;
    const struct clv_rule_info *rule; /* NULL unless this release knows it */
    const char *caveat;               /* NULL, or why the rule is disputed or recent */
    bool is_checked_by_cts, is_known, names_a_function;

    json_t *record;  /* the case's, with this rule's first mismatch alone */
    size_t mismatch; /* that one's place among the case's */
    size_t group;    /* the place of its bug's first symptom, after clv_group_symptoms() */
};

struct clv_triage {
    clv_case_list *catalogue; /* borrowed */
    struct clv_symptom *symptoms;
    size_t count;
    json_t *passes;   /* by built-in: a list of [name, form, types] */
    json_t *unsorted; /* the names of later passes, which matter only once a case has failed */
    struct clv_arena texts;
};

/* Adds a case's result. If memory is short, that is remembered and nothing is added. */
void clv_triage_add(struct clv_triage *triage, const json_t *header, const json_t *record);
void clv_triage_free(struct clv_triage *triage);

void clv_sort_passes(struct clv_triage *triage);
const json_t *clv_passes_of(const struct clv_triage *triage, const struct clv_symptom *symptom);

/* NULL for a crash that has none. */
json_t *clv_mismatch_in(const struct clv_symptom *symptom);

/* The most telling first; it ends with NULL. */
extern const char *const clv_value_classes[];

/* Whether the first step of grouping joins them. */
bool clv_are_alike(const struct clv_symptom *one, const struct clv_symptom *other);
void clv_group_symptoms(struct clv_triage *triage);

/* Among the symptoms of its group that have its rule. */
struct clv_traits clv_shared_traits(const struct clv_triage *triage, const struct clv_symptom *one);

/* The symptom with the group's smallest reproducer, unless another's is saved already. */
struct clv_symptom *clv_example_of(const struct clv_triage *triage, size_t group);

/* Groups the symptoms, and gives the list of docs/triage.md, for json_decref(). */
json_t *clv_list_bugs(struct clv_triage *triage, const json_t *header);

#endif

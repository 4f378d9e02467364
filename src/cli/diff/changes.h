/* What changed within one case, between two of its records. Each gives a sentence for free(), which
 * is empty if nothing did. */
#ifndef CLI_DIFF_CHANGES_H
#define CLI_DIFF_CHANGES_H

#include "json.h"

/* The rules and widths that `record` breaks and `other` does not, even waived. Those at the widths
 * `left_out`, as CLV_WIDTH() bits, do not count. */
char *breaches_beyond(const json_t *record, const json_t *other, uint32_t left_out);

char *accuracy_change(const json_t *old, const json_t *new);

#endif

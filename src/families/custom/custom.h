/* Cases that the harness describes. Each is a family of one, so that it has a program to itself and
 * its preamble can touch no other case. */
#ifndef CLV_FAMILIES_CUSTOM_CUSTOM_H
#define CLV_FAMILIES_CUSTOM_CUSTOM_H

#include "engine/case.h"

#include <clverify/custom.h>

/* Checks and copies the description. The family is one block, for free(). */
clv_status clv_custom_family_create(struct clv_family **family, const clv_custom *custom);

/* The description that a family was made from; NULL if it is one of the library's own. */
const clv_custom *clv_custom_of(const struct clv_family *family);
uint32_t clv_custom_operand_count(const clv_custom *custom);

/* What a reference is really given. One in another process takes the lanes that follow too. */
struct clv_reference_request {
    clv_reference_block block;
    size_t following;
};

void clv_custom_set_remote(struct clv_family *family);

#define CLV_CUSTOM_FAMILY "custom"
#define CLV_CUSTOM_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

#endif

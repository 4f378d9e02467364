/* Giving a case from release 1.0 the keys that later ones rely on. */
#ifndef CLI_RESULTS_UPGRADE_H
#define CLI_RESULTS_UPGRADE_H

#include "json.h"

/* True if it changed the record. */
bool upgrade_case(json_t *record, const json_t *header);

#endif

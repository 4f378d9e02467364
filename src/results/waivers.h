/* Waiving rules after the run. */
#ifndef CLV_RESULTS_WAIVERS_H
#define CLV_RESULTS_WAIVERS_H

#include "families/catalogue.h"
#include "results/record.h"

/* Gives whether the record has changed. One whose case was cut short stays as it is, since the rest
 * of it could have failed in another way. */
bool clv_waive_in_record(json_t *record, const clv_options *options, clv_case_list *catalogue);

#endif

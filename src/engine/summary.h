/* A result in a few lines, for a harness's log. */
#ifndef CLV_ENGINE_SUMMARY_H
#define CLV_ENGINE_SUMMARY_H

#include "engine/result.h"

/* The result has been concluded. */
void clv_summarise(const struct clv_result *result, struct clv_text *text);

#endif

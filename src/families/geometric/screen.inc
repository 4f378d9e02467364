/* The screen for the type T, worked out in WIDE. An infinity or a NaN fails each comparison. */
#ifdef T

/* `most` is in ULP. A result near the ends of the range or at a power of two has rules of its own.
 */
INLINE bool NAME(is_near)(T got, WIDE exact, double most, float *error)
{
    double size = fabs((double)exact), binade = clv_with_bits(clv_bits_of(size) >> 52 << 52);
    double ulps = fabs((double)(got - exact)) / (binade * EPSILON);

    if (!(size >= 1 / LARGE && size <= LARGE && ulps < most - 0x1p-7) ||
        (size == binade && got != exact))
        return false;
    *error = (float)ulps;
    return true;
}

INLINE bool NAME(has_right_products)(const T *x, const T *y, const T *got, uint32_t width,
                                     bool is_cross, double bound)
{
    WIDE sum = 0, limit;
    T largest = 0;
    bool is_right = true;

    for (uint32_t lane = 0; lane < width; lane++) {
        T x_size = x[lane] < 0 ? -x[lane] : x[lane], y_size = y[lane] < 0 ? -y[lane] : y[lane];

        largest = x_size > largest ? x_size : largest;
        largest = y_size > largest ? y_size : largest;
        sum += (WIDE)x[lane] * y[lane];
    }
    limit = (WIDE)largest * largest * bound * EPSILON;
    for (uint32_t lane = 0; lane < (is_cross ? 3 : width); lane++) {
        uint32_t next = (lane + 1) % 3, last = (lane + 2) % 3;
        WIDE error =
            got[lane] - (is_cross ? (WIDE)x[next] * y[last] - (WIDE)x[last] * y[next] : sum);

        is_right &= error <= limit && -error <= limit;
    }
    return is_right && (!is_cross || width == 3 || got[3] == 0);
}

INLINE bool NAME(has_right_length)(const struct clv_geometric_case *subject, const T *x, const T *y,
                                   const T *got, uint32_t width, double bound, float *errors)
{
    clv_geometric_function formula = subject->row->formula;
    WIDE sum = 0, length;

    for (uint32_t lane = 0; lane < width; lane++) {
        WIDE part = formula == CLV_GEOMETRIC_DISTANCE ? (WIDE)x[lane] - y[lane] : x[lane];
        double size = fabs((double)part);

        if (subject->is_fast && size != 0 &&
            !(size >= clv_two_to(-CLV_FAST_BINADES) && size <= clv_two_to(CLV_FAST_BINADES)))
            return false;
        sum += part * part;
    }
    length = ROOT(sum);
    for (uint32_t lane = 0; lane < width; lane++)
        if (lane && formula != CLV_GEOMETRIC_NORMALIZE && got[lane] == got[0])
            errors[lane] = errors[0];
        else if (!NAME(is_near)(got[lane],
                                formula == CLV_GEOMETRIC_NORMALIZE ? x[lane] / length : length,
                                bound, &errors[lane]))
            return false;
    return true;
}

static void NAME(screen)(const struct clv_geometric_case *subject, const struct clv_lanes *lanes,
                         struct clv_findings *findings)
{
    clv_geometric_function formula = subject->row->formula;
    const T *x = lanes->operands[0], *y = lanes->operands[subject->sweep.operand_count - 1];
    const T *got = lanes->outputs[0];
    uint32_t width = lanes->width;
    double bound = clv_geometric_bound(subject, width);

    for (size_t lane = 0; lane < lanes->count; lane++)
        findings->errors[lane] = CLV_NO_ERROR;
    for (size_t at = 0; at < lanes->count; at += width)
        if (formula == CLV_GEOMETRIC_DOT || formula == CLV_GEOMETRIC_CROSS
                ? !NAME(has_right_products)(x + at, y + at, got + at, width,
                                            formula == CLV_GEOMETRIC_CROSS, bound)
                : !NAME(has_right_length)(subject, x + at, y + at, got + at, width, bound,
                                          findings->errors + at))
            clv_screen_geometric_vector(subject, lanes, at, findings);
}

#undef T
#undef WIDE
#undef NAME
#undef EPSILON
#undef ROOT
#undef LARGE

#endif

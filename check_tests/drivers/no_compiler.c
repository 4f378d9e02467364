/* Preloaded, this makes every case that would be built an error at once, and leaves the skips. */
enum { COMPILER_NOT_AVAILABLE = -3 };

int clBuildProgram(void);

int clBuildProgram(void)
{
    return COMPILER_NOT_AVAILABLE;
}

/* clverify-worker, which an isolated context starts. */
#include <clverify/clverify.h>

int main(int argc, char **argv)
{
    return clv_worker_main(argc, argv);
}

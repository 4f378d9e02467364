/* The memory and the CPUs that more workers could have. */
#include "os/windows/win32.h"

uint64_t clv_available_memory(void)
{
    MEMORYSTATUSEX memory = { .dwLength = sizeof memory };
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job = { 0 };
    uint64_t least;

    GlobalMemoryStatusEx(&memory);
    least = min(memory.ullAvailPhys, memory.ullAvailPageFile);
    QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL);
    return job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_JOB_MEMORY
               ? min(least, job.JobMemoryLimit)
               : least;
}

/* A named event goes with its last handle. Another user's cannot be opened. */
bool clv_claim_cpu(size_t number, clv_channel *claim)
{
    enum { GROUP_SIZE = 64 };
    DWORD_PTR allowed = 0;
    size_t cpu = 0, left = number;
    char name[64];
    HANDLE event;
    bool is_taken;

    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &(DWORD_PTR){ 0 });
    while (cpu < GROUP_SIZE && (!(allowed >> cpu & 1) || left--))
        cpu++;
    snprintf(name, sizeof name, "Global\\clverify-cpu-%zu", cpu < GROUP_SIZE ? cpu : cpu + number);
    SetLastError(0);
    event = CreateEventA(NULL, TRUE, FALSE, name);
    is_taken = GetLastError() == ERROR_ALREADY_EXISTS || GetLastError() == ERROR_ACCESS_DENIED;
    *claim = event ? clv_channel_of(event) : CLV_NO_CHANNEL;
    if (is_taken)
        clv_channel_close(claim);
    return !is_taken;
}

#include "compute/kernels.h"

#include "platform/process.h"

#include <QString>

namespace mos::kernels {
namespace {

Table tableFor(int64_t set)
{
    Table chosen{};
    reinterpret_cast<decltype(&mosKernelsFor)>(moduleSymbol("mosKernelsFor"))(set, &chosen);
    return chosen;
}

Table &tableInUse()
{
    static Table inUse = tableFor(0);
    return inUse;
}

} // namespace

void *moduleSymbol(const char *name)
{
    QString error;
    void *symbol = platform::loadSymbol(MEMORY_OS_COMPUTE_MODULE, name, error);
    if (!symbol)
        qFatal("Memory OS is not wholly installed: %s", qPrintable(error));
    return symbol;
}

const Table &table()
{
    return tableInUse();
}

std::vector<int64_t> instructionSets()
{
    std::vector<int64_t> sets;
    for (int64_t left = reinterpret_cast<decltype(&mosInstructionSets)>(moduleSymbol("mosInstructionSets"))();
         left != 0; left &= left - 1)
        sets.push_back(left & -left);
    return sets;
}

void useInstructionSet(int64_t set)
{
    tableInUse() = tableFor(set);
}

} // namespace mos::kernels

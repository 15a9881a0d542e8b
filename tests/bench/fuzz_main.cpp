#include "agents/hermes/hermes_host.h"
#include "support/parsers.h"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int * /*argc*/, char *** /*argv*/)
{
    mos::registerHermes();
    return 0;
}

// libFuzzer's entry. PARSER names the trial; tests/bench/sanitize runs each in turn.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const mos::test::ParserTrial &trial = mos::test::parserTrials().at(qEnvironmentVariable("PARSER"));
    if (!trial(QByteArray(reinterpret_cast<const char *>(data), static_cast<qsizetype>(size))))
        qFatal("The parser broke its promise");
    return 0;
}

#pragma once

#include <QFileInfo>
#include <QTest>

#include <map>

namespace mos::test {

using SuiteFactory = QObject *(*)();

inline std::map<QString, SuiteFactory> &suites()
{
    static std::map<QString, SuiteFactory> all;
    return all;
}

template <typename Suite>
bool registerSuite(const char *file)
{
    return suites().emplace(QFileInfo(file).baseName(), []() -> QObject * { return new Suite; }).second;
}

} // namespace mos::test

// Registers a test class under the name of its file.
#define TEST_SUITE(Suite) [[maybe_unused]] const bool registered##Suite = mos::test::registerSuite<Suite>(__FILE__);

#define VERIFY_HAS(text, part) QVERIFY2((text).contains(part), qPrintable(QString(text)))
#define VERIFY_LACKS(text, part) QVERIFY2(!(text).contains(part), qPrintable(QString(text)))

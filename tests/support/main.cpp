#include "base/translations.h"
#include "support/suite.h"

#include <QApplication>

// memory-os-tests SUITE [Qt Test's arguments]
int main(int argc, char **argv)
{
    qputenv("XDG_CACHE_HOME", qEnvironmentVariable("MEMORY_OS_TEST_CACHE", TEST_CACHE).toLocal8Bit()); // for the model
    const QApplication application(argc, argv);
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
    mos::installTranslations();
    QStringList arguments = QCoreApplication::arguments();
    const auto suite = mos::test::suites().find(arguments.value(1));
    if (suite == mos::test::suites().end()) {
        for (const auto &[name, factory] : mos::test::suites())
            qInfo("%s", qPrintable(name));
        return 2;
    }
    arguments.removeAt(1);
    const std::unique_ptr<QObject> object(suite->second());
    return QTest::qExec(object.get(), arguments);
}

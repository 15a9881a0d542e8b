#include "agents/coding/coding_host.h"
#include "agents/exports/chat_export.h"
#include "agents/hermes/hermes_host.h"
#include "base/translations.h"
#include "support/suite.h"

#include <QApplication>
#include <QTemporaryDir>

#include <netinet/in.h>

namespace {

// Connecting looks for an Ollama. It is to find a port of ours on which nothing listens, not the developer's.
void hideOllama()
{
    sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
    socklen_t size = sizeof address;
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    const int descriptor = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || ::bind(descriptor, generic, size) != 0 || ::getsockname(descriptor, generic, &size) != 0)
        qFatal("No loopback port is free");
    qputenv("OLLAMA_HOST", "127.0.0.1:" + QByteArray::number(ntohs(address.sin_port)));
}

} // namespace

// memory-os-tests SUITE [Qt Test's arguments]
int main(int argc, char **argv)
{
    qputenv("XDG_CACHE_HOME", qEnvironmentVariable("MEMORY_OS_TEST_CACHE", TEST_CACHE).toLocal8Bit()); // for the model
    hideOllama();
    const QTemporaryDir account; // connecting looks for the original's folders, and starting at login writes a file
    qputenv("HOME", account.path().toLocal8Bit());
    qunsetenv("XDG_CONFIG_HOME");
    const QApplication application(argc, argv);
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
    mos::installTranslations();
    for (const mos::CodingAgent &agent : mos::CodingAgent::all())
        qunsetenv(agent.homeVariable);
    mos::registerHermes();
    mos::registerCodingAgents();
    mos::registerChatExports();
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

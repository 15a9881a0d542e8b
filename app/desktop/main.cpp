#include "agents/coding/coding_host.h"
#include "agents/exports/chat_export.h"
#include "agents/hermes/hermes_host.h"
#include "api/client.h"
#include "api/host.h"
#include "base/log.h"
#include "base/translations.h"
#include "base/version.h"
#include "desktop/demo.h"
#include "platform/process.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QPointer>
#include <QProcess>
#include <QPushButton>
#include <QSocketNotifier>
#include <QTemporaryDir>

#include <cstdio>

namespace mos {
namespace {

enum ExitCode { Success = 0, Failure = 1, WrongUsage = 2 };
enum class Start { Shown, Background, Demo };

bool hasDisplay()
{
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

bool isSeen()
{
    return QApplication::platformName() != u"offscreen";
}

ExitCode complain(const QString &message, ExitCode code)
{
    std::fprintf(stderr, "memory-os: %s\n", qUtf8Printable(message));
    return code;
}

// Started from a menu, the program has no terminal to complain to.
ExitCode cannotStart(const Error &error)
{
    complain(error.message, Failure);
    if (isSeen())
        QMessageBox::critical(nullptr, QObject::tr("Memory OS cannot start"), "<p>" + error.message.toHtmlEscaped());
    return Failure;
}

// False if a window is open already, which is then raised. It may also be starting, or quitting.
Result<bool> becomeTheOnlyWindow(const Home &home, FileLock &windowLock, Start start)
{
    if (const auto made = home.create(); !made)
        return made.error();
    for (const QDeadlineTimer deadline(60'000); !deadline.hasExpired();) {
        auto locked = windowLock.tryLock(100);
        if (!locked || *locked)
            return locked;
        if (auto client = Client::connect(home, 5);
            client && client->call(start == Start::Background ? "status" : "window.raise"))
            return false;
    }
    return Error{ErrorCode::Unavailable,
                 QObject::tr("Another window is open for %1, but does not answer.").arg(home.path())};
}

bool wantsLastGoodBackup(const Error &damage)
{
    QMessageBox box(QMessageBox::Critical, QObject::tr("The memory is damaged"), damage.message, QMessageBox::Close);
    box.setTextFormat(Qt::PlainText);
    const QAbstractButton *restore =
        box.addButton(QObject::tr("Restore the Last Good Backup"), QMessageBox::AcceptRole);
    box.exec();
    return box.clickedButton() == restore;
}

// Until the user quits, or chooses a backup to restore.
std::optional<Backup> showWindow(Host &host, QPointer<MainWindow> &shown, Start start,
                                 const std::optional<Result<QString>> &news)
{
    std::optional<Backup> chosen;
    Backend backend(host.services());
    MainWindow window(backend, start == Start::Demo ? MainWindow::Use::Demo : MainWindow::Use::Lasting);
    shown = &window;
    QObject::connect(&window, &MainWindow::quitChosen, qApp, [] { QApplication::exit(); });
    QObject::connect(&window, &MainWindow::demoWanted, &window, [&window] {
        window.showOutcome(QProcess::startDetached(QApplication::applicationFilePath(), {"--demo"})
                               ? Result(QObject::tr("The demo opens in a window of its own in a moment."))
                               : Error{ErrorCode::Unavailable, QObject::tr("The demo could not be started.")});
    });
    QObject::connect(&window, &MainWindow::restoreChosen, qApp, [&chosen](const Backup &backup) {
        chosen = backup;
        QApplication::exit();
    });
    if (news)
        window.showOutcome(*news);
    start == Start::Background && !news ? window.startOutOfSight() : window.show();
    if (start == Start::Shown)
        window.welcome();
    QApplication::exec();
    host.services().interrupt(); // the backend waits for its calls
    return chosen;
}

int runWindow(const Home &home, Start start)
{
    FileLock windowLock(home.lockPath(lock::window));
    const auto alone = becomeTheOnlyWindow(home, windowLock, start);
    if (!alone || !*alone)
        return alone ? Success : cannotStart(alone.error());
    logToFile(home.logPath());
    QSocketNotifier stopSignals(platform::catchStopSignals(), QSocketNotifier::Read);
    QObject::connect(&stopSignals, &QSocketNotifier::activated, [&] { // so that the host stops in good order
        stopSignals.setEnabled(false);
        QCoreApplication::exit();
    });
    QApplication::setQuitOnLastWindowClosed(false); // it may be in the tray

    QPointer<MainWindow> shown;
    const auto raise = [&shown] {
        QMetaObject::invokeMethod(qApp, [&shown] {
            if (shown)
                shown->bringToFront();
        });
    };
    for (std::optional<Result<QString>> news;;) {
        std::optional<Backup> toRestore;
        if (const auto host = Host::takeOver(home, {.kind = HostKind::Window, .raise = raise})) {
            toRestore = showWindow(**host, shown, start, news);
            if (!toRestore)
                return Success;
        } else {
            if (host.error().code == ErrorCode::Damaged && !news && isSeen())
                toRestore = lastGoodBackup(home);
            if (toRestore && !wantsLastGoodBackup(host.error()))
                return Failure;
            if (!toRestore) {
                windowLock.unlock(); // so that a `serve` need not wait for the message to be read
                return cannotStart(news && !*news ? news->error() : host.error());
            }
        }
        const auto aside = restoreHome(home, *toRestore);
        news = aside ? Result(QObject::tr("The backup is restored. The state before it is listed among the backups."))
                     : aside.error();
    }
}

int runDemo()
{
    const QTemporaryDir folder(QDir::tempPath() + "/memory-os-demo-XXXXXX");
    if (!folder.isValid())
        return cannotStart({ErrorCode::Storage, folder.errorString()});
    const Home home(folder.path());
    if (const auto filled = fillDemo(home); !filled)
        return cannotStart(filled.error());
    std::fprintf(stderr, "%s\n",
                 qUtf8Printable(QObject::tr("The demo's home, until you quit, is %1").arg(home.path())));
    return runWindow(home, Start::Demo);
}

int run()
{
    QCommandLineParser parser;
    parser.setApplicationDescription(QObject::tr("Long-term memory for Hermes and your other agents."));
    parser.addOption(
        {"home", QObject::tr("The memory's folder. Default: MEMORY_OS_HOME, else your data folder."), "DIR"});
    parser.addOption({"background", QObject::tr("Start in the tray, or minimised where there is none.")});
    parser.addOption({"demo", QObject::tr("Open a made-up memory that is thrown away when you quit.")});
    parser.addHelpOption();
    parser.addVersionOption();
    if (!parser.parse(QCoreApplication::arguments()))
        return complain(parser.errorText(), WrongUsage);
    parser.process(QCoreApplication::arguments());
    if (!parser.positionalArguments().isEmpty() || (parser.isSet("home") && parser.value("home").isEmpty()) ||
        (parser.isSet("demo") && (parser.isSet("home") || parser.isSet("background"))))
        return complain(QObject::tr("Usage: memory-os [--home DIR] [--background] | --demo"), WrongUsage);
    if (!hasDisplay())
        return complain(QObject::tr("There is no display. To host the memory without one, run: memoryctl serve"),
                        Failure);
    if (parser.isSet("demo"))
        return runDemo();
    return runWindow(Home(parser.value("home")), parser.isSet("background") ? Start::Background : Start::Shown);
}

} // namespace
} // namespace mos

int main(int argc, char **argv)
{
    mos::platform::configureAllocator();
    // A QApplication aborts without a display, even for --help.
    const auto application = mos::hasDisplay() ? std::unique_ptr<QCoreApplication>(new QApplication(argc, argv))
                                               : std::make_unique<QCoreApplication>(argc, argv);
    QCoreApplication::setApplicationName("memory-os");
    QGuiApplication::setDesktopFileName("memory-os");
    QCoreApplication::setApplicationVersion(mos::productVersion());
    mos::platform::ignoreWriteSignals();
    mos::installTranslations();
    mos::registerHermes();
    mos::registerCodingAgents();
    mos::registerChatExports();
    return mos::run();
}

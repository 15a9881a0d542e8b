// Times the real window on a home that window_eval.py has filled. docs/benchmarks.md describes the figures.
#include "agents/hermes/hermes_host.h"
#include "api/host.h"
#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "base/translations.h"
#include "models/session_list_model.h"
#include "ui/fabric/fabric_page.h"
#include "ui/facts/fact_filter_bar.h"
#include "ui/facts/fact_table.h"
#include "ui/facts/facts_page.h"
#include "ui/sessions/conversation_view.h"
#include "ui/wiki/wiki_page.h"
#include "ui/window/main_window.h"
#include <QComboBox>
#include <QHeaderView>
#include <QTabBar>

#include <QApplication>
#include <QLineEdit>
#include <QScrollBar>
#include <QTest>

#include <ctime>
#include <iostream>
#include <thread>

namespace mos {
namespace {

void report(const QString &what, const QString &figure)
{
    std::cout << ("  " + what.leftJustified(60) + figure).toStdString() << '\n' << std::flush;
}

void spin(int milliseconds)
{
    QEventLoop loop;
    QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

void spinUntil(const std::function<bool()> &condition)
{
    for (const QDeadlineTimer deadline(600'000); !condition(); spin(1)) {
        if (deadline.hasExpired())
            qFatal("The window never got there");
    }
}

// The longest that a 1 ms timer on the GUI thread was kept waiting while `work` ran and its effects were painted.
void reportStall(const QString &what, const std::function<void()> &work)
{
    double longest = 0;
    QElapsedTimer sinceTick;
    QTimer tick;
    tick.setTimerType(Qt::PreciseTimer);
    QObject::connect(&tick, &QTimer::timeout, &tick, [&] {
        longest = std::max(longest, millisecondsOf(sinceTick));
        sinceTick.restart();
    });
    sinceTick.start();
    tick.start(1);
    work();
    spin(400);
    report("longest stall: " + what, QString("%1 ms").arg(longest, 0, 'f', 0));
}

void reportTimes(const QString &what, std::vector<double> times)
{
    std::ranges::sort(times);
    report(QString("%1 (%2 keys)").arg(what).arg(times.size()), QString("median %1, p95 %2, worst %3 ms")
                                                                    .arg(times[times.size() / 2], 0, 'f', 0)
                                                                    .arg(times[times.size() * 95 / 100], 0, 'f', 0)
                                                                    .arg(times.back(), 0, 'f', 0));
}

void scrollThrough(QScrollBar *bar)
{
    for (int step = 0; step < 200; ++step) {
        step % 4 == 0 ? bar->setValue(bar->maximum() / 200 * step) : bar->triggerAction(QScrollBar::SliderPageStepAdd);
        spin(16);
    }
}

class Bench
{
public:
    Bench(Services &services, MainWindow &window, QStringList phrases)
        : m_services(services), m_window(window), m_phrases(std::move(phrases)),
          m_sessions(window.findChild<SessionListModel *>()), m_view(window.findChild<ConversationView *>())
    {}

    void waitUntilUsable()
    {
        press("Ctrl+2");
        spinUntil([this] { return m_sessions->rowCount() > 0 && !m_view->findChildren<MessageWidget *>().isEmpty(); });
        m_window.repaint();
    }

    void run()
    {
        type("while the index loads");
        spinUntil([this] { return m_services.status().valueOr({}).jobs.pending == 0; });
        type("with the index loaded");
        readLongSession();
        browseFacts();
        browseFabric();
        writeInWiki();
        reportStall("going through the pages", [this] {
            for (const char *keys : {"Ctrl+1", "Ctrl+M", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+6", "Ctrl+7", "Ctrl+8",
                                     "Ctrl+9", "Ctrl+0", "Ctrl+2"}) {
                press(keys);
                spin(500);
            }
        });
        reportStall("300 turns and recalls arriving", [this] { watchArrivals(); });
        waitForCurator();
        for (const auto &[page, keys] : {std::pair("Overview", "Ctrl+1"), std::pair("Sessions", "Ctrl+2")})
            reportIdle(page, keys);
    }

private:
    void press(const char *keys) { QTest::keySequence(&m_window, QKeySequence(keys)); }

    // From each key to the repainted list of its results.
    void type(const QString &when)
    {
        press("Ctrl+F");
        auto *box = qobject_cast<QLineEdit *>(m_window.focusWidget());
        std::vector<double> times;
        int answers = 0;
        const QObject listener;
        QObject::connect(m_sessions, &SessionListModel::replaced, &listener, [&] { ++answers; });
        reportStall("typing " + when, [&] {
            for (const QString &phrase : m_phrases) {
                for (const QChar key : phrase) {
                    QElapsedTimer timer;
                    timer.start();
                    const int before = answers;
                    QTest::keyClick(box, key.toLatin1());
                    spinUntil([&] { return answers > before; });
                    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
                    times.push_back(millisecondsOf(timer));
                    spin(60);
                }
                if (m_sessions->rowCount() == 0)
                    qFatal("A phrase from a stored message was not found");
                spin(400);
                box->clear();
                spin(200);
            }
        });
        reportTimes("key to results, " + when, times);
    }

    void readLongSession()
    {
        auto *conversation = m_window.findChild<ConversationModel *>();
        reportStall("opening a session of 5,000 messages", [&] {
            QTest::keyClicks(m_window.focusWidget(), "marathon");
            spinUntil([&] { return conversation->session().header.name == u"marathon"; });
        });
        reportStall("paging and jumping through it", [&] { scrollThrough(m_view->verticalScrollBar()); });
        qobject_cast<QLineEdit *>(m_window.focusWidget())->clear();
    }

    void browseFacts()
    {
        auto *table = m_window.findChild<FactTable *>();
        auto *model = m_window.findChild<FactTableModel *>();
        const auto answered = [model] { spinUntil([model] { return !model->isLoading(); }); };
        reportStall("opening the facts", [&] {
            press("Ctrl+3");
            answered();
        });
        const int all = model->rowCount();
        if (all == 0)
            return;
        reportStall(QString("scrolling %L1 facts").arg(all), [&] { scrollThrough(table->verticalScrollBar()); });
        filterFacts(*table, answered);
        reportStall("deleting all facts and undoing it", [&] {
            table->setFocus();
            press("Ctrl+A");
            spin(300);
            press("Del");
            spinUntil([&] { return model->rowCount() == 0; });
            press("Ctrl+Z");
            spinUntil([&] { return model->rowCount() == all; });
        });
        reportStall("listing the entities", [&] {
            auto *tabs = m_window.findChild<FactsPage *>()->findChild<QTabBar *>();
            tabs->setCurrentIndex(1);
            spin(2000);
            tabs->setCurrentIndex(0);
        });
    }

    void browseFabric()
    {
        auto *page = m_window.findChild<FabricPage *>();
        auto *model = page->findChild<EntryListModel *>();
        reportStall("opening the fabric", [&] {
            press("Ctrl+4");
            spinUntil([model] { return model->isLoaded(); });
        });
        if (model->rowCount() == 0)
            return;
        reportStall("scrolling its timeline",
                    [&] { scrollThrough(page->findChild<RowList *>()->verticalScrollBar()); });
        reportStall("searching it, its hand-offs and its report", [&] {
            press("Ctrl+F");
            QTest::keyClicks(m_window.focusWidget(), m_phrases.front(), {}, 60);
            qobject_cast<QLineEdit *>(m_window.focusWidget())->clear();
            for (const int tab : {1, 2, 0}) {
                page->findChild<QTabBar *>()->setCurrentIndex(tab);
                spin(2500);
            }
        });
    }

    void writeInWiki()
    {
        auto *page = m_window.findChild<WikiPage *>();
        auto *edit = page->findChild<SourceEdit *>();
        if (m_services.status().valueOr({}).wikiPages == 0)
            return;
        reportStall("opening the wiki at a page of 200 KB", [&] {
            press("Ctrl+5");
            spinUntil([edit] { return edit->document()->characterCount() > 190'000; });
            spin(1500);
        });
        edit->goTo(100'000);
        spin(500);
        reportStall("typing in it, with preview and autosave", [&] {
            for (const QString &phrase : m_phrases) {
                for (const QChar key :
                     QString("\r## " + phrase + "\r```\r```\r**" + phrase + "** [[page-12]] #topic ")) {
                    QTest::keyClick(edit, key.toLatin1());
                    spin(40);
                }
            }
        });
        auto *graph = page->findChild<GraphView *>();
        reportStall("the graph of all pages, panned and zoomed", [&] {
            page->findChild<QTabBar *>()->setCurrentIndex(3);
            spinUntil([graph] { return !graph->graph().nodes.empty(); });
            for (int step = 0; step < 40; ++step) {
                QTest::keyClick(graph, step % 2 == 0 ? Qt::Key_Plus : Qt::Key_Left);
                spin(60);
            }
            page->findChild<QTabBar *>()->setCurrentIndex(1);
        });
    }

    void filterFacts(FactTable &table, const std::function<void()> &answered)
    {
        std::vector<double> times;
        reportStall("filtering and sorting them", [&] {
            press("Ctrl+F");
            auto *box = qobject_cast<QLineEdit *>(m_window.focusWidget());
            for (const QString &phrase : m_phrases) {
                for (const QChar key : phrase.section(' ', 0, 0)) {
                    QElapsedTimer timer;
                    timer.start();
                    QTest::keyClick(box, key.toLatin1());
                    answered();
                    times.push_back(millisecondsOf(timer));
                }
                box->clear();
                answered();
            }
            for (QComboBox *filter : m_window.findChild<FactFilterBar *>()->findChildren<QComboBox *>()) {
                for (int choice = filter->count() - 1; choice >= 0; --choice) {
                    filter->setCurrentIndex(choice);
                    answered();
                }
            }
            table.selectAll();
            for (int column = 0; column < FactTableModel::ColumnCount; ++column) {
                table.horizontalHeader()->setSortIndicator(column, Qt::DescendingOrder);
                answered();
            }
        });
        reportTimes("key to facts", times);
    }

    void watchArrivals()
    {
        std::atomic<int> done = 0;
        const std::jthread agent([&] {
            for (; done < 300; ++done) {
                const QString prompt = "What did we say about " + m_phrases[done % m_phrases.size()] + '?';
                if (!m_services.hooks().recall({{}, "marathon", prompt}) ||
                    !m_services.hooks().storeTurn({{{}, "marathon", "cli"}, prompt, "Noted."}))
                    qFatal("A hook failed");
                QThread::msleep(10);
            }
        });
        for (const auto &[keys, until] :
             {std::pair("Ctrl+2", 100), std::pair("Ctrl+8", 200), std::pair("Ctrl+1", 300)}) {
            press(keys);
            spinUntil([&done, wanted = until] { return done >= wanted; });
        }
    }

    // It follows a change by a minute, and its own pages are a change.
    void waitForCurator()
    {
        for (QDeadlineTimer quiet(65'000), limit(1'800'000); !quiet.hasExpired(); spin(500)) {
            if (limit.hasExpired())
                qFatal("The curator never came to rest");
            if (m_services.curation().state().valueOr({}).status.isRunning)
                quiet.setRemainingTime(65'000);
        }
    }

    void reportIdle(const QString &page, const char *keys)
    {
        constexpr int seconds = 120; // two of the routine checks, and more of the rescans
        press(keys);
        spin(3000);
        const std::clock_t before = std::clock();
        spin(seconds * 1000);
        const double used = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
        report("idle on " + page, QString("%1% of a core").arg(100 * used / seconds, 0, 'f', 2));
    }

    Services &m_services;
    MainWindow &m_window;
    QStringList m_phrases;
    SessionListModel *m_sessions;
    ConversationView *m_view;
};

} // namespace
} // namespace mos

// window-bench HOME STARTED PHRASE..., where STARTED is the Unix time at which the process was started.
int main(int argc, char **argv)
{
    using namespace mos;
    const QApplication application(argc, argv);
    installTranslations();
    registerHermes();
    const QStringList arguments = QCoreApplication::arguments();
    const auto host = arguments.size() < 4 ? invalidInput("Run this through window_eval.py.")
                                           : Host::takeOver(Home(arguments[1]), {.kind = HostKind::Window});
    if (!host)
        qFatal("%s", qPrintable(host.error().message));
    Backend backend((*host)->services());
    MainWindow window(backend);
    window.bringToFront();
    spinUntil([&] { return window.isActiveWindow(); });

    Bench bench((*host)->services(), window, arguments.mid(3));
    bench.waitUntilUsable();
    report("from process start to a conversation on screen",
           QString("%1 s").arg(systemTime() - arguments[2].toDouble(), 0, 'f', 2));
    bench.run();
}

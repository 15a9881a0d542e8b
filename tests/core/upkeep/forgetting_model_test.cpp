#include "api/services/backup_service.h"
#include "api/services/forget_service.h"
#include "api/services/hook_service.h"
#include "api/services/import_service.h"
#include "api/services/session_service.h"
#include "automation/backup/restore.h"
#include "automation/learning/learner.h"
#include "layers/sessions/records/session_reader.h"
#include "support/test_core.h"

#include <QRandomGenerator>

namespace mos::test {
namespace {

using Words = std::set<QString>;

// Does random things to a real core, and keeps a simple account of what must and must not be in it. Each sentence has
// a made-up word of its own.
class Walk
{
public:
    explicit Walk(quint32 seed) : m_random(seed) {}

    void step()
    {
        static constexpr std::array steps = {
            &Walk::tell,          &Walk::tell,       &Walk::tell,          &Walk::learn,       &Walk::forgetText,
            &Walk::forgetFact,    &Walk::forgetTurn, &Walk::forgetSession, &Walk::backUp,      &Walk::restore,
            &Walk::importHistory, &Walk::exportAll,  &Walk::importExport,  &Walk::togglePause, &Walk::replaySpool,
            &Walk::hide,          &Walk::toggleOwner};
        m_core.advance(100);
        (this->*steps.at(below(steps.size())))();
        m_core.settle();
    }

    // Empty if all is as it must be.
    QString fault()
    {
        QString said;
        for (const QString &session : m_sessions) {
            for (const Message &message : messagesOf(session))
                said += message.text + '\n';
        }
        for (const QString &word : m_present) {
            if (said.count(word) != 1)
                return QString("%1 is there %2 times after: %3").arg(word).arg(said.count(word)).arg(m_log);
        }
        for (const QString &word : m_banned) {
            if (m_core.homeContains(word.toUtf8()))
                return word + " is back after: " + m_log;
        }
        const bool isOwner = must(m_core->sessions().maySee({defaultProfile, "telegram:7"}, {}));
        return isOwner == m_isOwner ? QString() : "the owners are wrong after: " + m_log;
    }

private:
    struct Turn
    {
        TurnReport report;
        QStringList words;
    };

    size_t below(size_t count) { return m_random.bounded(static_cast<quint32>(count)); }
    void log(const QString &what) { m_log += what + "; "; }

    std::vector<Message> messagesOf(const QString &session)
    {
        Database db(m_core->home().databasePath(), Database::Access::ReadOnly);
        return mos::messagesOf(db, db.integer("SELECT id FROM sessions WHERE name = ?", session).value_or(0));
    }

    QString anyPresent()
    {
        return m_present.empty() ? QString() : *std::next(m_present.begin(), ptrdiff_t(below(m_present.size())));
    }

    const Turn &turnWith(const QString &word) const
    {
        return *std::ranges::find_if(m_turns, [&](const Turn &turn) { return turn.words.contains(word); });
    }

    void add(const Words &words)
    {
        std::ranges::set_difference(words, m_banned, std::inserter(m_present, m_present.end()));
    }

    void ban(const QStringList &words)
    {
        for (const QString &word : words) {
            m_present.erase(word);
            m_banned.insert(word);
        }
    }

    void tell()
    {
        // Each says something that the others do not, so that none corrects or repeats another.
        static const QStringList forms = {"I am allergic to %1.", "Look up %1 for me.",
                                          "Remember that %1 is a village."};
        Turn turn{{{{}, m_sessions[qsizetype(below(3))], "cli"},
                   {},
                   "Noted.",
                   QString::number(m_turns.size()),
                   {},
                   m_core.now()},
                  {}};
        for (size_t count = 1 + below(2); count > 0; --count) {
            turn.words << QString("zq%1xv").arg(QChar('a' + int(m_words / 26)) +
                                                QString(QChar('a' + int(m_words % 26))));
            ++m_words;
            turn.report.userMessage += forms[qsizetype(below(3))].arg(turn.words.back()) + ' ';
        }
        must(m_core->hooks().storeTurn(turn.report));
        m_isPaused ? ban(turn.words) : add({turn.words.begin(), turn.words.end()});
        log("tell " + turn.report.session.name + ' ' + turn.report.userMessage);
        m_turns.push_back(std::move(turn));
    }

    void learn()
    {
        log("learn");
        must(m_core->runJob(Learner::job));
    }

    void forgetText()
    {
        const QString word = anyPresent();
        if (word.isEmpty())
            return;
        log("forget " + word);
        must(m_core->forgetting().forget({.scope = {}, .text = word}));
        ban({word});
    }

    void forgetFact()
    {
        const std::vector<qint64> ids = must(m_core->factBrowser().ids({}));
        if (ids.empty())
            return;
        const Fact fact = m_core.fact(ids[below(ids.size())]).fact;
        log("forget fact " + fact.content);
        must(m_core->forgetting().forget({.scope = {}, .factId = fact.id}));
        for (const QString &word : Words(m_present)) {
            if (fact.content.contains(word))
                ban({word});
        }
    }

    void forgetTurn()
    {
        const QString word = anyPresent();
        for (const Message &message :
             word.isEmpty() ? std::vector<Message>() : messagesOf(turnWith(word).report.session.name)) {
            if (!message.text.contains(word))
                continue;
            log("forget turn " + word);
            must(m_core->forgetting().forget({.scope = {}, .messageId = message.id}));
            ban(turnWith(word).words);
        }
    }

    void forgetSession()
    {
        const QString word = anyPresent();
        if (word.isEmpty())
            return;
        const QString session = turnWith(word).report.session.name;
        log("forget session " + session);
        must(m_core->forgetting().forget({.scope = {}, .session = session}));
        for (const Turn &turn : m_turns) {
            if (turn.report.session.name == session)
                ban(turn.words);
        }
    }

    void hide()
    {
        const QString word = anyPresent();
        if (word.isEmpty())
            return;
        const qint64 id = must(m_core->forgetting().hide({{}, "chat", "cli"}, {.scope = {}, .text = word})).thing.id;
        const bool isUndone = below(2) == 0;
        log((isUndone ? "hide and undo " : "hide and destroy ") + word);
        must(isUndone ? m_core->forgetting().undo(id) : m_core->forgetting().destroy(id));
        if (!isUndone)
            ban({word});
    }

    void backUp()
    {
        const bool isOutside = below(2) == 0;
        log(isOutside ? "back up outside" : "back up");
        m_backups.emplace_back(must(m_core->backups().backUp(isOutside ? m_core.path("stick") : QString())).path,
                               m_present);
    }

    void restore()
    {
        const size_t chosen = m_backups.empty() ? 0 : below(m_backups.size());
        const auto backup = m_backups.empty() ? notFound({}) : Backup::read(m_backups[chosen].first);
        if (!backup) // it has been rotated out
            return;
        log("restore " + QString::number(chosen));
        const Home home = m_core->home();
        m_core.stop();
        m_backups.emplace_back(must(restoreBackup(home, *backup, m_core.now())), std::exchange(m_present, {}));
        add(m_backups[chosen].second);
        m_core.restart();
    }

    void importHistory()
    {
        log("import history");
        QList<QJsonObject> sessions;
        for (const QString &name : m_sessions) {
            QJsonArray messages;
            for (const auto &[report, words] : m_turns) {
                if (report.session.name != name)
                    continue;
                messages << QJsonObject{{"role", "user"},
                                        {"content", report.userMessage},
                                        {"timestamp", report.time.value_or(0)}}
                         << QJsonObject{
                                {"role", "assistant"}, {"content", "Noted."}, {"timestamp", report.time.value_or(0)}};
                add({words.begin(), words.end()});
            }
            sessions << QJsonObject{{"id", name}, {"source", "cli"}, {"messages", messages}};
        }
        m_core.import(sessions);
    }

    void exportAll()
    {
        log("export");
        m_exports.emplace_back(
            must(m_core->backups().exportTo(m_core.path(QString("all-%1.jsonl").arg(m_exports.size())))).file,
            m_present);
    }

    void importExport()
    {
        if (m_exports.empty())
            return;
        const size_t chosen = below(m_exports.size());
        log("import export " + QString::number(chosen));
        must(m_core->imports().start(m_exports[chosen].first));
        add(m_exports[chosen].second);
    }

    void replaySpool()
    {
        if (m_turns.empty())
            return;
        Turn turn = m_turns[below(m_turns.size())];
        log("replay " + turn.words.front());
        turn.report.wasSpooled = true;
        if (must(m_core->hooks().storeTurn(turn.report)))
            add({turn.words.begin(), turn.words.end()});
    }

    void togglePause()
    {
        m_isPaused = !m_isPaused && below(2) == 0;
        log(m_isPaused ? "pause" : "resume");
        must(m_core->hooks().setPaused({}, m_isPaused));
    }

    void toggleOwner()
    {
        m_isOwner = !m_isOwner;
        log(m_isOwner ? "add owner" : "remove owner");
        must(m_core->sessions().setOwner("telegram:7", m_isOwner));
    }

    const QStringList m_sessions = {"one", "two", "three"};
    TestCore m_core;
    QRandomGenerator m_random;
    QString m_log;
    std::vector<Turn> m_turns; // as Hermes has them
    std::vector<std::pair<QString, Words>> m_backups;
    std::vector<std::pair<QString, Words>> m_exports;
    Words m_present;
    Words m_banned;
    size_t m_words = 0;
    bool m_isPaused = false;
    bool m_isOwner = false;
};

} // namespace

class ForgettingModelTest : public QObject
{
    Q_OBJECT

private slots:
    void theMemoryHasWhatItMustAndNothingThatItMustNot_data()
    {
        QTest::addColumn<int>("seed");
        // More of them, for a search: FORGETTING_WALKS=200
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("FORGETTING_WALKS"), 4); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void theMemoryHasWhatItMustAndNothingThatItMustNot()
    {
        QFETCH(int, seed);
        Walk walk(static_cast<quint32>(seed));
        for (int step = 0; step < 40; ++step) {
            walk.step();
            const QString fault = walk.fault();
            QVERIFY2(fault.isEmpty(), qPrintable(fault));
        }
    }
};

TEST_SUITE(ForgettingModelTest)

} // namespace mos::test

#include "forgetting_model_test.moc"

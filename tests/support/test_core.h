#pragma once

#include "api/services.h"
#include "layers/facts/fact_browser.h"
#include "memory/import_progress.h"
#include "memory/trace.h"
#include "recall/hybrid_retriever.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace mos::test {

// The value, or the end of the run with the error's message.
template <typename T>
T must(Result<T> &&result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

double timeOn(const QString &isoDate);

// One line of a Hermes export. The texts take turns as the user and the assistant, a second apart.
QJsonObject exportedSession(const QString &name, const QStringList &texts, double time,
                            const QString &platform = "cli");

// A real core on a temporary home, with a clock that the test moves.
class TestCore
{
public:
    explicit TestCore(SearchLevel level = SearchLevel::Lexical);

    Services *operator->() { return m_services.get(); }
    Services &operator*() { return *m_services; }

    void stop() { m_services.reset(); }
    void restart();
    void settle();
    void advance(double seconds) { m_now = m_now + seconds; }
    // With a start at least once a month, since a longer gap does not count as age.
    void letDaysPass(int days);
    [[nodiscard]] double now() const { return m_now; }

    // A turn, by default in a session of its own.
    bool tell(const QString &text, const QString &reply = "Noted.", const QString &session = {},
              const Scope &scope = {});

    // The same, and the session ends and is learned from.
    void teach(const QString &text, const QString &reply = "Noted.", const QString &session = {},
               const Scope &scope = {});
    // As the agent would, with its tool.
    qint64 addFact(const QString &content, const Scope &scope = {});
    FactDetail fact(qint64 id);
    // Of every scope, oldest first.
    QStringList facts(FactState state = FactState::Current);
    // A prompt, by default at the start of a new session.
    Trace trace(const QString &prompt, const QString &session = {}, const Scope &scope = {});
    QString ask(const QString &prompt, const QString &session = {}, const Scope &scope = {});

    QJsonValue tool(const QJsonObject &arguments, const Scope &scope = {});
    QStringList search(const QString &query, const Scope &scope = {});

    // Returns its home, which has an empty memories/.
    QString connectHermes(const QByteArray &config = "{}\n");
    QString writeExport(const QList<QJsonObject> &sessions);
    ImportProgress import(const QList<QJsonObject> &sessions);

    qint64 messageCount();

    // Whether any file of the home holds these bytes, in either case.
    [[nodiscard]] bool homeContains(const QByteArray &text) const;
    [[nodiscard]] QString path(const QString &name) const { return m_folder.filePath(name); }

private:
    QString newSession();

    QTemporaryDir m_folder;
    SearchLevel m_level;
    std::atomic<double> m_now;
    int m_counter = 0;
    std::unique_ptr<Services> m_services;
};

} // namespace mos::test

Q_DECLARE_METATYPE(mos::SearchLevel)

#include "api/services/doctor_service.h"

#include "agents/agent_registry.h"
#include "api/services/embedding_service.h"
#include "api/services/health_service.h"
#include "api/services/learning_service.h"
#include "automation/backup/backup.h"
#include "automation/backup/home_store.h"
#include "base/files.h"
#include "base/home.h"
#include "base/settings.h"
#include "layers/sessions/records/pauses.h"
#include "layers/sessions/records/session_editor.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/core_events.h"
#include "recall/recaller.h"
#include "search/passage_index.h"
#include "store/scopes.h"
#include "store/store.h"

#include <QRandomGenerator>

#include <filesystem>

namespace mos {

namespace {

using enum Checkup::Outcome;

// No request can name an empty profile, so nobody is ever given what is stored here.
const Scope testScope{{}, QStringLiteral("self-test")};
constexpr qint64 minFreeBytes = 200 << 20;

Checkup concluded(Checkup checkup, Checkup::Outcome outcome, const QString &detail, const QString &remedy = {})
{
    checkup.outcome = outcome;
    checkup.detail = detail;
    checkup.remedy = remedy;
    return checkup;
}

Checkup checkPlugin(const Status &status)
{
    const Checkup checkup{"plugin", QObject::tr("Agents")};
    for (const Problem &problem : status.problems) {
        if (problem.kind == Problem::Kind::Connection || problem.kind == Problem::Kind::Spool)
            return concluded(checkup, Failed, problem.what, problem.remedy);
    }
    QStringList homes;
    for (const KnownHome &home : status.agents)
        homes << home.path;
    if (homes.isEmpty())
        return concluded(checkup, Warning, QObject::tr("No agent is connected."),
                         QObject::tr("Connect one in the window, or with `memoryctl connect`."));
    return concluded(checkup, Passed, QObject::tr("Active in %1.").arg(homes.join(", ")));
}

} // namespace

std::vector<Checkup> DoctorService::examine()
{
    const std::scoped_lock lock(m_examining);
    std::vector<Checkup> checkups = {checkDatabase(), checkDisk(), checkRecall()};
    const auto status = m_health.status();
    if (status) {
        checkups.push_back(checkPlugin(*status));
        checkups.push_back(checkEmbedder(*status));
    }
    checkups.push_back(checkChatModel());
    checkups.push_back(checkBackups());
    for (const Problem &problem : status.valueOr({}).problems) {
        const bool isTold = std::ranges::any_of(checkups, [&](const Checkup &each) {
            return each.outcome != Passed && (problem.what.contains(each.detail) || each.detail.contains(problem.what));
        });
        const bool stopsWork = problem.kind == Problem::Kind::FailedJobs || problem.kind == Problem::Kind::Settings;
        if (!isTold)
            checkups.push_back(
                {"problem", QObject::tr("Problem"), stopsWork ? Failed : Warning, problem.what, problem.remedy});
    }
    emit m_parts.events.healthChanged();
    return checkups;
}

Checkup DoctorService::checkDatabase()
{
    const Checkup checkup{"database", QObject::tr("Database")};
    const auto verified = m_parts.store.verify();
    if (verified)
        return concluded(checkup, Passed, QObject::tr("The integrity check found nothing."));
    return concluded(checkup, Failed, verified.error().message,
                     verified.error().code == ErrorCode::Damaged
                         ? remedyForDamage(m_parts.home)
                         : QObject::tr("Check the disk and the file's permissions."));
}

Checkup DoctorService::checkDisk()
{
    const Checkup checkup{"disk", QObject::tr("Disk")};
    const Home &home = m_parts.home;
    const QString probe = home.path() + "/.write-test";
    const auto written = writeFileAtomically(probe, QByteArray(4096, '.'));
    QFile::remove(probe);
    if (!written)
        return concluded(checkup, Failed, written.error().message,
                         QObject::tr("Free some space, or make %1 writable.").arg(home.path()));
    // Not QStorageInfo, which knows nothing of a folder that the mount table does not list, as in a chroot.
    std::error_code unknown;
    const auto free =
        static_cast<qint64>(std::filesystem::space(QDir(home.path()).filesystemPath(), unknown).available);
    const qint64 size = QFileInfo(home.databasePath()).size() + QFileInfo(home.databasePath() + "-wal").size();
    const QString detail = QObject::tr("%1 are free, and the database has %2.")
                               .arg(QLocale().formattedDataSize(free), QLocale().formattedDataSize(size));
    if (!unknown && free < size + minFreeBytes)
        return concluded(checkup, Warning, detail, QObject::tr("Free some space, or the next backup may not fit."));
    return concluded(checkup, Passed, detail);
}

Checkup DoctorService::checkRecall()
{
    const Checkup checkup{"self_test", QObject::tr("Store and recall")};
    const QString number = QString::number(QRandomGenerator::global()->bounded(100'000, 1'000'000));
    QElapsedTimer timer;
    timer.start();
    const auto stored = m_parts.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
        SessionTransaction transaction(db, passages, m_parts.clock());
        SessionEditor editor(transaction, {testScope, "self-test", "cli"});
        MessageDraft draft = MessageDraft::fromRaw(Role::User, "My lighthouse has " + number + " bricks.", false);
        draft.time = transaction.now;
        editor.insert(draft, {editor.endPosition() + 1, true});
        editor.finish();
        db.run("DELETE FROM lessons WHERE session_id = ?", editor.id()); // there is nothing to learn from it
    });
    const auto trace =
        stored ? m_parts.recaller.recall(
                     {.scope = testScope, .prompt = "How many bricks does my lighthouse have?", .budget = 1000})
               : stored.error();
    const double milliseconds = millisecondsOf(timer);
    if (const auto cleaned = trace ? cleanUp() : trace.error(); !cleaned)
        return concluded(checkup, Failed, cleaned.error().message,
                         QObject::tr("Mend the database or the disk. The agent keeps its turns and sends them again."));
    if (!trace->context.contains(number))
        return concluded(checkup, Failed, QObject::tr("A turn was stored, but not recalled."),
                         QObject::tr("Rebuild the index with `memoryctl call jobs.run '{\"name\": \"reindex\"}'`."));
    if (m_parts.settings.integer(setting::recallBudget) == 0)
        return concluded(checkup, Warning, QObject::tr("It works, but injection is off."),
                         QObject::tr("Set %1 above 0.").arg(setting::recallBudget));
    if (m_parts.store.read([](Database &db) { return isPaused(db, {}); }).valueOr(false))
        return concluded(checkup, Warning, QObject::tr("It works, but capture is paused."),
                         QObject::tr("Resume it in the window, or with `memoryctl resume`."));
    return concluded(checkup, Passed,
                     QObject::tr("A turn was stored and recalled in %L1 ms.").arg(qRound(milliseconds)));
}

Result<> DoctorService::cleanUp()
{
    const auto sessionIds = m_parts.store.read([](Database &db) {
        return db.integers("SELECT id FROM sessions WHERE name = 'self-test' AND scope_id = ?",
                           findScopeId(db, testScope));
    });
    if (!sessionIds || sessionIds->empty())
        return sessionIds ? Result<>() : sessionIds.error();
    return m_parts.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
        for (const qint64 id : allMessageIds(db, sessionIds->front()))
            passages.withdraw(db, sessionSource, id);
        db.run("DELETE FROM messages WHERE session_id = ?", sessionIds->front());
        db.run("DELETE FROM sessions WHERE id = ?", sessionIds->front());
    });
}

Checkup DoctorService::checkEmbedder(const Status &status)
{
    const Checkup checkup{"embedding_model", QObject::tr("Embedding model")};
    if (status.embedding.off)
        return concluded(checkup, Passed, QObject::tr("None is chosen, so recall is by keyword."));
    if (status.embedding.downloadBytes > 0 && status.embedding.trouble == EmbeddingStatus::Trouble::None)
        return concluded(checkup, Warning, QObject::tr("It has not been downloaded yet."),
                         QObject::tr("The window and `memoryctl serve` fetch it. Until then, recall is by keyword."));
    const auto trial = m_embedding.testEmbedder();
    if (!trial)
        return concluded(
            checkup, Failed, trial.error().message,
            QObject::tr("Start its server, or mend the embedding settings. Until then, recall is by keyword."));
    if (const auto qdrant =
            m_parts.settings.text(setting::vectorBackend) == u"qdrant" ? m_embedding.testQdrant() : QdrantTrial();
        !qdrant)
        return concluded(checkup, Failed, qdrant.error().message,
                         QObject::tr("Start Qdrant, or set %1 to embedded.").arg(setting::vectorBackend));
    return concluded(checkup, Passed,
                     QObject::tr("%1 answered in %L2 ms.").arg(trial->model).arg(qRound(trial->milliseconds)));
}

Checkup DoctorService::checkChatModel()
{
    const Checkup checkup{"chat_model", QObject::tr("Chat model")};
    if (ChatChoice::from(m_parts.settings).isNone())
        return concluded(checkup, Passed, QObject::tr("None is chosen, so learning is by rules."));
    const auto trial = m_learning.testModel();
    if (!trial)
        return concluded(checkup, Failed, trial.error().message,
                         QObject::tr("Start its server, or mend the llm settings. Until then, learning is by rules."));
    return concluded(checkup, Passed,
                     QObject::tr("%1 answered in %L2 ms.").arg(trial->model).arg(qRound(trial->milliseconds)));
}

Checkup DoctorService::checkBackups()
{
    const Checkup checkup{"backups", QObject::tr("Backups")};
    const QString remedy = QObject::tr("Make one on the Activity page, or with `memoryctl backup`.");
    const auto last = lastGoodBackup(m_parts.home);
    if (!last)
        return concluded(checkup, Warning, QObject::tr("There is no good backup yet."), remedy);
    const bool isOld =
        m_parts.clock() - last->time > 2.0 * std::max(m_parts.settings.integer(setting::backupDays), 7) * secondsPerDay;
    return concluded(checkup, isOld ? Warning : Passed,
                     QObject::tr("The last good one is of %1.").arg(localMinute(last->time)),
                     isOld ? remedy : QString());
}

} // namespace mos

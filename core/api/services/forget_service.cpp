#include "api/services/forget_service.h"

#include "agents/agent_registry.h"
#include "api/services/backup_service.h"
#include "automation/backup/ledger.h"
#include "automation/learning/learner.h"
#include "automation/learning/note_writer.h"
#include "automation/upkeep/remask.h"
#include "base/home.h"
#include "layers/workspace/records/workspace.h"
#include "memory/core_events.h"
#include "runtime/cancellation_token.h"
#include "search/embedding_index.h"
#include "store/job_queue.h"
#include "store/outside_copies.h"
#include "store/store.h"
#include "text/comparable.h"
#include "text/unicode.h"

#include <QDir>
#include <QJsonArray>
#include <QUuid>

namespace mos {
namespace {

const QString unwantedJob = QStringLiteral("forget_turns");
constexpr qint64 maxHiddenRecords = 200;
constexpr qsizetype maxTextShown = 300;

bool sharesSession(const HiddenThing &thing, const ForgetPlan &plan)
{
    return std::ranges::any_of(thing.records["sessions"].toArray(), [&](const auto &each) {
        const QString name = each.toObject().value(u"session_id").toString();
        return name == plan.wholeSession || std::ranges::any_of(plan.parts, [&](const auto &part) {
                   return part.second.session.header.name == name && !part.second.turnOpeners.empty();
               });
    });
}

QStringList textsOf(const ForgetReport &report)
{
    QStringList texts;
    for (const Fact &fact : report.factSample)
        texts << fact.content;
    for (const Message &message : report.sample)
        texts << safeLeft(message.text, maxTextShown).toString();
    for (const FabricEntry &entry : report.entrySample)
        texts << entry.summary();
    for (const PageHead &page : report.pages)
        texts << page.file;
    for (const auto &[source, record] : report.records)
        texts << safeLeft(record.text, maxTextShown).toString();
    return texts;
}

} // namespace

ForgetService::ForgetService(const Parts &parts, BackupService &backups) : m_parts(parts), m_backups(backups)
{
    parts.jobs.setHandler(unwantedJob, [this](RunningJob &) { return forgetUnwantedTurns(); });
    parts.jobs.setHandler(Remask::job, [this](RunningJob &running) {
        return maskStoredSecrets({.shouldStop = [&] { return running.shouldStop(); }});
    });
}

Result<> ForgetService::maskStoredSecrets(const CancellationToken &cancellation)
{
    // Again, for a secret that was named meanwhile.
    for (;;) {
        auto found = m_parts.remask.isDue();
        if (!found || !*found)
            return found ? Result<>() : found.error();
        found = m_parts.remask.run(cancellation);
        if (const auto queued = found.valueOr(false) ? m_parts.jobs.enqueue(Forgetter::scrubJob) : Result<qint64>(0);
            !found || !queued)
            return found ? queued.error() : found.error();
        announce();
    }
}

void ForgetService::announce()
{
    emit m_parts.events.forgotten();
    emit m_parts.events.sessionsChanged();
    emit m_parts.events.factsChanged();
    emit m_parts.events.fabricChanged();
}

Result<ForgetReport> ForgetService::forget(const ForgetRequest &request)
{
    std::unique_lock lock(m_mutex, std::defer_lock);
    if (!request.dryRun)
        lock.lock();
    auto report = m_parts.forgetter.forget(request, [this](const ForgetPlan &plan) { return destroyHiddenIn(plan); });
    if (!request.dryRun) {
        const Result<> saved = saveLedger(m_parts.store, m_parts.home);
        lock.unlock();
        announce();
        if (const Result<> done = report && saved ? scrubBackups() : saved; report && !done)
            return done.error();
    }
    if (!report)
        return report;
    const QString phrase = comparableText(request.text + request.person);
    const auto isIn = [&](const QString &text) {
        return !phrase.isEmpty() && holdsAsWords(comparableText(text), phrase);
    };
    for (const auto &agent : m_parts.agents.all()) {
        if (!request.dryRun)
            agent->eraseFromOwnFiles(isIn);
    }
    report->remainingCopies += outsideCopies(isIn).valueOr({});
    if (!request.dryRun) {
        report->remainingCopies += m_backups.unscrubbed() + m_parts.embedding.purgeServers();
        // A server only marks a point as deleted, and frees its bytes when it sees fit.
        if (report->total() > report->titles)
            report->remainingCopies +=
                m_parts.store.read([](Database &db) { return db.texts("SELECT url FROM qdrant_collections"); })
                    .valueOr({});
    }
    report->remainingCopies.removeDuplicates();
    return report;
}

// A host that lives for one command would be gone before a job had run.
Result<> ForgetService::scrubBackups()
{
    if (m_backups.list().empty() || (!m_parts.lasting && m_backups.scrub(m_parts.shutdown)))
        return {};
    // A job of its own, since one that is running may be past its last look.
    const auto queued = m_parts.jobs.enqueue(Backup::scrubJob, {{"ticket", QUuid::createUuid().toString()}});
    return queued ? Result<>() : queued.error();
}

// What waits to be undone is a copy too.
Result<> ForgetService::destroyHiddenIn(const ForgetPlan &plan)
{
    for (const HiddenThing &thing : hidden()) {
        const bool isInScope = plan.everywhere || std::ranges::count(plan.scopes, thing.scope) > 0;
        const bool isTheirs = plan.person && (plan.person->users.contains(thing.scope.user) || thing.scope.isGroup());
        if (!isInScope || !(isTheirs || plan.contains(thing.wholeText()) || sharesSession(thing, plan)))
            continue;
        if (auto removed = thing.remove(m_parts.home); !removed)
            return removed;
    }
    return {};
}

Result<> ForgetService::forgetUnwantedTurns()
{
    const auto requests = m_parts.store.read([](Database &db) {
        return readAll(
            db.query("SELECT profile, user, message_id FROM unwanted_turns JOIN messages m ON m.id = message_id JOIN "
                     "sessions s ON s.id = session_id JOIN scopes c ON c.id = scope_id"),
            [](const Rows &row) {
                return ForgetRequest{.scope = {row.text(0), row.text(1)}, .messageId = row.integer(2)};
            });
    });
    for (const ForgetRequest &request : requests.valueOr({})) {
        if (const auto report = forget(request); !report && report.error().code != ErrorCode::NotFound)
            return report.error();
    }
    return requests ? Result<>() : requests.error();
}

Result<Hiding> ForgetService::hide(const SessionHeader &caller, const ForgetRequest &request)
{
    const Home &home = m_parts.home;
    const std::scoped_lock lock(m_mutex);
    const auto scrubbingPause = m_backups.pauseScrubbing();
    const std::vector<HiddenThing> earlier = hidden();
    Hiding hiding{
        {.id = std::max(static_cast<qint64>(m_parts.clock() * 1000), earlier.empty() ? 1 : earlier.front().id + 1),
         .time = m_parts.clock(),
         .scope = caller.scope,
         .session = caller.name},
        {},
        {}};
    ForgetUndo undo(m_parts.undo);
    bool isBegun = false;
    bool isEmpty = false;
    const auto approve = [&](const ForgetPlan &plan) -> Result<> {
        if (plan.size() > maxHiddenRecords)
            return invalidInput(QObject::tr("That is in %1 records, and an agent may forget %2 at once. Name it more "
                                            "closely, or ask the user to run `memoryctl forget`.")
                                    .arg(plan.size())
                                    .arg(maxHiddenRecords));
        hiding.isIn = [holds = plan.holds, lost = LostWords(plan.holds ? QString() : plan.targetText, {})](
                          const QString &text) { return holds ? holds(text) : lost.areIn(text); };
        isEmpty = plan.size() == 0 && plan.parts.empty() && plan.learned.notes.empty();
        Result<> done = undo.noteBefore(plan);
        hiding.thing.records = undo.records();
        hiding.thing.texts = {request.text + plan.targetText};
        if (done)
            done = hiding.thing.save(home);
        isBegun = static_cast<bool>(done);
        return done;
    };
    auto report = m_parts.forgetter.forget(request, approve);
    if (!isBegun)
        return report ? interrupted() : report.error();
    // Also of one that failed half way.
    Result<> done = undo.noteAfter();
    hiding.thing.records = undo.records();
    hiding.thing.texts << textsOf(report.valueOr({}));
    hiding.thing.texts.removeDuplicates();
    if (done)
        done = hiding.thing.save(home);
    // With nothing for the owner to take back, it must not keep anything out later either.
    if (done && isEmpty)
        done = ForgetUndo::apply(m_parts.undo, caller.scope, undo.records());
    if (done && isEmpty)
        done = hiding.thing.remove(home);
    if (done)
        done = saveLedger(m_parts.store, home);
    announce();
    if (!report || !done)
        return report ? done.error() : report.error();
    hiding.report = std::move(*report);
    hiding.report.remainingCopies = outsideCopies(hiding.isIn).valueOr({});
    std::ignore = m_parts.embedding.purgeServers();
    return hiding;
}

std::vector<HiddenThing> ForgetService::hidden() const
{
    return HiddenThing::allIn(m_parts.home);
}

Result<> ForgetService::undo(qint64 id)
{
    const Home &home = m_parts.home;
    const std::scoped_lock lock(m_mutex);
    const auto thing = HiddenThing::read(home, id);
    auto pause = m_parts.forgetter.pause();
    Result<> done = thing ? ForgetUndo::apply(m_parts.undo, thing->scope, thing->records) : thing.error();
    pause.unlock();
    if (done)
        done = saveLedger(m_parts.store, home);
    if (done)
        done = thing->remove(home);
    m_parts.notes.wake();
    m_parts.learner.updateCreative();
    announce();
    return done;
}

Result<> ForgetService::destroy(qint64 id)
{
    const Home &home = m_parts.home;
    std::unique_lock lock(m_mutex);
    const auto thing = HiddenThing::read(home, id);
    const Result<> removed = thing ? thing->remove(home) : thing.error();
    lock.unlock();
    emit m_parts.events.factsChanged();
    return removed ? scrubBackups() : removed;
}

Result<> ForgetService::catchUp()
{
    Result<> done = saveLedger(m_parts.store, m_parts.home);
    for (const HiddenThing &thing : hidden())
        done = done && thing.destroyedAt() <= m_parts.clock() ? destroy(thing.id) : done;
    const auto isDue =
        m_parts.store.read([](Database &db) { return db.integer("SELECT 1 FROM unwanted_turns").has_value(); });
    if (const auto queued = isDue.valueOr(false) ? m_parts.jobs.enqueue(unwantedJob) : Result<qint64>(0); !queued)
        return queued.error();
    return done;
}

Result<QStringList> ForgetService::outsideCopies(const TextTest &isIn)
{
    return m_parts.store.read([&](Database &db) {
        QStringList paths;
        const auto addIfItHoldsText = [&](const QString &path) {
            if (isIn(legibleTextIn(path)))
                paths << path;
        };
        addIfItHoldsText(m_parts.workspace.read({}, WorkspaceFile::GroundTruth).valueOr({}).path);
        for (const QFileInfo &draft : QDir(m_parts.home.draftsPath()).entryInfoList(QDir::Files))
            addIfItHoldsText(draft.filePath());
        for (const auto &agent : m_parts.agents.all())
            paths << agent->copies(db, [&](const QString &path) { return isIn(legibleTextIn(path)); });
        paths << notedOutsideCopies(db);
        paths.removeDuplicates();
        paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
        return paths;
    });
}

} // namespace mos

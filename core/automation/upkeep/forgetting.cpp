#include "automation/upkeep/forgetting.h"

#include "automation/backup/backup.h"
#include "automation/curation/sources.h"
#include "automation/upkeep/sweep.h"
#include "base/hash.h"
#include "base/text_file.h"
#include "layers/fabric/records/model_registry.h"
#include "layers/facts/learned.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/wiki/records/forgotten_text.h"
#include "layers/wiki/records/page_table.h"
#include "memory/projects.h"
#include "recall/recaller.h"
#include "store/scopes.h"

#include <algorithm>

#include <QDir>

namespace mos {
namespace {

constexpr size_t messagesPerTransaction = 200;
constexpr qint64 maxBytesSearched = 64 << 20;

using Mark = SessionEditor::Mark;

void addPhrases(Database &db, const ForgetPlan &plan, double now)
{
    Tombstones tombstones(db);
    for (const QString &phrase : plan.phrases) {
        const bool asName = plan.person && isOrdinaryWord(phrase);
        if (plan.everywhere)
            tombstones.addPhrase(Tombstones::everyScope, phrase, now, asName);
        for (const Scope &scope : plan.everywhere ? std::vector<Scope>() : plan.scopes)
            tombstones.addPhrase(reserveScopeId(db, scope), phrase, now, asName);
    }
}

void markPart(SessionEditor &editor, const ForgetPlan::Part &part, double now)
{
    if (part.isWhole)
        editor.tombstones().add(Mark::Session, {}, now);
    if (part.losesTitle || part.isWhole)
        editor.eraseTitle();
}

} // namespace

Forgetter::Forgetter(Store &store, JobQueue &jobs, PassageIndex &index, const LayerRegistry &layers, Recaller &recaller,
                     TraceLog &traces, CreativeKeeper &creative, FabricForgetter fabric, VaultScanner &wiki,
                     Curator &curator, Clock clock)
    : m_store(store), m_jobs(jobs), m_index(index), m_layers(layers), m_recaller(recaller), m_traces(traces),
      m_creative(creative), m_fabric(std::move(fabric)), m_wiki(wiki), m_curator(curator), m_clock(std::move(clock))
{
    jobs.setHandler(scrubJob, [this, backupsPath = m_fabric.home().backupsPath()](RunningJob &running) {
        const std::scoped_lock lock(m_forgetting);
        // After a crash, nothing else would see to the backups.
        if (const auto queued = QDir(backupsPath).isEmpty() ? Result<qint64>(0) : m_jobs.enqueue(Backup::scrubJob);
            !queued)
            return Result<>(queued.error());
        return scrub([&] { return running.shouldStop(); });
    });
    curator.setLateCleaningListener([&jobs] { std::ignore = jobs.enqueue(scrubJob); });
}

Result<ForgetReport> Forgetter::reportOn(const ForgetPlan &plan, qint64 traces)
{
    ForgetReport report{std::ssize(plan.messageIds) + std::ssize(plan.cuts),
                        std::ssize(plan.parts),
                        0,
                        traces,
                        std::ssize(plan.factIds),
                        plan.sample};
    for (const auto &[id, part] : plan.parts)
        report.titles += part.losesTitle && !part.session.header.title.isEmpty() ? 1 : 0;
    report.sharedNames = plan.person ? plan.person->sharedNames : QStringList();
    report.pages = plan.pages;
    report.records = plan.records;
    std::ranges::copy(plan.curatedPages, std::back_inserter(report.pages));
    for (const auto &pending : plan.entries.entries)
        report.entrySample.push_back(pending.entry);
    std::ranges::copy(plan.entries.trimmed, std::back_inserter(report.entrySample));
    report.entries = std::ssize(report.entrySample);
    report.entrySample.resize(std::min(report.entrySample.size(), ForgetPlan::sampleSize));
    return m_store.read([&](Database &db) {
        std::vector<qint64> sampleIds(plan.factIds.begin(), plan.factIds.end());
        sampleIds.resize(std::min(sampleIds.size(), ForgetPlan::sampleSize));
        report.factSample = findFacts(db, sampleIds);
        for (const TrainedModel &model : plan.entries.ids.empty() ? std::vector<TrainedModel>() : trainedModels(db)) {
            if (!model.fileId.isEmpty())
                report.uploads << model.url + "/files/" + model.fileId;
        }
        report.uploads.removeDuplicates();
        return report;
    });
}

Result<std::vector<qint64>> Forgetter::tracesQuoting(const ForgetPlan &plan)
{
    return m_traces.idsWhere(
        [&, erased = plan.erasedRecords()](const Trace &trace) { return plan.isQuotedBy(trace, erased); });
}

Result<ForgetReport> Forgetter::forget(const ForgetRequest &request, const Approval &approve)
{
    std::unique_lock lock(m_forgetting, std::defer_lock);
    if (!request.dryRun)
        lock.lock();
    m_fabric.catchUp();
    m_wiki.waitUntilCurrent(QDeadlineTimer(60'000));
    auto plan = m_store.read([&](Database &db) {
        auto made = ForgetPlan::make(db, request, m_fabric);
        const Result<> added = made ? made->addRecords(db, m_layers, request) : Result<>();
        return added ? made : added.error();
    });
    if (!plan)
        return plan.error();
    const auto traces = tracesQuoting(*plan);
    if (!traces)
        return traces.error();

    if (!request.session.isEmpty() && plan->parts.empty() && plan->factIds.empty() && plan->entries.ids.empty() &&
        traces->empty())
        return notFound(QObject::tr("There is no session \"%1\" in this scope.").arg(request.session));

    auto report = reportOn(*plan, std::ssize(*traces));
    if (!report || request.dryRun)
        return report;

    if (const auto approved = approve ? approve(*plan) : Result<>(); !approved)
        return approved.error();

    // The job does the scrubbing if this call cannot, as after a crash.
    const auto job = m_store.write(Priority::Hook, [&](Database &db) { return m_jobs.enqueue(db, scrubJob); });
    const auto wake = qScopeGuard([this] { m_jobs.wake(); });
    const auto unwritten = job ? carryOut(*plan, *traces) : job.error();
    if (!unwritten)
        return unwritten.error();
    report->remainingCopies = remainingFiles(*plan) + *unwritten;
    if (!scrub([] { return false; })) {
        const auto logPath = [](Database &db) {
            return db.texts("SELECT file || '-wal' FROM pragma_database_list WHERE name = 'main'");
        };
        report->remainingCopies << m_store.read(logPath).valueOr({});
    } else if (const auto done = m_jobs.markDone(*job); !done) {
        return done.error();
    }
    report->remainingCopies.removeDuplicates();
    return report;
}

Result<bool> Forgetter::sweep()
{
    const std::scoped_lock lock(m_forgetting);
    if (auto isDue = m_store.read(Tombstones::isSweepDue); !isDue || !*isDue)
        return isDue;
    bool foundAny = false;
    const auto carryOutPlan = [&](ForgetPlan &plan) -> Result<> {
        const Result<> added = m_store.read([&](Database &db) { return plan.addRecords(db, m_layers, {}); });
        const auto traces = added ? tracesQuoting(plan) : added.error();
        if (!traces)
            return traces.error();
        const auto hasLesson = m_store.read([&, erased = plan.erasedRecords()](Database &db) {
            return std::ranges::any_of(allLessons(db), [&](const Lesson &each) { return plan.takes(each, erased); });
        });
        foundAny = foundAny || hasLesson.valueOr(true) || plan.size() > 0 || !plan.parts.empty() || !traces->empty() ||
                   plan.person || !plan.learned.notes.empty() || !plan.learned.nameIds.empty();
        const auto done = carryOut(plan, *traces);
        return done ? Result<>() : done.error();
    };
    Result<> done = sweepPlans(m_store, m_fabric, carryOutPlan);
    if (done) {
        done = m_store.write(Priority::Bulk, [&](Database &db) {
            Tombstones::markSwept(db);
            m_jobs.enqueue(db, scrubJob);
        });
    }
    return done ? Result(foundAny) : done.error();
}

Result<QStringList> Forgetter::carryOut(ForgetPlan &plan, const std::vector<qint64> &traces)
{
    // Traces go first, so that after a crash a second try still finds its way to all that is left.
    Result<> done = m_traces.remove(traces);
    if (done) {
        done = m_store.write(Priority::Bulk, [&, erased = plan.erasedRecords()](Database &db) {
            eraseLessons(db, [&](const Lesson &lesson) { return plan.takes(lesson, erased); });
        });
    }
    // What was learned goes before its messages, which are the way to it, and after them, for what came in between.
    auto curationPause = m_curator.pause();
    auto creativePause = m_creative.pause();
    auto notesPause = m_fabric.pauseNotes();
    if (done)
        done = eraseEntries(plan);
    if (done)
        done = eraseLearned(plan);
    if (done)
        done = erase(plan);
    if (done)
        done = eraseLearned(plan);
    if (const auto &person = plan.person; done && person)
        done = m_store.write(Priority::Bulk,
                             [&](Database &db) { person->eraseRest(db, std::max(m_clock(), plan.latestTime)); });
    if (done)
        done = m_store.write(Priority::Bulk, [&](Database &db) { eraseProjects(db, plan.scopeIds, plan.holds); });
    creativePause.unlock();
    notesPause.unlock();
    if (done)
        done = censorPages(plan);
    if (!done)
        return done.error();
    auto unwritten = plan.reachesWiki() ? m_curator.forget(plan.forWiki()) : QStringList();
    curationPause.unlock();
    m_recaller.waitForRunning();
    const auto stragglers = unwritten ? tracesQuoting(plan) : unwritten.error();
    done = stragglers ? m_traces.remove(*stragglers) : stragglers.error();
    return done ? unwritten : done.error();
}

QStringList Forgetter::remainingFiles(const ForgetPlan &plan)
{
    QStringList paths = m_fabric.remainingFiles(plan.entries, plan.erasure());
    const Vault vault = m_wiki.vault();
    for (const PageHead &page : plan.pages) {
        if (const auto now = vault.read(page.file);
            now ? plan.wholePage || plan.contains(page.file + '\n' + now->text()) : !m_wiki.checkPresent())
            paths << vault.path(page.file);
    }
    if (!plan.reachesWiki() || !plan.holds)
        return paths;
    QStringList unindexed;
    for (const QString &file : vault.rawFiles())
        unindexed << vault.path(file);
    for (const FileProblem &skipped : m_wiki.skipped()) {
        if (vault.fileAt(skipped.path) && FileStatus::of(skipped.path).value_or(FileStatus()).size < maxBytesSearched)
            unindexed << skipped.path;
    }
    for (const QString &path : std::as_const(unindexed)) {
        const QString text = vault.fileAt(path) ? legibleTextIn(path) : readSourceFile(path).valueOr({});
        if (plan.contains(path.sliced(vault.root().size()) + '\n' + text))
            paths << path;
    }
    return paths;
}

Result<> Forgetter::erase(const ForgetPlan &plan)
{
    std::vector<std::function<void(SessionEditor &)>> steps;
    std::vector<const ForgetPlan::Part *> partOfStep;
    // Not before what it takes was said, though the clock may have been put back since.
    const double now = std::max(m_clock(), plan.latestTime);
    for (const auto &[sessionId, part] : plan.parts) {
        steps.emplace_back([&part = part, now](SessionEditor &editor) { markPart(editor, part, now); });
        for (const qint64 id : part.messageIds) {
            const bool opensTurn = std::ranges::count(part.turnOpeners, id) > 0;
            const auto mark = opensTurn ? Mark::Turn : plan.mark;
            steps.emplace_back([id, mark](SessionEditor &editor) { editor.erase(id, mark); });
        }
        partOfStep.resize(steps.size(), &part);
    }
    for (const auto &[id, cut] : plan.cuts) {
        steps.emplace_back([&cut = cut](SessionEditor &editor) { editor.cut(cut); });
        partOfStep.push_back(&plan.parts.at(cut.message.sessionId));
    }
    Result<> done = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
        addPhrases(db, plan, now);
        for (const auto &[source, record] : plan.records)
            m_layers.of(source).erase(db, passages, record, now);
    });
    for (size_t next = 0; done && next < steps.size();) {
        done = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            SessionTransaction transaction(db, passages, now);
            for (const size_t end = std::min(next + messagesPerTransaction, steps.size()); next < end;) {
                const ForgetPlan::Part *part = partOfStep[next];
                SessionHeader header = part->session.header;
                header.title.clear(); // or finishing would store it again
                SessionEditor editor(transaction, header);
                for (; next < end && partOfStep[next] == part; ++next)
                    steps[next](editor);
                editor.finish();
            }
        });
    }
    return done;
}

Result<> Forgetter::eraseEntries(ForgetPlan &plan)
{
    // Again, for a note that was written before the pause.
    const auto found = m_store.read(
        [&](Database &db) { plan.entries = m_fabric.find(db, plan.erasure(), Learned::from(db, plan.erasure())); });
    return found ? m_fabric.erase(plan.entries, plan.erasure()) : found;
}

// After the tombstones are there, by which the scanner knows what to leave out.
Result<> Forgetter::censorPages(ForgetPlan &plan)
{
    auto lock = m_wiki.lockFiles(); // so that a page that was being read is in by now
    Result<> done = m_store.read([&](Database &db) { plan.findPages(db); });
    if (const auto &page = plan.wholePage; done && page)
        done = m_store.write(Priority::Bulk, [&](Database &db) {
            // As its file has it, and as an export does.
            Tombstones tombstones(db);
            for (const qint64 hash : {page->hash, stableHash(pageText(db, page->id).toUtf8())})
                tombstones.add(tombstoneOfPage(hash), m_clock());
            addTombstonesOfLines(tombstones, page->file, pageText(db, page->id), m_clock());
        });
    lock.unlock();
    std::vector<qint64> ids(plan.pages.size());
    std::ranges::transform(plan.pages, ids.begin(), &PageHead::id);
    return done && !ids.empty() ? m_wiki.censor(ids) : done;
}

Result<> Forgetter::eraseLearned(ForgetPlan &plan)
{
    QStringList profiles = {plan.scopes.front().profile};
    auto learned = m_store.read([&](Database &db) {
        for (const qint64 id : plan.scopeIds)
            profiles << scopeWithId(db, id).profile;
        profiles.removeDuplicates();
        profiles.removeAll(sharedScope.profile);
        return Learned::from(db, plan.erasure());
    });
    if (!learned)
        return learned.error();
    plan.factIds.insert(learned->factIds.begin(), learned->factIds.end());
    Result<> done = m_creative.remove(profiles, [&](const QString &bullet) {
        // The file is the owner's, and anyone else reaches only the bullets that came from them.
        return (plan.scopes.front().isOwner() && plan.contains(bullet)) ||
               std::ranges::any_of(learned->notes, [&](const Note &note) {
                   return note.bullet != Note::Bullet::None && CreativeText::bulletFor(note.summary) == bullet;
               });
    });
    for (bool more = true; done && more;) {
        done = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            FactEditor editor(db, passages, m_clock());
            Tombstones tombstones(db);
            more = learned->eraseSome(editor, tombstones);
        });
    }
    return done;
}

Result<> Forgetter::scrub(const std::function<bool()> &shouldStop)
{
    const auto dropped = m_index.dropRemovedTerms(shouldStop);
    return dropped ? m_store.truncateLog() : dropped;
}

} // namespace mos

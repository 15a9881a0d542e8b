#include "upkeep/forgetting.h"

#include "base/hash.h"
#include "curation/sources.h"
#include "fabric/model_registry.h"
#include "facts/fact_reader.h"
#include "projects/projects.h"
#include "store/scopes.h"
#include "upkeep/learned.h"
#include "wiki/forgotten_text.h"
#include "wiki/page_table.h"

#include <algorithm>

namespace mos {
namespace {

const QString scrubJob = QStringLiteral("scrub");
constexpr size_t messagesPerTransaction = 200;

} // namespace

Forgetter::Forgetter(Store &store, JobQueue &jobs, PassageIndex &index, Recaller &recaller, TraceLog &traces,
                     CreativeKeeper &creative, FabricForgetter fabric, VaultScanner &wiki, Curator &curator,
                     Clock clock)
    : m_store(store), m_jobs(jobs), m_index(index), m_recaller(recaller), m_traces(traces), m_creative(creative),
      m_fabric(std::move(fabric)), m_wiki(wiki), m_curator(curator), m_clock(std::move(clock))
{
    jobs.setHandler(scrubJob, [this](RunningJob &running) {
        const std::scoped_lock lock(m_forgetting);
        return scrub([&] { return running.shouldStop(); });
    });
    curator.setLateCleaningListener([&jobs] { std::ignore = jobs.enqueue(scrubJob); });
}

Result<ForgetReport> Forgetter::reportOn(const ForgetPlan &plan, qint64 traces)
{
    ForgetReport report{
        std::ssize(plan.messageIds), std::ssize(plan.parts), 0, traces, std::ssize(plan.factIds), plan.sample};
    for (const auto &[id, part] : plan.parts)
        report.titles += part.losesTitle && !part.session.header.title.isEmpty() ? 1 : 0;
    report.entries = std::ssize(plan.entries.entries);
    report.pages = plan.pages;
    for (const auto &doomed : plan.entries.entries) {
        if (report.entrySample.size() < ForgetPlan::sampleSize)
            report.entrySample.push_back(doomed.entry);
    }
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

Result<ForgetReport> Forgetter::forget(const ForgetRequest &request)
{
    std::unique_lock lock(m_forgetting, std::defer_lock);
    if (!request.dryRun)
        lock.lock();
    m_fabric.catchUp();
    m_wiki.follower().waitUntilCurrent(QDeadlineTimer(60'000));
    auto plan = m_store.read([&](Database &db) { return ForgetPlan::make(db, request, m_fabric); });
    if (!plan)
        return plan.error();
    const auto findTraces = [&] {
        return m_traces.idsWhere([&](const Trace &trace) { return plan->isQuotedBy(trace); });
    };
    const auto traces = findTraces();
    if (!traces)
        return traces.error();

    if (!request.session.isEmpty() && plan->parts.empty() && plan->factIds.empty() && plan->entries.ids.empty() &&
        traces->empty())
        return notFound(QObject::tr("There is no session \"%1\" in this scope.").arg(request.session));

    auto report = reportOn(*plan, std::ssize(*traces));
    if (!report || request.dryRun)
        return report;

    // Traces go first, so that after a crash a second try still finds its way to all that is left. The job is for a
    // crash too: it does the scrubbing if this call cannot.
    const auto job = m_store.write(Priority::Hook, [&](Database &db) { return m_jobs.enqueue(db, scrubJob); });
    Result<> done = job ? m_traces.remove(*traces) : job.error();
    // What was learned goes before its messages, which are the way to it, and after them, for what came in between.
    auto curationPause = m_curator.pause();
    auto creativePause = m_creative.pause();
    auto notesPause = m_fabric.pauseNotes();
    if (done)
        done = eraseEntries(*plan);
    if (done)
        done = eraseLearned(*plan);
    if (done)
        done = erase(*plan);
    if (done)
        done = eraseLearned(*plan);
    if (const auto &person = plan->person; done && person)
        done = m_store.write(Priority::Bulk, [&](Database &db) { person->eraseRest(db, m_clock()); });
    if (done)
        done = m_store.write(Priority::Bulk,
                             [&](Database &db) { eraseProjects(db, plan->scopeIds, plan->matter().holdsText); });
    creativePause.unlock();
    notesPause.unlock();
    if (done)
        done = censorPages(*plan);
    const auto unwritten = done && plan->reachesWiki() ? m_curator.forget(plan->forWiki()) : QStringList();
    done = unwritten ? done : unwritten.error();
    curationPause.unlock();
    if (done) {
        m_recaller.waitForRunning();
        const auto stragglers = findTraces();
        done = stragglers ? m_traces.remove(*stragglers) : stragglers.error();
    }
    const bool isScrubbed = done && scrub([] { return false; });
    if (isScrubbed)
        done = m_jobs.markDone(*job);
    m_jobs.wake();
    if (!done)
        return done.error();
    report->remainingCopies = m_fabric.remainingFiles(plan->entries, plan->matter());
    if (!isScrubbed)
        report->remainingCopies << m_store
                                       .read([](Database &db) {
                                           return db.texts(
                                               "SELECT file || '-wal' FROM pragma_database_list WHERE name = 'main'");
                                       })
                                       .valueOr({});
    const Vault vault = m_wiki.vault();
    for (const PageHead &page : plan->pages) {
        if (const auto now = vault.read(page.file);
            now ? plan->wholePage || plan->contains(page.file + '\n' + now->text()) : !m_wiki.checkPresent())
            report->remainingCopies << vault.path(page.file);
    }
    for (const QString &file : plan->reachesWiki() && !plan->phrases.isEmpty() ? vault.rawFiles() : QStringList()) {
        if (plan->contains(file + '\n' + readSourceFile(vault.path(file)).valueOr({})))
            report->remainingCopies << vault.path(file);
    }
    report->remainingCopies << *unwritten;
    report->remainingCopies.removeDuplicates();
    return report;
}

Result<> Forgetter::erase(const ForgetPlan &plan)
{
    auto part = plan.parts.begin();
    size_t next = 0;
    for (bool first = true; first || part != plan.parts.end(); first = false) {
        auto erased = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            SessionTransaction transaction(db, passages, m_clock());
            for (const QString &phrase : first ? plan.phrases : QStringList()) {
                for (const Scope &scope : plan.scopes)
                    transaction.tombstones.addPhrase(plan.everywhere ? Tombstones::everyScope
                                                                     : ensureScopeId(db, scope),
                                                     phrase, transaction.now, plan.person.has_value());
            }
            for (size_t count = 0; part != plan.parts.end() && count < messagesPerTransaction;) {
                const auto &[session, ids, losesTitle, isWhole] = part->second;
                SessionEditor editor(transaction, session.header);
                if (isWhole)
                    editor.markForgotten();
                if (losesTitle || isWhole)
                    editor.eraseTitle();
                for (; next < ids.size() && count < messagesPerTransaction; ++next, ++count)
                    editor.erase(ids[next], plan.mark);
                editor.finish();
                if (next == ids.size()) {
                    ++part;
                    next = 0;
                }
            }
        });
        if (!erased)
            return erased;
    }
    return {};
}

Result<> Forgetter::eraseEntries(ForgetPlan &plan)
{
    // Again, for a note that was written before the pause.
    const auto found = m_store.read([&](Database &db) { plan.entries = m_fabric.find(db, plan.matter()); });
    return found ? m_fabric.erase(plan.entries, plan.matter()) : found;
}

// After the tombstones are there, by which the scanner knows what to leave out.
Result<> Forgetter::censorPages(ForgetPlan &plan)
{
    auto lock = m_wiki.follower().lockFiles(); // so that a page that was being read is in by now
    Result<> done = m_store.read([&](Database &db) { plan.findPages(db); });
    if (const auto &page = plan.wholePage; done && page)
        done = m_store.write(Priority::Bulk, [&](Database &db) {
            // As its file has it, and as an export does.
            for (const qint64 hash : {page->hash, stableHash(pageText(db, page->id).toUtf8())})
                Tombstones(db).add(tombstoneOfPage(hash), m_clock());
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
        return Learned::from(db, plan.matter());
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

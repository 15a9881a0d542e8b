#include "automation/upkeep/upkeep.h"

#include "automation/upkeep/decay.h"
#include "automation/upkeep/duplicates.h"
#include "automation/upkeep/reflection.h"
#include "layers/fabric/records/entry_writer.h"
#include "providers/chat_usage.h"
#include "recall/trace_log.h"
#include "store/schedule.h"

#include <span>

namespace mos {

namespace {

constexpr size_t findingsPerTransaction = 100;
constexpr size_t pairsPerRequest = 12;
constexpr const char *hourKey = "reflection_hour";
constexpr const char *requestsKey = "reflection_requests";

} // namespace

Upkeep::Upkeep(Store &store, JobQueue &jobs, PassageIndex &index, EntryWriter &entries, TraceLog &traces,
               const Settings &settings, Clock clock, std::function<void()> changed)
    : m_store(store), m_index(index), m_entries(entries), m_traces(traces), m_settings(settings),
      m_clock(std::move(clock)), m_changed(std::move(changed))
{
    for (const QString &name : upkeepTaskNames.all()) {
        jobs.setHandler(name, [this, task = upkeepTaskNames.read(name)](RunningJob &running) {
            const auto report = run(task, {.shouldStop = [&] { return running.shouldStop(); }});
            return report ? Result<>() : report.error();
        });
    }
}

Result<UpkeepReport> Upkeep::preview(UpkeepTask task, const CancellationToken &cancellation)
{
    constexpr size_t maxPairsShown = 200;
    std::ignore = m_traces.flushIfBehind(); // for the latest uses
    return m_store.read([&](Database &db) -> Result<UpkeepReport> {
        if (task == UpkeepTask::Decay)
            return findFaded(db, m_clock());
        return task == UpkeepTask::Dedup ? findDuplicates(db, cancellation)
                                         : findPairsToAsk(db, maxPairsShown, cancellation);
    });
}

Result<UpkeepReport> Upkeep::run(UpkeepTask task, const CancellationToken &cancellation)
{
    static constexpr std::array kinds = {ChangeKind::Archived, ChangeKind::Merged, ChangeKind::Reflected};
    const std::scoped_lock lock(m_running.at(static_cast<size_t>(task)));
    const auto announce = qScopeGuard(m_changed);
    Journal journal(kinds.at(static_cast<size_t>(task)), Actor::Upkeep);
    auto report = task == UpkeepTask::Reflect ? reflect(journal, cancellation) : preview(task, cancellation);
    if (report && task != UpkeepTask::Reflect) {
        auto applied = applyAll(report->findings, task == UpkeepTask::Decay ? archiveIfFaded : mergeDuplicate, journal);
        if (!applied)
            return applied.error();
        report->findings = std::move(*applied);
        if (const auto moved = moveToCold(report->findings, journal); !moved)
            return moved.error();
    }
    if (!report)
        return report;
    report->changeId = journal.changeId();
    const auto noted =
        m_store.write(Priority::Bulk, [&](Database &db) { noteRun(db, upkeepTaskNames[task], m_clock()); });
    return noted ? report : noted.error();
}

Result<std::vector<Finding>> Upkeep::applyAll(const std::vector<Finding> &findings, Apply apply, Journal &journal)
{
    std::vector<Finding> applied;
    for (size_t first = 0; first < findings.size(); first += findingsPerTransaction) {
        const auto done = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            FactEditor editor(db, passages, m_clock());
            editor.setJournal(&journal);
            for (const Finding &finding :
                 std::span(findings).subspan(first, std::min(findingsPerTransaction, findings.size() - first))) {
                if (finding.action == Finding::Action::Report || finding.action == Finding::Action::Cool ||
                    apply(editor, finding))
                    applied.push_back(finding);
            }
        });
        if (!done)
            return done.error();
    }
    return applied;
}

Result<> Upkeep::moveToCold(const std::vector<Finding> &findings, Journal &journal)
{
    Result<> done;
    for (auto finding = findings.begin(); done && finding != findings.end(); ++finding) {
        if (finding->action != Finding::Action::Cool)
            continue;
        // The record first, so that a crash leaves no move that cannot be undone.
        done = m_store.write(Priority::Bulk, [&](Database &db) {
            journal.record(db, {RecordKind::Entry, finding->id, {{"cold", false}}, {{"cold", true}}}, m_clock());
        });
        if (done)
            done = m_entries.setCold(finding->id, true);
    }
    return done;
}

qint64 Upkeep::hour() const
{
    return static_cast<qint64>(m_clock()) / 3600;
}

qint64 Upkeep::requestsLeft(Database &db) const
{
    return m_settings.integer(setting::reflections) -
           (metaValue(db, hourKey) == hour() ? metaValue(db, requestsKey).value_or(0) : 0);
}

bool Upkeep::mayReflect(Database &db) const
{
    const ChatChoice choice = ChatChoice::from(m_settings);
    return !choice.isNone() && choice.check() && requestsLeft(db) > 0 && hasUnreflectedFacts(db);
}

Result<UpkeepReport> Upkeep::reflect(Journal &journal, const CancellationToken &cancellation)
{
    const ChatChoice choice = ChatChoice::from(m_settings);
    ChatModel model(choice);
    UpkeepReport report;
    while (m_store.read([&](Database &db) { return mayReflect(db); }).valueOr(false)) {
        qint64 through = 0;
        qint64 tokensUsed = 0;
        const auto asked = m_store.read([&](Database &db) {
            through = db.integer("SELECT max(id) FROM facts").value_or(0);
            tokensUsed = chatUsageOn(db, m_clock()).tokens;
            return findPairsToAsk(db, pairsPerRequest, cancellation);
        });
        if (!asked)
            return asked.error();
        const std::vector<Finding> &pairs = asked->findings;
        if (!pairs.empty()) {
            const auto request =
                withinBudget(reflectionRequest(pairs), choice, tokensUsed, m_settings.integer(setting::dailyTokens));
            if (!request)
                break; // until tomorrow
            // Before the request, so that neither a failure nor a crash buys another.
            const auto counted = m_store.write(Priority::Bulk, [&](Database &db) {
                setMetaValue(db, requestsKey, m_settings.integer(setting::reflections) - requestsLeft(db) + 1);
                setMetaValue(db, hourKey, hour());
            });
            const auto reply =
                counted ? askAndCount(m_store, model, *request, m_clock(), cancellation) : counted.error();
            const auto found = reply ? contradictionsIn(reply->text, pairs) : reply.error();
            const auto noted = found ? applyAll(*found, noteContradiction, journal) : found;
            if (!noted) // a retry would find the budget spent, and the error would be lost
                return noted.error().code == ErrorCode::Interrupted ? noted.error()
                                                                    : Error{ErrorCode::Refused, noted.error().message};
            std::ranges::copy(*noted, std::back_inserter(report.findings));
        }
        report.examined += asked->examined;
        report.compared += std::ssize(pairs);
        if (const auto marked = m_store.write(
                Priority::Bulk,
                [&](Database &db) { markReflected(db, pairs.size() >= pairsPerRequest ? pairs.back().id : through); });
            !marked)
            return marked.error();
    }
    return report;
}

} // namespace mos

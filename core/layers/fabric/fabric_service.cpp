#include "layers/fabric/fabric_service.h"

#include "automation/learning/note_writer.h"
#include "base/settings.h"
#include "layers/fabric/records/entry_writer.h"
#include "layers/fabric/records/opening.h"
#include "layers/fabric/records/scanner.h"
#include "layers/fabric/records/telemetry.h"
#include "memory/projects.h"
#include "recall/recaller.h"
#include "recall/search.h"
#include "runtime/cancellation_token.h"
#include "store/scopes.h"
#include "store/store.h"

namespace mos {

namespace {

constexpr qsizetype maxBodyLength = 500'000;
constexpr int maxPending = 20;
constexpr int maxInBrief = 5;
constexpr int openingTimeoutMs = 300;
constexpr double outdatedWeight = 0.6;

Result<FabricEntry> theEntryNamed(Database &db, const std::vector<qint64> &scopeIds, const QString &name,
                                  const QString &argument)
{
    const std::vector<FabricEntry> entries = entriesNamed(db, scopeIds, name);
    if (entries.empty())
        return notFound(QObject::tr("%1: there is no entry %2. Give its ref, agent:id.").arg(argument, name.left(100)));
    if (entries.front().ref() != entries.back().ref())
        return invalidInput(QObject::tr("%1: both %2 and %3 have that id. Give the ref.")
                                .arg(argument, entries.front().ref(), entries.back().ref()));
    return entries.front();
}

PendingWork pendingWork(Database &db, const HandOffQuery &query)
{
    PendingWork work;
    for (const HandOffKind kind : handOffKinds) {
        work.newest[kind] = handOffsOf(db, kind, query);
        work.counts[kind] = countHandOffs(db, kind, query);
    }
    return work;
}

} // namespace

template <typename Work>
CallResult<Work, Database &, const std::vector<qint64> &> FabricService::read(const Scope &scope, const Work &work)
{
    return m_parts.scanner.readCurrent([&](Database &db) { return work(db, visibleScopeIds(db, scope)); });
}

void FabricService::record(EntryEvent::Kind kind, const SessionHeader &caller, std::vector<qint64> entryIds)
{
    m_parts.telemetry.add({kind, m_parts.clock(), caller.scope, caller.name, std::move(entryIds)});
}

FabricFolders FabricService::folders() const
{
    return m_parts.scanner.folders();
}

Result<FabricEntry> FabricService::write(const SessionHeader &caller, QJsonObject fields, const QString &body,
                                         bool staysInScope)
{
    if (body.size() > maxBodyLength || body.contains(QChar::Null))
        return invalidInput(QObject::tr("The content must be text of at most %1 characters.").arg(maxBodyLength));
    std::vector<std::pair<EntryEvent::Kind, qint64>> uses;
    const auto isOwner = read(caller.scope, [&](Database &db, const std::vector<qint64> &scopeIds) -> Result<bool> {
        for (const auto &[name, kind] : {std::pair(field::reviewOf, EntryEvent::Kind::Reviewed),
                                         std::pair(field::revises, EntryEvent::Kind::Revised)}) {
            if (fields.value(name).toString().isEmpty())
                continue;
            const auto subject = theEntryNamed(db, scopeIds, fields.value(name).toString(), name);
            if (!subject)
                return subject.error();
            fields[name] = subject->ref();
            uses.emplace_back(kind, subject->id);
        }
        return isOwnerOrAlias(db, caller.scope);
    });
    if (!isOwner)
        return isOwner.error();
    auto entry =
        m_parts.entries.create({.by = {caller.agent, caller.project, caller.name, caller.platform, caller.scope},
                                .fields = fields,
                                .body = body,
                                .wall = *isOwner && !staysInScope ? std::nullopt : std::optional(caller.scope)});
    for (auto use = uses.begin(); entry && use != uses.end(); ++use)
        record(use->first, caller, {use->second});
    return entry;
}

Result<FabricEntry> FabricService::setTrainingValue(const Scope &scope, const QString &name, const QString &value)
{
    auto entry = read(scope, [&](Database &db, const std::vector<qint64> &scopeIds) {
        return theEntryNamed(db, scopeIds, name, "entry_id");
    });
    const auto done = entry ? m_parts.entries.setField(entry->file, field::trainingValue, value) : entry.error();
    return done ? entry : done.error();
}

Result<std::vector<RecalledEntry>> FabricService::recall(const SessionHeader &caller, const EntryRecall &request)
{
    auto results = m_parts.scanner.readCurrent([&](Database &db) {
        return searchPassages(
            db, m_parts.indexes,
            {.scope = caller.scope, .text = request.text, .source = fabricSource, .limit = request.limit + 10},
            m_parts.clock());
    });
    if (!results)
        return results.error();
    std::vector<RecalledEntry> recalled;
    for (SearchResult &result : *results) {
        const FabricEntry entry = result.entry.value_or(FabricEntry());
        const double weight = weightFor(entry, field::agent, request.agent) *
                              weightFor(entry, field::project, request.project) *
                              (result.flaw == Validity::Flaw::None ? 1 : outdatedWeight);
        recalled.push_back({entry, result.passage.text, result.score * weight});
    }
    std::ranges::stable_sort(recalled, std::greater(), &RecalledEntry::score);
    recalled.resize(std::min(recalled.size(), static_cast<size_t>(request.limit)));
    std::vector<qint64> ids(recalled.size());
    std::ranges::transform(recalled, ids.begin(), [](const RecalledEntry &each) { return each.entry.id; });
    record(EntryEvent::Kind::Recalled, caller, ids);
    return recalled;
}

Result<std::vector<EntryMatch>> FabricService::search(const Scope &scope, const QString &text, int limit)
{
    return read(scope, [&](Database &db, const std::vector<qint64> &scopeIds) {
        return entriesHolding(db, scopeIds, text, limit);
    });
}

Result<PendingWork> FabricService::pending(const SessionHeader &caller, const QString &customer)
{
    return read(caller.scope, [&](Database &db, const std::vector<qint64> &scopeIds) {
        return pendingWork(db, {scopeIds, caller.agent, customer, true, maxPending});
    });
}

Result<Brief> FabricService::brief(const SessionHeader &caller)
{
    return read(caller.scope, [&](Database &db, const std::vector<qint64> &scopeIds) {
        return Brief{
            pendingWork(db, {scopeIds, caller.agent, {}, false, maxInBrief}),
            recentEntries(db, scopeIds, maxInBrief, [&](const QString &agent) { return agent == caller.agent; }),
            recentEntries(db, scopeIds, maxInBrief, [&](const QString &agent) { return agent != caller.agent; })};
    });
}

Opening FabricService::openingFor(Database &db, const SessionHeader &caller, const SystemPrompt &known)
{
    const std::vector<qint64> scopeIds = visibleScopeIds(db, caller.scope);
    FactCache::Kept facts;
    ValidityJudge judge(db, m_parts.indexes.layers, scopeIds, facts);
    const Projects projects(db, scopeIds);
    const auto isNews = [&](const FabricEntry &entry) {
        // A note on a session may be on anything, and in anybody's words. A project has its own place in the
        // opening.
        const QString given = entry.value(field::project);
        const QString project = given == unknownProject ? QString() : projects.labelOf(given);
        if (ownershipOf(db, entry.ref()).value_or(Ownership()).sessionId != 0 ||
            (!project.isEmpty() && !isSameProject(project, projects.labelOf(caller.project))))
            return false;
        const std::vector<Passage> passages = passagesOf(db, fabricSource, entry.id);
        if (passages.empty() || isArchived(db, entry.id) ||
            (!caller.name.isEmpty() && entry.value(field::session) == caller.name) || known.holds(entry.summary()))
            return false;
        judge.meet(passages.front());
        return judge.of(passages.front()).flaw == Validity::Flaw::None;
    };
    return Opening::of(db, scopeIds, caller.agent, m_parts.settings.integer(setting::handOffBudget), m_parts.clock(),
                       isNews);
}

Result<QString> FabricService::previewOpening(const SessionHeader &caller, const SystemPrompt &known)
{
    return m_parts.store.read([&](Database &db) { return openingFor(db, caller, known).text; });
}

Result<QString> FabricService::opening(const SessionHeader &caller)
{
    m_parts.scanner.waitUntilCurrent(QDeadlineTimer(openingTimeoutMs));
    return m_parts.store.read([&](Database &db) {
        const Opening opening =
            openingFor(db, caller, m_parts.recaller.contextWindow(db, caller.scope, caller.name).systemPrompt);
        record(EntryEvent::Kind::HandedOff, caller, opening.entryIds);
        return opening.text;
    });
}

Result<Telemetry> FabricService::telemetry(const Scope &scope, int limit)
{
    const auto events = m_parts.telemetry.latest(scope);
    if (!events)
        return events.error();
    return read(scope, [&](Database &db, const std::vector<qint64> &scopeIds) {
        Telemetry telemetry{
            {events->end() - std::min<qsizetype>(std::ssize(*events), limit), events->end()}, {}, RecallUse(*events)};
        for (const EntryEvent &event : telemetry.events) {
            for (const qint64 id : event.entryIds) {
                if (auto entry = findEntryHead(db, id); entry && std::ranges::count(scopeIds, entry->scopeId) > 0)
                    telemetry.entries.emplace(id, std::move(*entry));
            }
        }
        return telemetry;
    });
}

Result<FabricReport> FabricService::report(const std::optional<Scope> &scope)
{
    const auto events = m_parts.telemetry.latest(scope);
    if (!events)
        return events.error();
    return m_parts.scanner.readCurrent([&](Database &db) {
        const bool isOwner = isOwnerOrAlias(db, scope.value_or(Scope()));
        const std::vector<qint64> visible = visibleScopeIds(db, scope.value_or(Scope()));
        FabricReport report = FabricReport::of(db, scope ? visible : allScopeIds(db),
                                               isOwner ? visible : std::vector<qint64>(), folders());
        report.use = RecallUse(*events);
        for (const FileProblem &skipped : isOwner ? m_parts.scanner.skipped() : std::vector<FileProblem>()) {
            if (!scope || !skipped.path.startsWith(folders().folder(Place::Private) + '/'))
                report.problems.push_back(skipped);
        }
        return report;
    });
}

Result<int> FabricService::makeVault()
{
    m_parts.scanner.waitUntilCurrent();
    return m_parts.entries.makeVault(m_parts.shutdown);
}

Result<qint64> FabricService::noteHistory()
{
    if (!m_parts.settings.flag(setting::sessionNotes))
        return invalidInput(QObject::tr("%1 is off.").arg(setting::sessionNotes));
    auto count = m_parts.store.write(Priority::Hook, markHistoryDue);
    m_parts.notes.wake();
    return count;
}

} // namespace mos

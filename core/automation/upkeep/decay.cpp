#include "automation/upkeep/decay.h"

#include "automation/learning/note_writer.h"
#include "layers/fabric/records/entry_table.h"
#include "layers/facts/fact_store.h"
#include "layers/facts/records/fact_reader.h"
#include "store/activity.h"
#include "text/patterns.h"

#include <cmath>

namespace mos {

namespace {

constexpr double fadedBelow = 0.1;
constexpr double ordinary = 0.3;
constexpr double important = 0.7;
constexpr double confident = 0.7;

struct Item
{
    double importance;
    double confidence;
    double lastUse;
    QString text;
};

bool isProcedure(const QString &text)
{
    static const QRegularExpression procedure = pattern("{procedure}");
    return plainLine(text).contains(procedure);
}

std::optional<Finding> judge(const Item &item, Source source, qint64 id, const Ages &ages)
{
    const double halfLifeDays = item.importance >= ordinary ? 90 : 30;
    const double left = std::exp2(-ages.daysSince(item.lastUse) / halfLifeDays);
    if (left >= fadedBelow || item.importance >= important || isProcedure(item.text))
        return std::nullopt;
    return Finding{item.confidence >= confident ? Finding::Action::Report : Finding::Action::Archive, source, id,
                   item.text, left};
}

double importanceOf(const Fact &fact)
{
    if (fact.category == category::userPreference)
        return important;
    const qint64 tenths = (fact.category == category::general ? 2 : 4) + (fact.retrievals > 0 ? 1 : 0) + fact.helpful;
    return static_cast<double>(tenths) / 10;
}

std::optional<Finding> judgeFact(Database &db, qint64 id, const Ages &ages)
{
    const auto fact = findFact(db, id);
    if (!fact || fact->state != FactState::Current || fact->pinned || fact->saidBy == SaidBy::User ||
        fact->origin == Origin::Window)
        return std::nullopt;
    double lastUse = std::max({fact->usedAt, fact->updatedAt, lastSaid(db, *fact)});
    for (const Fact &duplicate : findFacts(db, mergedIds(db, id)))
        lastUse = std::max(lastUse, duplicate.usedAt);
    return judge({importanceOf(*fact), fact->trust, lastUse, fact->content}, factSource, id, ages);
}

// Any other file may be a person's.
std::optional<Finding> judgeEntry(Database &db, qint64 id, const Ages &ages)
{
    const auto entry = isArchived(db, id) ? std::nullopt : findEntry(db, id);
    const auto own = entry ? ownershipOf(db, entry->ref()) : std::nullopt;
    if (!entry || !own || !isUntouchedNote(*entry, *own))
        return std::nullopt;
    const QString type = entry->value(field::type);
    const QString value = entry->value(field::trainingValue);
    const bool lasts =
        type == u"decision" || type == u"resolution" || value == u"high" || entry->value(field::status) == u"open";
    const double lastSpoken =
        static_cast<double>(db.integer("SELECT last_at FROM sessions WHERE id = ?", own->sessionId).value_or(0));
    auto finding = judge({lasts ? important : ordinary, entry->isVerified() ? confident : Fact::firstTrust,
                          std::max({own->time, lastSpoken, lastEntryUse(db, id)}), entry->prose()},
                         fabricSource, id, ages);
    if (finding)
        finding->text = entry->summary();
    return finding;
}

// Only what we wrote is ours to move, and only if it waits for nobody.
std::optional<Finding> judgeOldEntry(Database &db, qint64 id, const Ages &ages)
{
    constexpr double coldAfterDays = 90;
    const auto entry = findEntryHead(db, id);
    const auto own = entry && !entry->isCold() ? ownershipOf(db, entry->ref()) : std::nullopt;
    if (!entry || !own || !own->copy.isEmpty() ||
        ages.daysSince(std::max({entry->time, own->time, lastEntryUse(db, id)})) < coldAfterDays)
        return std::nullopt;
    const QString status = entry->value(field::status);
    return status == u"open" || status == u"blocked"
               ? std::nullopt
               : std::optional(Finding{Finding::Action::Cool, fabricSource, id, entry->summary()});
}

} // namespace

UpkeepReport findFaded(Database &db, double now)
{
    const Ages ages(db, now);
    UpkeepReport report;
    const auto examine = [&](const std::string &sql, const auto &judgeOne) {
        for (const qint64 id : db.integers(sql)) {
            ++report.examined;
            if (auto finding = judgeOne(db, id, ages))
                report.findings.push_back(std::move(*finding));
        }
    };
    examine("SELECT id FROM facts WHERE state = 'current' ORDER BY id", judgeFact);
    examine("SELECT entry_id FROM own_entries WHERE session_id != 0 ORDER BY entry_id", judgeEntry);
    for (const qint64 id : db.integers("SELECT entry_id FROM own_entries ORDER BY entry_id")) {
        if (auto finding = judgeOldEntry(db, id, ages))
            report.findings.push_back(std::move(*finding));
    }
    return report;
}

bool archiveIfFaded(FactEditor &editor, const Finding &finding)
{
    const bool isFact = factIdOf(finding.source, finding.id) != 0;
    const auto still = (isFact ? judgeFact : judgeEntry)(editor.db(), finding.id, Ages(editor.db(), editor.now()));
    if (!still || still->action != Finding::Action::Archive)
        return false;
    if (!isFact)
        return setEntryArchived(editor, finding.id, true);
    editor.change(findFact(editor.db(), finding.id).value_or(Fact()),
                  [](Fact &fact) { fact.state = FactState::Archived; });
    return true;
}

} // namespace mos

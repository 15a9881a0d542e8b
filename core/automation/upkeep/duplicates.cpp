#include "automation/upkeep/duplicates.h"

#include "automation/upkeep/neighbours.h"
#include "layers/facts/records/fact_reader.h"
#include "memory/projects.h"

namespace mos {

namespace {

constexpr double sameAbove = 0.92;

auto standingOf(const Fact &fact)
{
    return std::tuple(fact.pinned, fact.saidBy == SaidBy::User, fact.trust);
}

// What the owner has taken apart again stays apart.
bool wereMerged(Database &db, qint64 duplicateId, qint64 keeperId)
{
    return db
        .integer("SELECT 1 FROM change_steps WHERE record_kind = 'fact' AND record_id IN (?1, ?2) AND after ->> "
                 "'successor' IN (?1, ?2)",
                 duplicateId, keeperId)
        .has_value();
}

bool mayMerge(const Fact &duplicate, const Fact &keeper)
{
    return duplicate.isSettled() && keeper.isSettled() && !duplicate.pinned && duplicate.author == keeper.author &&
           isSameProject(duplicate.project, keeper.project) && standingOf(duplicate) <= standingOf(keeper);
}

QString unionOfTags(const QString &first, const QString &second)
{
    QStringList known;
    QString tags = first;
    for (const QString &tag : first.split(','))
        known << tag.trimmed();
    for (const QString &tag : second.split(',')) {
        if (!tag.trimmed().isEmpty() && !known.contains(tag.trimmed(), Qt::CaseInsensitive))
            tags += (tags.isEmpty() ? "" : ",") + known.emplace_back(tag.trimmed());
    }
    return tags;
}

Result<> findAmong(Database &db, const FactNeighbours &facts, const CancellationToken &cancellation,
                   UpkeepReport &report)
{
    enum class Part { None, Duplicate, Keeper };
    const auto &members = facts.members();
    std::vector<Part> parts(members.size(), Part::None);
    // From the newest and to the oldest, so that of equals the first one stays.
    for (size_t place = members.size(); place-- > 0;) {
        if (cancellation.isCancelled())
            return interrupted();
        ++report.examined;
        const auto &[fact, wording] = members[place];
        // Whatever covers it has all of its terms, and so its rarest.
        std::vector<size_t> others = parts[place] == Part::None ? facts.near(place, 1) : std::vector<size_t>();
        std::ranges::stable_sort(others, std::greater(), [&](size_t other) { return standingOf(members[other].fact); });
        for (const size_t other : others) {
            ++report.compared;
            const Fact &keeper = members[other].fact;
            if (parts[other] == Part::Duplicate || !mayMerge(fact, keeper) || !members[other].wording.covers(wording))
                continue;
            // The very same terms are a duplicate, however a model sees "I" and "the user".
            const double cosine =
                std::max(facts.cosine(place, other), wording.cosine(members[other].wording) < 1 ? 0.0 : 1.0);
            if (cosine <= sameAbove || wereMerged(db, fact.id, keeper.id))
                continue;
            parts[place] = Part::Duplicate;
            parts[other] = Part::Keeper;
            report.findings.push_back(
                {Finding::Action::Merge, factSource, fact.id, fact.content, cosine, keeper.id, keeper.content});
            break;
        }
    }
    return {};
}

} // namespace

Result<UpkeepReport> findDuplicates(Database &db, const CancellationToken &cancellation)
{
    UpkeepReport report;
    for (const qint64 scopeId : scopeIdsWithFacts(db)) {
        if (const auto done = findAmong(db, FactNeighbours(db, scopeId), cancellation, report); !done)
            return done.error();
    }
    return report;
}

bool mergeDuplicate(FactEditor &editor, const Finding &finding)
{
    const auto duplicate = findFact(editor.db(), finding.id);
    const auto keeper = findFact(editor.db(), finding.otherId);
    if (!duplicate || !keeper || duplicate->content != finding.text || keeper->content != finding.otherText ||
        !mayMerge(*duplicate, *keeper))
        return false;
    editor.change(*duplicate, [&](Fact &fact) {
        fact.state = FactState::Merged;
        fact.successorId = keeper->id;
    });
    editor.change(*keeper,
                  [&](Fact &fact) {
                      fact.tags = unionOfTags(fact.tags, duplicate->tags);
                      fact.trust = std::max(fact.trust, duplicate->trust);
                      fact.helpful += duplicate->helpful;
                  },
                  {TrustCause::Merged});
    return true;
}

} // namespace mos

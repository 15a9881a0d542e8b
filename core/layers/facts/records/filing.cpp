#include "layers/facts/records/filing.h"

#include "memory/mentions.h"
#include "store/scopes.h"
#include "text/patterns.h"
#include "text/statement_classifier.h"

namespace mos {
namespace {

constexpr qsizetype maxCharactersFiled = 600;
// Log odds. Most of what is stated in a project is about it, though a rule said there is often meant for all.
constexpr float minBoundAtHand = -2.5F;

} // namespace

QString categoryOf(const QString &statement)
{
    static const QRegularExpression usesTool = pattern(R"(^(?:I|we) (?:\w+ )?(?:uses?|switched|migrated)\b)");
    const TokenizedText reading(statement.left(maxCharactersFiled));
    const StatementKind kind = StatementKind::of(reading);
    if (reading.text.contains(usesTool) && kind.rule < 0)
        return category::tool;
    const float personal = std::max(kind.rule, kind.preference);
    if (std::max(personal, kind.setup) < 0)
        return category::general;
    return personal > kind.setup ? category::userPreference : category::project;
}

QString projectOfFact(Database &db, const Scope &scope, const Fact &fact, const QString &atHand)
{
    static const QRegularExpression everywhere = pattern(R"(\b{everywhere}\b)");
    const TokenizedText reading(fact.content.left(maxCharactersFiled));
    const StatementKind kind = StatementKind::of(reading);
    const bool isBound = kind.bound > 0 || fact.category == category::project;
    if (plainLine(reading.text).contains(everywhere) || kind.vital > 0)
        return {};
    const Projects projects(db, visibleScopeIds(db, scope));
    QString named;
    for (const ProjectMention &mention : projectsMentioned(reading, projects)) {
        // "Same as in the shop" names another project, and is about this one.
        if (isSameProject(mention.label, atHand))
            return atHand;
        if (named.isEmpty() && (mention.isSure || isBound) && (atHand.isEmpty() || mention.isSubject))
            named = mention.label;
    }
    const bool isLikelyBound = isBound || (kind.bound > minBoundAtHand && std::max(kind.rule, kind.preference) < 0);
    return named.isEmpty() && isLikelyBound ? atHand : named;
}

} // namespace mos

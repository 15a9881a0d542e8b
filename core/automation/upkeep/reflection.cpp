#include "automation/upkeep/reflection.h"

#include "automation/learning/model_reply.h"
#include "automation/upkeep/neighbours.h"
#include "base/files.h"
#include "layers/facts/records/fact_reader.h"
#include "store/store.h"
#include "text/unicode.h"

#include <QJsonDocument>

namespace mos {

namespace {

constexpr const char *throughKey = "reflected_through";
constexpr size_t rarestTerms = 2;
constexpr size_t maxNeighbours = 3;
constexpr double minCosine = 0.55;
constexpr qsizetype maxStatementLength = 600;

// What the rules took from imported history goes to no model unasked.
bool mayBeSent(Database &db, const Fact &fact)
{
    return fact.origin != Origin::Import &&
           (fact.origin != Origin::Rules ||
            db.integer("SELECT 1 FROM fact_sources JOIN model_readings USING (message_id) WHERE fact_id = ?", fact.id));
}

std::vector<Finding> pairsOf(Database &db, const FactNeighbours &facts, size_t place, UpkeepReport &report)
{
    const auto &[fact, wording] = facts.members()[place];
    std::vector<Finding> pairs;
    for (const size_t other : facts.near(place, rarestTerms)) {
        const auto &[older, olderWording] = facts.members()[other];
        if (other > place || !older.isTrusted() || !older.mayBeBy(fact.author) || older.rivalId == fact.id ||
            wording.covers(olderWording) || olderWording.covers(wording))
            continue;
        ++report.compared;
        if (const double cosine = facts.cosine(place, other); cosine >= minCosine && mayBeSent(db, older))
            pairs.push_back({Finding::Action::Ask, factSource, fact.id, fact.content, cosine, older.id, older.content});
    }
    std::ranges::stable_sort(pairs, std::greater(), &Finding::score);
    pairs.resize(std::min(pairs.size(), maxNeighbours));
    return pairs;
}

// The owner has let them stand side by side, or taken back what was done about them.
bool wasDecided(Database &db, const Finding &pair)
{
    return db
        .integer("SELECT 1 FROM change_steps WHERE record_kind = 'fact' AND record_id IN (?1, ?2) AND (before ->> "
                 "'rival' IN (?1, ?2) OR after ->> 'rival' IN (?1, ?2) OR after ->> 'successor' IN (?1, ?2))",
                 pair.id, pair.otherId)
        .has_value();
}

} // namespace

Result<UpkeepReport> findPairsToAsk(Database &db, size_t maxPairs, const CancellationToken &cancellation)
{
    UpkeepReport report;
    std::map<qint64, FactNeighbours> byScope;
    for (const qint64 id : db.integers("SELECT id FROM facts WHERE id > ? AND state = 'current' ORDER BY id",
                                       metaValue(db, throughKey).value_or(0))) {
        if (cancellation.isCancelled())
            return interrupted();
        if (report.findings.size() >= maxPairs)
            break;
        ++report.examined;
        const Fact fact = findFact(db, id).value_or(Fact());
        if (!fact.isTrusted() || fact.doubt != Doubt::None || !mayBeSent(db, fact))
            continue;
        const FactNeighbours &facts = byScope.try_emplace(fact.scopeId, db, fact.scopeId).first->second;
        const auto member =
            std::ranges::lower_bound(facts.members(), id, {}, [](const auto &each) { return each.fact.id; });
        std::ranges::copy_if(pairsOf(db, facts, static_cast<size_t>(member - facts.members().begin()), report),
                             std::back_inserter(report.findings),
                             [&](const Finding &pair) { return !wasDecided(db, pair); });
    }
    return report;
}

bool hasUnreflectedFacts(Database &db)
{
    return db.integer("SELECT 1 FROM facts WHERE id > ?", metaValue(db, throughKey).value_or(0)).has_value();
}

void markReflected(Database &db, qint64 throughFactId)
{
    setMetaValue(db, throughKey, throughFactId);
}

ChatRequest reflectionRequest(const std::vector<Finding> &pairs)
{
    QString text;
    int number = 0;
    for (const Finding &pair : pairs)
        text += QString("Pair %1\nA: %2\nB: %3\n\n")
                    .arg(QString::number(++number), abridged(pair.otherText.simplified(), maxStatementLength),
                         abridged(pair.text.simplified(), maxStatementLength));
    return {QString::fromUtf8(readResource("prompts/reflect.txt")), text.trimmed(),
            QJsonDocument::fromJson(readResource("prompts/reflect-schema.json")).object()};
}

Result<std::vector<Finding>> contradictionsIn(const QString &reply, const std::vector<Finding> &pairs)
{
    const auto verdicts = parseModelList(reply, "verdicts");
    if (!verdicts)
        return verdicts.error();
    std::vector<Finding> found;
    for (const QJsonObject &verdict : *verdicts) {
        const qint64 number = verdict["pair"].toVariant().toLongLong();
        if ((verdict["contradict"] == true || verdict["contradict"] == "true") && number >= 1 &&
            number <= std::ssize(pairs))
            found.emplace_back(pairs[static_cast<size_t>(number - 1)]).action = Finding::Action::Contradict;
    }
    return found;
}

bool noteContradiction(FactEditor &editor, const Finding &finding)
{
    const auto newer = findFact(editor.db(), finding.id);
    const auto older = findFact(editor.db(), finding.otherId);
    const auto stands = [](const Fact &fact, const QString &text) {
        return fact.state == FactState::Current && fact.content == text;
    };
    if (!newer || !older || !stands(*newer, finding.text) || !stands(*older, finding.otherText) ||
        newer->doubt != Doubt::None)
        return false;
    const Fact doubted = editor.change(*newer, [&](Fact &fact) {
        fact.doubt = Doubt::Conflict;
        fact.rivalId = older->id;
    });
    const auto weightOf = [](const Fact &fact) { return std::pair(fact.pinned, fact.saidBy == SaidBy::User); };
    if (const Fact &weaker = weightOf(*older) > weightOf(doubted) ? doubted : *older; !weaker.pinned)
        editor.moveTrust(weaker, {TrustCause::Contradicted});
    return true;
}

} // namespace mos

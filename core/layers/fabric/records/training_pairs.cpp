#include "layers/fabric/records/training_pairs.h"

#include "base/hash.h"
#include "layers/fabric/records/entry_queries.h"
#include "layers/fabric/records/entry_table.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSet>

namespace mos {
namespace {

ExportMode strictestModeFor(const FabricEntry &entry)
{
    static const QRegularExpression heading("^#{1,6} ", QRegularExpression::MultilineOption);
    const auto has = [&](const QString &name) { return entry.fields.contains(name); };
    if (entry.value(field::trainingValue) == u"low")
        return ExportMode::HighVolume;
    if (entry.value(field::trainingValue) == u"high" || entry.isVerified() || has(field::reviewOf) ||
        has(field::revises) || has(field::evidence))
        return ExportMode::HighPrecision;
    const bool isUnstructured =
        entry.value(field::type) == u"session" && !has(field::outcome) && !entry.body.contains(heading);
    return isUnstructured ? ExportMode::HighVolume : ExportMode::Normal;
}

class PairMaker
{
public:
    PairMaker(Database &db, const std::vector<qint64> &scopeIds, ExportMode mode)
        : m_db(db), m_scopeIds(scopeIds), m_mode(mode)
    {}

    void addEntry(const FabricEntry &entry)
    {
        if (!entry.problem.isEmpty())
            return;
        const ExportMode mode = strictestModeFor(entry);
        add(entry, TrainingPair::Kind::Basic, entry.summary(), entry.prose(), mode);
        add(entry, TrainingPair::Kind::Outcome, "What was the outcome of: " + entry.summary(),
            entry.value(field::outcome), mode);
        for (const FabricEntry &original : entriesNamed(m_db, m_scopeIds, entry.value(field::revises))) {
            for (const FabricEntry &head : answersTo(m_db, m_scopeIds, original.ref())) {
                const bool cameBefore =
                    head.value(field::reviewOf) == original.ref() && head.time <= entry.time && head.id != entry.id;
                if (const auto review = cameBefore ? findEntry(m_db, head.id) : std::nullopt)
                    addCorrection(original, *review, entry);
            }
        }
    }

    std::vector<TrainingPair> take() { return std::move(m_pairs); }

private:
    // A low value keeps an entry's words out of the other two's pair as well.
    void addCorrection(const FabricEntry &original, const FabricEntry &review, const FabricEntry &revision)
    {
        const auto isLow = [](const FabricEntry &entry) { return entry.value(field::trainingValue) == u"low"; };
        if (original.problem.isEmpty() && review.problem.isEmpty())
            add(revision, TrainingPair::Kind::Correction,
                "Revise this work in the light of its review.\n\nWork: " + original.summary() + '\n' +
                    original.prose() + "\n\nReview: " + review.summary() + '\n' + review.prose(),
                revision.prose(),
                isLow(original) || isLow(review) ? ExportMode::HighVolume : strictestModeFor(revision));
    }

    void add(const FabricEntry &entry, TrainingPair::Kind kind, const QString &instruction, const QString &output,
             ExportMode mode)
    {
        const qint64 hash = stableHash(QString(instruction + QChar::Null + output));
        if (mode > m_mode || output.isEmpty() || m_seen.contains(hash))
            return;
        m_seen.insert(hash);
        m_pairs.push_back({kind, instruction, output, mode, entry.ref(), entry.value(field::type),
                           entry.value(field::trainingValue)});
    }

    Database &m_db;
    const std::vector<qint64> &m_scopeIds;
    ExportMode m_mode;
    QSet<qint64> m_seen;
    std::vector<TrainingPair> m_pairs;
};

QJsonObject lineFor(const TrainingPair &pair, TrainingFormat format)
{
    if (format == TrainingFormat::HuggingFace) {
        const QJsonObject metadata{{"type", pairKindNames[pair.kind]},
                                   {"entry", pair.ref},
                                   {"entry_type", pair.entryType},
                                   {"training_value", pair.trainingValue}};
        return {{"instruction", pair.instruction}, {"output", pair.output}, {"metadata", metadata}};
    }
    return {{"messages", QJsonArray{QJsonObject{{"role", "user"}, {"content", pair.instruction}},
                                    QJsonObject{{"role", "assistant"}, {"content", pair.output}}}}};
}

} // namespace

std::vector<TrainingPair> trainingPairs(Database &db, const std::vector<qint64> &scopeIds, ExportMode mode)
{
    PairMaker maker(db, scopeIds, mode);
    forEachEntry(db, scopeIds, [&](const FabricEntry &entry) { maker.addEntry(entry); });
    return maker.take();
}

QByteArray asJsonLines(const std::vector<TrainingPair> &pairs, TrainingFormat format)
{
    QByteArray lines;
    for (const TrainingPair &pair : pairs)
        lines += QJsonDocument(lineFor(pair, format)).toJson(QJsonDocument::Compact) + '\n';
    return lines;
}

} // namespace mos

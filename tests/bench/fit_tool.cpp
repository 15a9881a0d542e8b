// Gives the fitting scripts what the product itself computes, so that no feature is written twice. Each command reads
// JSON strings, one a line, and answers each with a line of JSON.

#include "agents/hermes/hermes_host.h"
#include "api/host.h"
#include "layers/facts/records/assertion.h"
#include "layers/wiki/records/page_table.h"
#include "providers/builtin_embedder.h"
#include "recall/pipeline.h"
#include "store/scopes.h"
#include "text/clauses.h"
#include "text/prose.h"
#include "text/tagger.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QThread>

#include <cstdio>
#include <iostream>

namespace mos {
namespace {

int fail(const QString &message)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(message));
    return 1;
}

template <typename Range>
QJsonArray toArray(const Range &numbers)
{
    QJsonArray array;
    for (const float number : numbers)
        array.append(std::round(static_cast<double>(number) * 1e5) / 1e5);
    return array;
}

int answerEach(const std::function<Result<QJsonArray>(const QString &)> &answer)
{
    for (std::string line; std::getline(std::cin, line);) {
        const auto reply = answer(QJsonDocument::fromJson(QByteArray::fromStdString('[' + line + ']'))[0].toString());
        if (!reply)
            return fail(reply.error().message);
        std::cout << QJsonDocument(*reply).toJson(QJsonDocument::Compact).toStdString() << '\n';
    }
    return 0;
}

QJsonArray sentenceFeatures(const QString &text)
{
    QJsonArray features;
    forEachSentenceFeature(TokenizedText(text), 0, text.size(), [&](std::string_view first, std::string_view second) {
        features.append(QString::fromStdString(std::string(first).append(second.empty() ? "" : " ").append(second)));
    });
    return features;
}

QJsonArray named(const FeatureNames &features)
{
    QJsonArray names;
    for (const std::string &feature : features)
        names.append(QString::fromStdString(feature));
    return names;
}

// Each clause with its joint to the one before, and the runs that start at it.
QJsonArray clauseFeatures(const QString &text)
{
    constexpr size_t maxRun = 5;
    const Clauses clauses(text, proseSentences(text));
    QJsonArray all;
    for (size_t first = 0; first < clauses.size(); ++first) {
        QJsonArray runs;
        for (size_t last = first; last < std::min(first + maxRun, clauses.size()); ++last)
            runs.append(named(clauses.runFeatures(first, last)));
        const TextRange range = clauses.rangeOf(first, first);
        all.append(QJsonObject{{"begin", range.begin},
                               {"end", range.end},
                               {"runs", runs},
                               {"joint", named(first == 0 ? FeatureNames() : clauses.jointFeatures(first))}});
    }
    return all;
}

// Where each word begins and ends, and its features.
QJsonArray stepFeatures(const QString &text)
{
    QJsonArray steps;
    for (const auto &[range, features] : taggerSteps(TokenizedText(text)))
        steps.append(QJsonArray{range.begin, range.end, named(features)});
    return steps;
}

// A line is the earlier statement, a tab and the later.
QJsonArray pairFeatures(const QString &line)
{
    return named(Assertion(line.section('\t', 1)).featuresAgainst(Assertion(line.section('\t', 0, 0))));
}

// A text starts with "q" for a prompt or "p" for a passage. An empty one gets the model's fingerprint.
int embed(const QString &folder)
{
    const auto embedder = BuiltinEmbedder::load(folder);
    const auto calibration = embedder ? Calibration::measure(**embedder, {}) : embedder.error();
    if (!calibration)
        return fail(calibration.error().message);
    const Prefixes prefixes = Prefixes::forModel((*embedder)->modelName());
    return answerEach([&](const QString &text) -> Result<QJsonArray> {
        if (text.isEmpty())
            return toArray(calibration->fingerprint);
        const bool isQuery = text.startsWith('q');
        auto vectors =
            (*embedder)->embed({(isQuery ? prefixes.query : prefixes.passage) + text.mid(1)}, Urgency::Waiting, {});
        if (!vectors)
            return vectors.error();
        calibration->centre(vectors->front(), isQuery ? Purpose::Query : Purpose::Passage);
        return toArray(vectors->front());
    });
}

QJsonObject toJson(Database &db, const Ranking &ranking)
{
    QJsonArray candidates;
    for (const ScoredCandidate &candidate : ranking.candidates) {
        if (candidate.isBarred)
            continue;
        const Passage &passage = candidate.passage();
        const auto page = passage.source == wikiSource ? findPage(db, passage.recordId) : std::nullopt;
        candidates.append(QJsonObject{{"text", candidate.text()},
                                      {"page", page ? page->stem() : QString()},
                                      {"meaning", candidate.trustsEmbedding},
                                      {"features", toArray(candidate.features.values)}});
    }
    return {{"statements", ranking.route == Route::Statement},
            {"recollection", ranking.query->recollection},
            {"candidates", candidates}};
}

// The home's vectors must have been made. Here a line is a profile, a project and a prompt, with tabs between.
int rank(const QString &path, bool withEmbedding)
{
    const Home home(path);
    auto store = Store::open(home.databasePath());
    if (!store)
        return fail(store.error().message);
    const auto opened = Services::openIdle({home}, std::move(*store));
    if (!opened)
        return fail(opened.error().message);
    const Indexes &indexes = (*opened)->indexes();
    indexes.keywords.startLoading();
    if (withEmbedding)
        indexes.embedding.start(false);
    const auto isReady = [&] {
        const EmbeddingStatus embedding = indexes.embedding.status().valueOr({});
        return indexes.keywords.state().inMemory && (!withEmbedding || (embedding.usable && !embedding.busy));
    };
    for (const QDeadlineTimer deadline(600'000); !isReady(); QThread::msleep(10)) {
        if (deadline.hasExpired())
            return fail("The indexes did not load.");
    }
    return answerEach([&](const QString &line) {
        return (*opened)->store().read([&](Database &db) {
            const Scope scope{line.section('\t', 0, 0), {}};
            Pipeline pipeline(
                db, indexes,
                {.scopeIds = visibleScopeIds(db, scope), .project = line.section('\t', 1, 1), .now = systemTime()});
            Prompt prompt = pipeline.analyze(line.section('\t', 2));
            pipeline.embed(prompt, Pipeline::depthFor(0));
            QJsonArray rankings;
            RetrievalDepth depth = Pipeline::depthFor((*opened)->settings().integer(setting::recallBudget));
            depth.finalists = RetrievalDepth().finalists; // all, whatever the present weights make of them
            for (const Ranking &ranking : pipeline.rank(prompt, depth))
                rankings.append(toJson(db, ranking));
            return rankings;
        });
    });
}

} // namespace
} // namespace mos

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    mos::registerHermes();
    const QStringList words = QCoreApplication::arguments().mid(1);
    if (words == QStringList{"sentences"})
        return mos::answerEach(mos::sentenceFeatures);
    if (words == QStringList{"words"})
        return mos::answerEach(
            [](const QString &text) { return mos::named(mos::wordFeatures(mos::TokenizedText(text))); });
    if (words == QStringList{"steps"})
        return mos::answerEach(mos::stepFeatures);
    if (words == QStringList{"clauses"})
        return mos::answerEach(mos::clauseFeatures);
    if (words == QStringList{"pairs"})
        return mos::answerEach(mos::pairFeatures);
    if (words == QStringList{"features"})
        return mos::answerEach([](const QString &) { return QJsonArray::fromStringList(mos::featureNames.all()); });
    if (words.size() == 2 && words[0] == u"embed")
        return mos::embed(words[1]);
    if (words.size() == 3 && words[0] == u"rank")
        return mos::rank(words[1], words[2] == u"hybrid");
    return mos::fail("Usage: fit-tool sentences | words | clauses | pairs | features | embed MODEL_FOLDER | rank HOME "
                     "hybrid|keyword");
}

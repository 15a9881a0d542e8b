#include "recall/pipeline.h"

#include "recall/completion.h"
#include "recall/conversation.h"
#include "recall/gate.h"
#include "recall/period.h"
#include "recall/scoring.h"
#include "recall/steering.h"
#include "text/unicode.h"

#include <QThread>

namespace mos {
namespace {

constexpr int charactersPerHit = 80;
constexpr qsizetype charactersReadPerHit = 220;
constexpr qsizetype maxCharactersForProjects = 600;
constexpr size_t maxQueriesRehearsed = 2;
constexpr size_t maxQueriesForStatements = 6;

} // namespace

Pipeline::Pipeline(Database &db, const Indexes &indexes, RecallContext context, RecallCache::Contents *kept)
    : m_db(db), m_layers(indexes.layers), m_context(std::move(context)), m_kept(kept ? *kept : m_own),
      m_retriever(db, indexes, m_context.scopeIds), m_cache(db, m_kept.passages),
      m_projects(db, m_layers, m_context.scopeIds, m_context.project),
      m_annotator(db, m_layers, m_cache, m_projects, m_context, m_kept.facts)
{}

RetrievalDepth Pipeline::depthFor(int budget)
{
    const int hits = std::clamp(budget / charactersPerHit, 30, 200);
    return {static_cast<size_t>(hits), hits * charactersReadPerHit, static_cast<size_t>(hits)};
}

Prompt Pipeline::analyze(const QString &text)
{
    PromptOptions options{m_context.now, m_retriever.maxSentences(),
                          [this] { return conversationSoFar(m_db, m_context); }};
    m_projects.turnTo(projectSoFar(m_db, m_context, m_projects, text));
    if (!m_projects.projects().names().empty())
        options.projects =
            projectsMentioned(TokenizedText(safeLeft(text, maxCharactersForProjects)), m_projects.projects());
    for (const ProjectMention &mention : options.projects)
        m_projects.askFor(mention.label);
    options.isInProject = !m_projects.meant().isEmpty();
    Prompt prompt = parsePrompt(text, m_retriever.searcher(), options);
    prompt.text = abridged(text, Trace::maxPromptLength);
    const auto conversations = prompt.queries.empty() ? nullptr : m_projects.conversationsMeant();
    for (Query &query : prompt.queries)
        query.lexical.favouredConversations = conversations;
    return prompt;
}

void Pipeline::embed(Prompt &prompt, const RetrievalDepth &depth, QDeadlineTimer deadline)
{
    const EmbeddingIndex::Meanwhile meanwhile = [&](const auto &isOver) { rehearse(prompt, depth, isOver); };
    m_retriever.addEmbeddings(prompt.queries, true, deadline, QThread::idealThreadCount() > 1 ? meanwhile : nullptr);
}

// Most of what will be found shares a word with the prompt. So while the model works, the stages run by keyword, only
// for what they leave in the caches.
void Pipeline::rehearse(const Prompt &prompt, const RetrievalDepth &depth, const std::function<bool()> &isOver)
{
    Annotator annotator(m_db, m_layers, m_cache, m_projects, m_context, m_kept.facts);
    std::vector<Ranking> rankings;
    for (size_t next = 0; next < std::min(prompt.queries.size(), maxQueriesRehearsed) && !isOver(); ++next)
        retrieve(prompt, next, depth, rankings);
    for (auto ranking = rankings.begin(); ranking != rankings.end() && !isOver(); ++ranking) {
        scoreCandidates(m_db, *ranking, prompt, m_projects, depth);
        annotator.annotate(*ranking);
        applyGate(*ranking);
    }
    if (!isOver())
        completeCandidates(m_db, std::move(rankings), m_cache, annotator);
}

void Pipeline::retrieve(const Prompt &prompt, size_t place, const RetrievalDepth &depth, std::vector<Ranking> &rankings)
{
    const Query &query = prompt.queries[place];
    const Ranking &excerpts =
        rankings.emplace_back(retrieveExcerpts(query, m_retriever.searcher(), m_cache, m_context, depth));
    if (place < maxQueriesForStatements)
        rankings.push_back(
            retrieveStatements(query, m_retriever.statementSearcher(), m_cache, m_context, depth, excerpts.statistics));
}

std::vector<Ranking> Pipeline::rank(const Prompt &prompt, const RetrievalDepth &depth)
{
    std::vector<Ranking> rankings;
    for (size_t next = 0; next < prompt.queries.size(); ++next)
        retrieve(prompt, next, depth, rankings);
    for (Ranking &ranking : rankings) {
        scoreCandidates(m_db, ranking, prompt, m_projects, depth);
        m_annotator.annotate(ranking);
    }
    return rankings;
}

std::vector<ScoredCandidate> Pipeline::select(const Prompt &prompt, std::vector<Ranking> rankings)
{
    const Steering steering(m_db, prompt, m_context, m_projects);
    for (Ranking &ranking : rankings) {
        steering.bar(ranking);
        applyGate(ranking);
        steering.leaveOut(ranking.candidates);
    }
    rankings.push_back(steering.additions(m_cache, m_annotator));
    if (prompt.resumes)
        rankings.push_back(findLeftOff(m_db, m_cache, m_annotator, m_projects.projects().idsOf(m_projects.meant())));
    if (!prompt.period.isEmpty())
        rankings.push_back(summarisePeriod(m_db, prompt.period, m_cache, m_annotator, m_projects));
    std::vector<ScoredCandidate> candidates = completeCandidates(m_db, std::move(rankings), m_cache, m_annotator);
    steering.leaveOut(candidates);
    std::ranges::stable_partition(candidates, &ScoredCandidate::isAdmitted);
    return candidates;
}

Ranking Pipeline::search(const Query &query, Searcher &searcher, size_t hits,
                         const std::function<bool(const ScoredCandidate &)> &keeps)
{
    Ranking ranking = retrieveExcerpts(query, searcher, m_cache, m_context, {hits});
    scoreCandidates(m_db, ranking, {}, m_projects, {hits});
    ranking.isSearch = true;
    std::erase_if(ranking.candidates, std::not_fn(keeps));
    // A search shows the passage, so it is the passage that is outdated or not.
    for (ScoredCandidate &candidate : ranking.candidates)
        candidate.excerpt = &m_cache.excerptOf(candidate.passage(), {0, candidate.passage().text.size()});
    m_annotator.annotate(ranking);
    std::erase_if(ranking.candidates, [](const ScoredCandidate &each) { return each.route == Route::Correction; });
    return ranking;
}

} // namespace mos

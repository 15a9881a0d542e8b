#pragma once

#include "layers/sessions/records/borrowed_words.h"
#include "memory/trace.h"
#include "recall/features.h"
#include "recall/passage_cache.h"
#include "recall/query.h"
#include "recall/validity.h"

// What the stages of recall hand to each other. recall/pipeline.h runs them.
namespace mos {

// Where a prompt was asked.
struct RecallContext
{
    std::vector<qint64> scopeIds;
    std::vector<ConversationSpan> turns{}; // that are in the model's context
    QString session{};
    std::vector<qint64> sessionIds{}; // that have this name
    qint64 compactedThrough = 0;
    QString project{}; // as the caller names it
    double now = 0;
    qint64 lastMessageId = std::numeric_limits<qint64>::max(); // of the session, when the prompt came

    [[nodiscard]] bool hasInView(const Passage &passage) const
    {
        return std::ranges::any_of(turns, [&](const ConversationSpan &span) { return span.holds(passage); });
    }
};

// How a candidate came to be one.
enum class Route {
    Excerpt,     // ranked among all passages
    Statement,   // ranked among the lasting statements
    Correction,  // it took the place of an outdated match
    Restatement, // a fact that says what a matching turn says
    Question,    // which a match answers
    Answer,      // to a match
    Outcome,     // the reply to a match, which says what was found or done
    Period,      // it stands for a session of the time asked about
    LeftOff,     // it shows where the work was left
    Lesson,      // the owner asked for it
};

struct ScoredCandidate
{
    [[nodiscard]] const LoadedPassage &passage() const { return excerpt->passage; }
    [[nodiscard]] bool isAdmitted() const { return verdict == Verdict::Injected; }

    const LoadedExcerpt *excerpt = nullptr;
    Route route = Route::Excerpt;
    const Query *query = nullptr; // that it did best for
    LexicalHit hit{};
    TermMask matched = 0;              // by the excerpt itself
    bool matchesInBody = false;        // and not only in the header or title that it comes with
    std::optional<float> similarity{}; // if it has a vector
    bool trustsEmbedding = false;      // and the model knows both languages
    Features features{};

    double rank = 0;        // log odds against its rivals
    double evidence = 0;    // log odds that it is relevant, if it is the best there is
    double probability = 0; // that it is what is needed, from both
    Validity validity{};
    QString project{};            // that it is of
    bool namesProject = false;    // in its label, since that is not the project at hand
    std::optional<Voice> voice{}; // if it is in the user's message, but not their own words
    // One that has cleared the gate is Injected until a later stage finds a reason against it.
    Verdict verdict = Verdict::BelowGate;
    bool isBarred = false;             // it competes with nothing, however well it matches
    bool strong = false;               // it goes in even past the session's cap
    bool spare = false;                // it goes in only if there is room at the end
    QStringList standsFor{};           // the turns that a fact goes in place of
    std::vector<qint64> factsWithin{}; // that a turn holds word for word, so that they go in with it
    QString shortened{};               // its text, if that had to be cut
    QString remark{};                  // why a late stage left it out

    [[nodiscard]] const QString &text() const { return shortened.isEmpty() ? excerpt->text() : shortened; }
};

// The candidates that compete for one sentence of the prompt.
struct Ranking
{
    const Query *query = nullptr;
    Route route = Route::Excerpt;
    TermStatistics statistics{};
    std::vector<ScoredCandidate> candidates{};
    bool trustsEmbedding = false; // of any candidate
    bool isSearch = false;        // its results are shown as they are
};

} // namespace mos

#pragma once

#include "base/scope.h"
#include "search/passage.h"

#include <QJsonObject>

namespace mos {

// Why a candidate went in or stayed out, in the order of the steps that decide it.
enum class Verdict {
    OwnSession,
    BelowGate,
    Distrusted,
    Outdated,
    OtherProject,
    Weak,
    Steered,
    AlreadyGiven,
    Duplicate,
    OverBudget,
    OverSessionCap,
    Late,
    Injected,
};

enum class Outcome { Injected, NothingRelevant, NothingNew, SmallTalk, NoRoom, Late };

// The names are the protocol's; the descriptions are for people.
QString verdictName(Verdict verdict);
QString describe(Verdict verdict);
QString outcomeName(Outcome outcome);
Outcome outcomeNamed(const QString &name);
QString describe(Outcome outcome);

struct Candidate
{
    Source source = noSource;
    qint64 recordId = 0;
    qint64 passageId = 0;
    QString label; // who said it
    double time = 0;
    QString text;
    double score = 0;                  // the probability that it is what the prompt needs
    double keyword = 0;                // its passage's BM25
    std::optional<double> embedding{}; // its similarity: 0 is unrelated, 1 a typical match
    double context = 0;                // both, with neighbours, session, speaker and date
    double evidence = 0;               // the probability that it would have with no rival
    Verdict verdict = Verdict::BelowGate;
    QString basis; // in plain sentences

    [[nodiscard]] bool injected() const { return verdict == Verdict::Injected; }
    [[nodiscard]] QString reason() const;
};

struct TraceSummary
{
    qint64 id = 0; // 0 for a preview, which is not kept
    double time = 0;
    Scope scope;
    QString session;
    Outcome outcome = Outcome::NothingRelevant;
    int itemCount = 0;
    int sources = 0; // a bit for each source that had a candidate
    QString prompt;  // masked, and abridged if long
    QString client{};
    QString project{};
};

struct TraceFilter
{
    QString session{}; // part of its id
    std::optional<Source> source{};
    std::optional<Outcome> outcome{};
    std::optional<QString> client{};
    std::optional<QStringList> projects{}; // the names that one project was given under

    [[nodiscard]] bool accepts(const TraceSummary &trace) const;
    bool operator==(const TraceFilter &) const = default;
};

struct Trace : TraceSummary
{
    static constexpr qsizetype maxPromptLength = 4000;

    qint64 promptKey = 0;
    qint64 afterMessageId = 0; // the session's last stored message at the time
    qint64 lastPassageId = 0;  // anything newer was stored after the prompt
    QString platform;
    QString context;
    int budget = 0;
    QString searchLevel;
    QString levelReason;
    std::vector<std::pair<QString, double>> timingsMs; // the steps in order, then "total"
    std::vector<Candidate> candidates;                 // best first
};

// All but the summary, as it is stored and as the socket gives it.
QJsonObject traceDetail(const Trace &trace);
void readTraceDetail(const QJsonObject &detail, Trace &trace);

} // namespace mos

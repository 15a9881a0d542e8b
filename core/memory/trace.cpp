#include "memory/trace.h"

#include "base/names.h"

#include <QJsonArray>

#include <cmath>

namespace mos {
namespace {

const Names<Verdict> verdictNames = {
    "own_session",   "below_gate", "distrusted",  "outdated",         "other_project", "weak",    "steered",
    "already_given", "duplicate",  "over_budget", "over_session_cap", "late",          "injected"};
const Names<Outcome> outcomeNames = {"injected", "nothing_relevant", "nothing_new", "small_talk", "no_room", "late"};
const QStringList stepNames = {"analyze", "embed", "search", "select", "total"};

double rounded(double value)
{
    return std::round(value * 1000) / 1000;
}

QJsonObject toJson(const Candidate &candidate)
{
    return {{"source", sourceName(candidate.source)},
            {"id", candidate.recordId},
            {"passage_id", candidate.passageId},
            {"speaker", candidate.label},
            {"timestamp", candidate.time},
            {"text", candidate.text},
            {"score", rounded(candidate.score)},
            {"scores", QJsonObject{{"keyword", rounded(candidate.keyword)},
                                   {"meaning", candidate.embedding ? rounded(*candidate.embedding) : QJsonValue()},
                                   {"context", rounded(candidate.context)},
                                   {"evidence", rounded(candidate.evidence)}}},
            {"injected", candidate.injected()},
            {"verdict", verdictName(candidate.verdict)},
            {"basis", candidate.basis},
            {"reason", candidate.reason()}};
}

Candidate candidateFrom(const QJsonObject &object)
{
    const QJsonObject scores = object["scores"].toObject();
    return {.source = sourceNamed(object["source"].toString()).value_or(noSource),
            .recordId = object["id"].toInteger(),
            .passageId = object["passage_id"].toInteger(),
            .label = object["speaker"].toString(),
            .time = object["timestamp"].toDouble(),
            .text = object["text"].toString(),
            .score = object["score"].toDouble(),
            .keyword = scores["keyword"].toDouble(),
            .embedding = scores["meaning"].isDouble() ? std::optional(scores["meaning"].toDouble()) : std::nullopt,
            .context = scores["context"].toDouble(),
            .evidence = scores["evidence"].toDouble(),
            .verdict = verdictNames.read(object["verdict"].toString()),
            .basis = object["basis"].toString()};
}

} // namespace

QString verdictName(Verdict verdict)
{
    return verdictNames[verdict];
}

QString describe(Verdict verdict)
{
    switch (verdict) {
    case Verdict::OwnSession:
        return QObject::tr("Said in this session");
    case Verdict::BelowGate:
        return QObject::tr("Not relevant enough");
    case Verdict::Distrusted:
        return QObject::tr("Not trusted");
    case Verdict::Outdated:
        return QObject::tr("Since corrected");
    case Verdict::OtherProject:
        return QObject::tr("Another project's");
    case Verdict::Weak:
        return QObject::tr("Much weaker than the best");
    case Verdict::Steered:
        return QObject::tr("Left out by you");
    case Verdict::AlreadyGiven:
        return QObject::tr("Already given to this session");
    case Verdict::Duplicate:
        return QObject::tr("Repeats another item");
    case Verdict::OverBudget:
        return QObject::tr("No room in the budget");
    case Verdict::OverSessionCap:
        return QObject::tr("The session's cap is reached");
    case Verdict::Late:
        return QObject::tr("Past the deadline");
    case Verdict::Injected:
        break;
    }
    return QObject::tr("Injected");
}

QString outcomeName(Outcome outcome)
{
    return outcomeNames[outcome];
}

Outcome outcomeNamed(const QString &name)
{
    return outcomeNames.read(name);
}

QString describe(Outcome outcome)
{
    switch (outcome) {
    case Outcome::NothingRelevant:
        return QObject::tr("Nothing relevant");
    case Outcome::NothingNew:
        return QObject::tr("Nothing new");
    case Outcome::SmallTalk:
        return QObject::tr("Small talk");
    case Outcome::NoRoom:
        return QObject::tr("No room");
    case Outcome::Late:
        return QObject::tr("Too late");
    case Outcome::Injected:
        break;
    }
    return QObject::tr("Injected");
}

QString Candidate::reason() const
{
    return basis.isEmpty() ? describe(verdict) : describe(verdict) + ": " + basis;
}

bool TraceFilter::accepts(const TraceSummary &trace) const
{
    return trace.session.contains(session, Qt::CaseInsensitive) && (!outcome || trace.outcome == outcome) &&
           (!source || (trace.sources & (1 << static_cast<int>(*source))) != 0) &&
           (!client || trace.client == client) && (!projects || projects->contains(trace.project));
}

QJsonObject traceDetail(const Trace &trace)
{
    QJsonObject timings;
    for (const auto &[step, milliseconds] : trace.timingsMs)
        timings[step] = rounded(milliseconds);
    QJsonArray candidates;
    for (const Candidate &candidate : trace.candidates)
        candidates.append(toJson(candidate));
    return {{"platform", trace.platform},
            {"context", trace.context},
            {"after_message_id", trace.afterMessageId},
            {"last_passage_id", trace.lastPassageId},
            {"budget_chars", trace.budget},
            {"search_level", trace.searchLevel},
            {"search_level_reason", trace.levelReason},
            {"timings_ms", timings},
            {"candidates", candidates}};
}

void readTraceDetail(const QJsonObject &detail, Trace &trace)
{
    trace.platform = detail["platform"].toString();
    trace.lastPassageId = detail["last_passage_id"].toInteger();
    trace.afterMessageId = detail["after_message_id"].toInteger();
    trace.context = detail["context"].toString();
    trace.budget = detail["budget_chars"].toInt();
    trace.searchLevel = detail["search_level"].toString();
    trace.levelReason = detail["search_level_reason"].toString();
    const QJsonObject timings = detail["timings_ms"].toObject();
    for (const QString &step : stepNames) {
        if (timings.contains(step))
            trace.timingsMs.emplace_back(step, timings[step].toDouble());
    }
    for (const auto &candidate : detail["candidates"].toArray())
        trace.candidates.push_back(candidateFrom(candidate.toObject()));
}

} // namespace mos

#include "recall/reasons.h"

#include "text/block_format.h"
#include "text/unicode.h"

#include <QLocale>

namespace mos {
namespace {

constexpr qsizetype maxWordsNamed = 5;
constexpr float closeInMeaning = 0.8F;
constexpr float farInMeaning = 0.6F;
constexpr float likely = 0.5F;

QString markOf(Validity::Flaw flaw)
{
    return QStringList{"", " (earlier)", " (disputed)"}[static_cast<int>(flaw)];
}

QString sharedWords(const ScoredCandidate &candidate)
{
    QStringList main;
    QStringList minor;
    for (size_t term = 0; term < candidate.query->words.size(); ++term) {
        const Query::Word &word = candidate.query->words[term];
        if (((candidate.matched >> term) & 1U) != 0 && main.size() < maxWordsNamed)
            (word.minor ? minor : main) << u'“' + word.shown + u'”';
    }
    const QString words = QLocale().createSeparatedList(main.isEmpty() ? minor.mid(0, maxWordsNamed) : main);
    if (words.isEmpty())
        return {};
    if (candidate.query->fromConversation)
        return QObject::tr("It shares %1 with the conversation so far.").arg(words);
    return candidate.isAdmitted() || candidate.features[Feature::Coverage] >= likely
               ? QObject::tr("It shares %1 with the prompt.").arg(words)
               : QObject::tr("It shares only %1 with the prompt.").arg(words);
}

QString howItMatches(const ScoredCandidate &candidate)
{
    const Features &features = candidate.features;
    const bool isClose = candidate.trustsEmbedding && features[Feature::Similarity] >= closeInMeaning;
    const bool isRejected = candidate.verdict == Verdict::BelowGate || candidate.verdict == Verdict::Weak;
    QStringList sentences;
    if (candidate.route == Route::Statement) {
        sentences << (isRejected
                          ? QObject::tr(
                                "It is a lasting preference, rule or personal detail, but seems not to bear on this.")
                          : QObject::tr("It is a lasting preference, rule or personal detail that bears on this."));
    }
    if (const QString words = sharedWords(candidate); !words.isEmpty())
        sentences << words;
    if (candidate.route != Route::Statement && isClose)
        sentences << QObject::tr("It is about the same subject.");
    else if (candidate.route != Route::Statement && isRejected && candidate.trustsEmbedding &&
             features[Feature::Similarity] < farInMeaning)
        sentences << QObject::tr("It is about something else.");
    if (features[Feature::SameProject] > 0)
        sentences << QObject::tr("It is from this project.");
    if (features[Feature::InPeriod] > 0)
        sentences << QObject::tr("It is from the time asked about.");
    if (sentences.isEmpty()) {
        if (candidate.hit.matchedNearby != 0)
            sentences << QObject::tr("The words around it match the prompt.");
        else
            sentences << (candidate.hit.boost > 0 ? QObject::tr("Its subject is loosely related.")
                                                  : QObject::tr("It has no word of the prompt."));
    }
    if (isRejected && features[Feature::Advice] >= likely)
        sentences << QObject::tr("It is general advice, which the model can give again.");
    else if (isRejected && features[Feature::General] >= likely)
        sentences << QObject::tr("The prompt seems to need no memory.");
    return sentences.join(' ');
}

QString basisOf(const ScoredCandidate &candidate)
{
    if (!candidate.remark.isEmpty())
        return candidate.remark;
    if (const std::optional<Fact> &fact = candidate.validity.fact; fact && candidate.verdict == Verdict::Distrusted)
        return QObject::tr("Its trust is %1.").arg(QLocale().toString(fact->trust, 'f', 2));
    switch (candidate.route) {
    case Route::Correction:
        return QObject::tr("It corrects something that matches the prompt.");
    case Route::Restatement:
        return QObject::tr("It was learned from words that bear on the prompt.");
    case Route::Question:
        return QObject::tr("It is the question that another item answers.");
    case Route::Answer:
        return QObject::tr("It answers the question in another item.");
    case Route::Outcome:
        return QObject::tr("It says what came of another item.");
    case Route::LeftOff:
        return QObject::tr("It shows where the work was left.");
    case Route::Lesson:
        return QObject::tr("You asked for it.");
    case Route::Period:
        return QObject::tr("It is from the time asked about.");
    default:
        return howItMatches(candidate);
    }
}

QString authorOf(const ScoredCandidate &candidate)
{
    const Passage &passage = candidate.passage();
    const Validity &validity = candidate.validity;
    if (!validity.label.isEmpty())
        return validity.label;
    // A name that the text itself opens with need not be said twice.
    const bool named =
        !passage.author.isEmpty() && !passage.text.left(passage.author.size() + 1).contains(passage.author);
    QString speaker = passage.speaker == Speaker::Assistant ? QStringLiteral("assistant") : QStringLiteral("user");
    if (named)
        speaker = passage.speaker == Speaker::User ? block::personLabel(passage.author) : passage.author;
    if (validity.fact && validity.fact->saidBy == SaidBy::Unknown)
        return "fact " + QString::number(passage.recordId);
    if (validity.fact)
        speaker = "fact " + QString::number(passage.recordId) + ", " +
                  (validity.fact->saidBy == SaidBy::User ? speaker : "assistant");
    speaker = safeLeft(speaker, block::maxLabelLength).toString();
    if (!candidate.voice)
        return speaker;
    const Names<Voice> forms = {"%1, quoting another", "%1, only supposing", "%1, in role-play", "a bot",
                                "%1, with a file"};
    return QString(forms[*candidate.voice]).replace("%1", speaker);
}

} // namespace

QString labelOf(const ScoredCandidate &candidate)
{
    const QString mark = markOf(candidate.validity.flaw);
    const QString name = authorOf(candidate) + (candidate.namesProject ? ", in " + candidate.project : QString());
    return safeLeft(name, block::maxPageLabelLength - mark.size()).toString() + mark;
}

Candidate traced(const ScoredCandidate &candidate)
{
    const Passage &passage = candidate.passage();
    return {.source = passage.source,
            .recordId = passage.recordId,
            .passageId = passage.id,
            .label = labelOf(candidate),
            .time = passage.time,
            .text = candidate.text(),
            .score = candidate.probability,
            .keyword = candidate.hit.keyword,
            .embedding = candidate.similarity,
            .context = candidate.hit.score,
            .evidence = candidate.query ? probabilityOf(candidate.evidence) : 1,
            .verdict = candidate.verdict,
            .basis = basisOf(candidate)};
}

} // namespace mos

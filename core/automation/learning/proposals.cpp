#include "automation/learning/proposals.h"

#include "text/content_terms.h"
#include "text/markdown_fences.h"
#include "text/patterns.h"
#include "text/prose.h"
#include "text/splitting.h"
#include "text/statement_classifier.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr qsizetype maxAssentLength = 80;
constexpr qsizetype maxProposingReplyLength = 6000;
constexpr qsizetype maxChoiceLength = 200;
constexpr qsizetype maxAskedLength = 140;

QStringList cellsOf(const QString &row)
{
    QStringList cells = row.trimmed().split('|').mid(1);
    std::ranges::transform(cells, cells.begin(), [](const QString &cell) { return cell.trimmed(); });
    return cells.mid(0, cells.size() - (row.trimmed().endsWith('|') ? 1 : 0));
}

// The items of the reply's last list, or what its last table compares.
QStringList optionsIn(const QString &reply)
{
    static const QRegularExpression item(R"(^(?:\d[.)]|[A-Da-d]\)|[-*•]) +(.+))");
    const QStringList lines = reply.split('\n');
    QStringList options;
    bool isOver = true;
    for (qsizetype next = 0; next < lines.size(); ++next) {
        const QString &line = lines[next];
        if (const auto match = item.match(line); match.hasMatch()) {
            options = (std::exchange(isOver, false) ? QStringList() : options) << match.captured(1);
        } else if (next > 0 && isTableRule(line.trimmed())) {
            // Either way round: the names are the ones that no dictionary has.
            const auto rarity = [](const QStringList &cells) {
                return std::ranges::count_if(analyze(cells.join(' ')),
                                             [](const Token &token) { return !token.traits.isEnglishWord; });
            };
            QStringList rows;
            for (qsizetype row = next + 1; row < lines.size() && lines[row].trimmed().startsWith('|'); ++row)
                rows << cellsOf(lines[row]).value(0);
            const QStringList columns = cellsOf(lines[next - 1]).mid(1);
            options = rarity(columns) > rarity(rows) ? columns : rows;
        } else {
            isOver = isOver || !(line.trimmed().isEmpty() || line.startsWith(' '));
        }
    }
    return options;
}

QString optionPicked(const QString &words, const QStringList &options)
{
    static const auto ordinals = [] {
        std::vector<QRegularExpression> all;
        for (const QString &line : patternLines("ordinal"))
            all.push_back(pattern(R"((?<![\w.-])(?:)" + line + R"()(?=$|[.,!;:]| {after ordinal}\b))"));
        return all;
    }();
    for (size_t place = 0; place < ordinals.size() && options.size() > 1; ++place) {
        if (words.contains(ordinals[place]))
            return place + 1 == ordinals.size() ? options.back() : options.value(qsizetype(place));
    }
    return {};
}

QString withoutLeadIn(const QString &proposal)
{
    static const QRegularExpression leadIn = pattern(R"(^{proposes} |\*\*|[.?!]+$)");
    return plainLine(proposal).remove(leadIn);
}

QString assentOf(const WhoseWords &answer)
{
    const QString first =
        answer.own.empty() ? QString() : answer.text.sliced(answer.own.front().begin, answer.own.front().size());
    return first.size() <= maxAssentLength ? first : first.section(',', 0, 0);
}

QString subjectOf(const WhoseWords &asked)
{
    QString subject;
    for (const TextRange &sentence : asked.own) {
        if (subject.size() + sentence.size() <= maxAskedLength)
            subject += asked.text.sliced(sentence.begin, sentence.size()) + ' ';
    }
    return subject.trimmed();
}

} // namespace

bool mayAgree(const WhoseWords &answer)
{
    static const QRegularExpression refusal = pattern(R"(\b{refuses}\b)");
    const QString assent = assentOf(answer);
    return !assent.isEmpty() && assent.size() <= maxAssentLength && !endsInQuestion(assent) &&
           !plainLine(assent).contains(refusal) && CueKind::of(TokenizedText(assent)).accept > 0;
}

std::optional<Agreement> findAgreement(const WhoseWords &asked, const QString &reply, const WhoseWords &answer)
{
    static const QRegularExpression seeking = pattern(R"(\b{seeks other}\b)");
    if (reply.size() > maxProposingReplyLength)
        return std::nullopt;
    const QString assent = assentOf(answer);
    QString proposal;
    float best = 0;
    for (const TextRange &range : proseSentences(reply)) {
        const QString sentence = reply.sliced(range.begin, range.size());
        const ReplyKind kind =
            sentence.size() <= maxChoiceLength ? ReplyKind::of(TokenizedText(sentence)) : ReplyKind();
        if (kind.choice > std::max(best, kind.done))
            std::tie(best, proposal) = std::pair(kind.choice, sentence);
    }
    if (proposal.isEmpty())
        return std::nullopt;
    const QStringList options = optionsIn(reply);
    QString option = optionPicked(assent, options);
    // The user may agree by naming another option than the one proposed.
    for (const QString &each : option.isEmpty() ? options : QStringList())
        option = ContentTerms(each).isWithin(ContentTerms(assent)) ? each : option;
    if (option.isEmpty())
        option = optionPicked(proposal, options);
    const QString choice = safeLeft(withoutLeadIn(option.isEmpty() ? proposal : option), maxChoiceLength).toString();
    if (TokenizedText(choice).topicalWordCount() == 0)
        return std::nullopt;
    const QString subject = subjectOf(asked);
    return Agreement{"Agreed: " + choice + (subject.isEmpty() ? QString() : " (asked: " + subject + ')'),
                     option.isEmpty() ? proposal : option, assent,
                     plainLine(subject + ' ' + proposal).contains(seeking)};
}

} // namespace mos

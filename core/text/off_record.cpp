#include "text/off_record.h"

#include "text/patterns.h"
#include "text/reading.h"

namespace mos {
namespace {

constexpr qsizetype edgeLength = 1500; // what lies further inside a long message was pasted
constexpr qsizetype maxBareLength = 200;

} // namespace

OffRecord offRecordIn(const QString &message)
{
    static const QRegularExpression request =
        pattern(R"((?:^|[\n,;:.!?(\[*—–。，、]| -) *(?:{polite word},? )*({not to be kept})(?:,? {polite word})*)"
                R"((?= *(?:[\n,;:.!)\]*—–…。，、：！]|- |$)| (?:but|because|since|as) ))");
    static const QRegularExpression back = pattern(R"(\b{looks back}\b)");
    static const QRegularExpression ahead = pattern(R"(\b{looks ahead}\b)");
    static const QRegularExpression bare = pattern(R"(^off[- ]the[- ]record$)");
    QString edges =
        message.size() <= 2 * edgeLength ? message : message.left(edgeLength) + " … " + message.right(edgeLength);
    const QRegularExpressionMatch match = request.match(edges.replace(u'’', '\''));
    if (!match.hasMatch())
        return OffRecord::Nothing;
    const QString words = match.captured(1);
    const Reading rest(QString(edges).remove(match.capturedStart(), match.capturedLength()).left(maxBareLength));
    const bool saysMore = message.size() > maxBareLength || rest.topicalWordCount() > 0 ||
                          std::ranges::any_of(rest.text, [](QChar c) { return c.isDigit(); });
    if (saysMore)
        return OffRecord::ThisTurn;
    if (words.contains(ahead) || words.contains(bare) || edges.trimmed().endsWith(':'))
        return OffRecord::NextTurn;
    return words.contains(back) ? OffRecord::LastTurn : OffRecord::LastOrNextTurn;
}

QString takePrivate(QString &message)
{
    // In backticks the tag is being talked about.
    static const QRegularExpression tag("(?<!`)<(/?)private>", QRegularExpression::CaseInsensitiveOption);
    if (!message.contains('<'))
        return {};
    QString open;
    QString hidden;
    qsizetype from = 0;
    int depth = 0;
    for (const QRegularExpressionMatch &match : tag.globalMatch(message)) {
        (depth > 0 ? hidden : open) += QStringView(message).first(match.capturedStart()).sliced(from);
        hidden += '\n';
        depth = std::max(depth + (match.capturedLength(1) > 0 ? -1 : 1), 0);
        from = match.capturedEnd();
    }
    (depth > 0 ? hidden : open) += QStringView(message).sliced(from);
    message = open.trimmed();
    return hidden.trimmed();
}

} // namespace mos

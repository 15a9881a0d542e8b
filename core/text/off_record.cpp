#include "text/off_record.h"

#include "text/patterns.h"
#include "text/tokenized_text.h"

namespace mos {
namespace {

constexpr qsizetype edgeLength = 1500; // what lies further inside a long message was pasted
constexpr qsizetype maxBareLength = 200;

QString edgesOf(const QString &message)
{
    QString edges =
        message.size() <= 2 * edgeLength ? message : message.left(edgeLength) + " … " + message.right(edgeLength);
    return edges.replace(u'’', '\'');
}

// Finds these words where they are a clause of their own, and captures them.
QRegularExpression clause(const QString &words)
{
    return pattern(
        R"((?:^|[\n,;:.!?(\[*—–。，、]| -| (?=(?:but|and) please )) *(?:{polite word},? )*()" + words +
        R"()(?:,? {polite word})*(?!, (?:just|only|instead) (?!for|a |so ))(?= *(?:[\n,;:.!)\]*—–…。，、：！\p{So}]|- |$)|)"
        R"( (?:but|because|since|as|I|I'm|my|we) ))");
}

QString stretchRequestIn(const QString &edges)
{
    static const QRegularExpression stretch = clause("{stretch}");
    return stretch.match(edges).captured(1);
}

} // namespace

OffRecord offRecordIn(const QString &message)
{
    static const QRegularExpression request = clause("{not to be kept}");
    static const QRegularExpression plainRequest = pattern(R"(\b{plainly not to be kept})");
    static const QRegularExpression end = clause("{end of a stretch}");
    static const QRegularExpression lapse = pattern(R"(^{lapse of memory})");
    static const QRegularExpression back = pattern(R"(\b{looks back}\b)");
    static const QRegularExpression ahead = pattern(R"(\b{looks ahead}\b)");
    static const QRegularExpression bare = pattern(R"(^off[- ]the[- ]record$)");
    const QString edges = edgesOf(message);
    if (!stretchRequestIn(edges).isEmpty())
        return OffRecord::Stretch;
    const QRegularExpressionMatch match = request.match(edges);
    if (!match.hasMatch() && edges.contains(plainRequest))
        return OffRecord::ThisTurn;
    if (!match.hasMatch() || edges.contains(lapse))
        return edges.contains(end) ? OffRecord::EndOfStretch : OffRecord::Nothing;
    const QString words = match.captured(1);
    const TokenizedText rest(QString(edges).remove(match.capturedStart(), match.capturedLength()).left(maxBareLength));
    // "Off the record: I did it" has no word that says what it is about.
    static const QRegularExpression told(R"(^\s*:\W*\w)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression sentence(R"(\w+\W+\w+\W+\w)", QRegularExpression::UseUnicodePropertiesOption);
    const QString after = edges.sliced(match.capturedEnd());
    const bool saysMore = after.contains(told) || (words.contains(bare) && after.contains(sentence)) ||
                          message.size() > maxBareLength || rest.topicalWordCount() > 0 ||
                          std::ranges::any_of(rest.text, [](QChar c) { return c.isDigit(); });
    if (saysMore)
        return OffRecord::ThisTurn;
    if (words.contains(ahead) || words.contains(bare) || edges.trimmed().endsWith(':'))
        return OffRecord::NextTurn;
    return words.contains(back) ? OffRecord::LastTurn : OffRecord::LastOrNextTurn;
}

QString takePrivate(QString &message)
{
    // In backticks, or within a sentence and never closed, the tag is being talked about.
    static const QRegularExpression tag("(?<!`)<(/?)private>", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression withinSentence(R"(\p{L} <private> \p{Ll})",
                                                   QRegularExpression::CaseInsensitiveOption);
    // The request stays, since it is what covers the turns after it.
    if (const QString request = stretchRequestIn(edgesOf(message)); !request.isEmpty())
        return message.size() - request.size() > 1 ? std::exchange(message, request).remove(request) : QString();
    if (!message.contains('<') ||
        (!message.contains(u"</private>", Qt::CaseInsensitive) && message.contains(withinSentence)))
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

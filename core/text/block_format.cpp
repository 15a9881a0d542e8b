#include "text/block_format.h"

#include "text/unicode.h"

#include <QRegularExpression>

namespace mos::block {
namespace {

const QRegularExpression &fenceTag()
{
    static const QRegularExpression tag(R"(<\s{0,9}(/?)\s{0,9}memory-context\s{0,9}>)",
                                        QRegularExpression::CaseInsensitiveOption);
    return tag;
}

QString withoutFenced(const QString &text)
{
    QString kept;
    qsizetype from = 0;
    bool inside = false;
    for (const QRegularExpressionMatch &tag : fenceTag().globalMatch(text)) {
        const bool closes = tag.capturedLength(1) > 0;
        if (!(inside && closes))
            kept += QStringView(text).sliced(from, tag.capturedStart() - from);
        // With a space after it, in the middle of a sentence, the tag is being talked about.
        inside = !closes && (tag.capturedStart() == 0 || !QStringView(text).sliced(tag.capturedEnd()).startsWith(' ') ||
                             QStringView(text).sliced(tag.capturedEnd()).startsWith(u" ["));
        from = tag.capturedEnd();
    }
    // An open fence is a block cut short if Hermes's note follows; otherwise someone is talking about the tag.
    const QStringView rest = QStringView(text).sliced(from);
    if (inside && rest.trimmed().startsWith(u"[System note:"))
        return kept;
    return from == 0 ? text : kept.append(rest);
}

QString withoutBare(QString text)
{
    static const QRegularExpression bare(R"(\[(?:facts|fabric|wiki|sessions)\]\r?\n)"
                                         R"((?:(?:\d{4}-\d\d-\d\d\r?\n)?[^\n“]{1,80}: “)"
                                         R"((?:[^\n]*+\n  )*+[^\n]*”(?:\r?\n)?)++)");
    return text.contains(u'“') ? text.remove(bare) : text;
}

} // namespace

QString heading(const QString &source)
{
    return '[' + source + ']';
}

QString plainName(const QString &name)
{
    return safeLeft(name.simplified().remove(u'“').remove('<'), maxPageLabelLength).toString();
}

QString personLabel(const QString &name)
{
    static const QRegularExpression ours(R"(^\W*(?:assistant|user|system|tool|fact|a bot)\b|[,:])");
    return fold(name).contains(ours) ? "sender " + name.simplified().remove(',').remove(':') : name;
}

QString item(const QString &label, const QString &text)
{
    static const QRegularExpression lineBreaks(R"([ \t]*+(?:\R[ \t]*+(?=\R))*+\R)");
    QString quoted = text;
    // Hermes deletes its fence with all that is inside, and removing one tag may join the halves of another.
    while (quoted.contains('<') && quoted.contains(fenceTag()))
        quoted.remove(fenceTag());
    quoted.replace(lineBreaks, "\n  ");
    return plainName(label) + ": “" + quoted + u'”';
}

QString withoutBlocks(const QString &text)
{
    return withoutBare(text.contains('<') ? withoutFenced(text) : text);
}

} // namespace mos::block

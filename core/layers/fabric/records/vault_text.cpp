#include "layers/fabric/records/vault_text.h"

#include "base/text_file.h"

#include <QRegularExpression>

namespace mos {

QString dailyNoteOf(const FabricEntry &entry)
{
    return "daily/" + entryTimestamp(entry.time).left(10) + ".md";
}

QString withLinks(QString text, const std::vector<VaultLink> &links)
{
    static const QStringList leads = {"-", "Review of", "Revises"};
    const QString lineEnd = lineEndOf(text);
    for (const VaultLink &link : links) {
        if (text.contains("[[" + link.stem + "]]") || text.contains("[[" + link.stem + '|'))
            continue;
        if (!text.isEmpty() && !text.endsWith(lineEnd))
            text += lineEnd;
        text += (link.kind == VaultLink::Listed ? QString() : lineEnd) + leads[link.kind] + " [[" + link.stem + "]]" +
                lineEnd;
    }
    return text;
}

QString withoutLinksTo(QString text, const QString &stem)
{
    return text.remove(QRegularExpression(R"((*ANYCRLF)(?m)^(?:-|(?:\r\n?|\n)?(?:Review of|Revises)) \[\[)" +
                                          QRegularExpression::escape(stem) + R"(\]\](?:\r\n?|\n|\z))"));
}

QStringList listedStems(const QString &text)
{
    static const QRegularExpression line(R"((*ANYCRLF)(?m)^- \[\[([^][|/\s]+-[0-9a-f]{4})\]\]$)");
    QStringList stems;
    for (const QRegularExpressionMatch &match : line.globalMatch(text))
        stems << match.captured(1);
    return stems;
}

} // namespace mos

#include "layers/workspace/records/entries.h"

#include <QRegularExpression>

namespace mos {

QStringList splitEntries(const QString &text)
{
    // Any space that trimming removes, or an entry could end in a bare § and fall apart once it is saved.
    static const QRegularExpression separator(
        R"(^[^\S\n]*§[^\S\n]*$)", QRegularExpression::MultilineOption | QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression spaceToPython(R"([\x1c-\x1f])");
    QStringList entries = QString(text).replace(spaceToPython, " ").split(separator);
    for (QString &entry : entries)
        entry = entry.trimmed();
    entries.removeAll(QString());
    entries.removeDuplicates();
    return entries;
}

QString joinEntries(const QStringList &entries)
{
    return entries.join(u"\n§\n");
}

QStringList mergeEntries(const QStringList &base, QStringList mine, const QStringList &theirs)
{
    mine.removeIf([&](const QString &entry) { return base.contains(entry) && !theirs.contains(entry); });
    for (const QString &entry : theirs) {
        if (!base.contains(entry) && !mine.contains(entry))
            mine << entry;
    }
    return mine;
}

} // namespace mos

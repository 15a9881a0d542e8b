#include "layers/wiki/records/attachments.h"

#include "base/files.h"
#include "layers/wiki/records/page_names.h"

#include <QDirIterator>

namespace mos {

Error Attachments::tooLarge(const QString &name)
{
    return invalidInput(QObject::tr("%1 is too large: the limit is %2 MiB.").arg(name).arg(maxSize >> 20));
}

bool Attachments::isInside(const QString &file) const
{
    return !m_vault.root().isEmpty() && !file.startsWith('.') && !file.contains(u"/.") && !file.contains(QChar::Null) &&
           canonicalPath(m_vault.path(file)) == canonicalPath(m_vault.root()) + '/' + file;
}

QString Attachments::find(const QString &fromFile, const QString &target)
{
    const QString fromTop = QDir::cleanPath("./" + target);
    const QString beside = QDir::cleanPath("./" + fromFile.section('/', 0, -2) + '/' + target);
    for (const QString &file : {target.startsWith('/') ? fromTop : beside, fromTop}) {
        if (isInside(file) && QFileInfo(m_vault.path(file)).isFile())
            return m_vault.path(file);
    }
    if (m_vault.root().isEmpty())
        return {};
    if (!m_byName) {
        m_byName.emplace();
        for (QDirIterator each(m_vault.root(), QDir::Files | QDir::NoSymLinks, QDirIterator::Subdirectories);
             each.hasNext();) {
            if (const QString file = each.next().mid(m_vault.root().size() + 1); !file.endsWith(u".md"))
                m_byName->insert(PageNames::nameIn(file), file);
        }
    }
    QStringList files = m_byName->values(PageNames::nameIn(target));
    files.removeIf([&](const QString &file) {
        return !isInside(file) || (fromTop.contains('/') && !file.endsWith('/' + fromTop, Qt::CaseInsensitive));
    });
    std::ranges::sort(files, {}, [](const QString &file) { return std::pair(file.count('/'), file); });
    return files.isEmpty() ? QString() : m_vault.path(files.front());
}

Result<QString> Attachments::add(const QString &forFile, const QString &name, const QByteArray &bytes)
{
    if (bytes.size() > maxSize)
        return tooLarge(name);
    const auto settings = readJsonObject(m_vault.path(Exclusions::obsidianSettings));
    QString folder = settings ? settings->value(u"attachmentFolderPath").toString() : "attachments";
    if (folder == u"." || folder.startsWith(u"./"))
        folder = forFile.section('/', 0, -2) + '/' + folder;
    const QFileInfo given(name);
    const QString file = m_vault.freeName(
        QDir::cleanPath("./" + folder + '/' + stemForTitle(given.completeBaseName()) + '.' + given.suffix().toLower()));
    if (!isInside(file))
        return invalidInput(
            QObject::tr("The vault's folder for attachments, %1, is hidden or outside it.").arg(folder));
    const QString shortName = file.section('/', -1);
    const bool isAmbiguous = !find(forFile, shortName).isEmpty();
    Result<> done = makeFolder(QFileInfo(m_vault.path(file)).path());
    if (done)
        done = writeFileAtomically(m_vault.path(file), bytes);
    return done ? Result(isAmbiguous ? '/' + file : shortName) : done.error();
}

} // namespace mos

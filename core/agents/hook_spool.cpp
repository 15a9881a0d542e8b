#include "agents/hook_spool.h"

#include "base/file_lock.h"
#include "base/files.h"
#include "platform/file_system.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QUuid>

namespace mos {
namespace {

const QStringList entryNames = {"*.json"};
constexpr int orderDigits = 16;

} // namespace

bool HookSpool::isEmpty() const
{
    return !QDirIterator(m_folder, entryNames, QDir::Files).hasNext();
}

qsizetype HookSpool::countIn(const QString &folder)
{
    return QDir(folder).entryList(entryNames, QDir::Files, QDir::Unsorted).size();
}

Result<> HookSpool::append(const QString &method, const QJsonObject &params) const
{
    if (auto made = makeFolder(m_folder, Access::OwnerOnly); !made)
        return made;
    const QByteArray content =
        QJsonDocument(QJsonObject{{"method", method}, {"params", params}}).toJson(QJsonDocument::Compact);
    const QFileInfoList waiting = QDir(m_folder).entryInfoList(entryNames, QDir::Files, QDir::Unsorted);
    qint64 bytes = content.size();
    qint64 order = QDateTime::currentMSecsSinceEpoch();
    for (const QFileInfo &entry : waiting) {
        bytes += entry.size();
        order = std::max(order, entry.fileName().left(orderDigits).toLongLong() + 1); // the clock can step back
    }
    if (waiting.size() >= maxEntries || bytes > maxBytes)
        return Error{ErrorCode::Storage, QObject::tr("The spool, %1, is full.").arg(m_folder)};
    const QString name = QString::number(order).rightJustified(orderDigits, '0') + '-' +
                         QUuid::createUuid().toString(QUuid::Id128).left(12) + ".json";
    return writeFileAtomically(m_folder + '/' + name, content, Access::OwnerOnly);
}

Result<> HookSpool::replay(const std::function<Result<>(const QString &, const QJsonObject &)> &deliver) const
{
    if (isEmpty())
        return {};
    constexpr int otherReaderWaitMs = 2000;
    FileLock lock(m_folder + "/replay.lock");
    if (const auto locked = lock.tryLock(otherReaderWaitMs); !locked.valueOr(false))
        return locked ? Error{ErrorCode::Unavailable, QObject::tr("The spool is being replayed.")} : locked.error();
    QDir folder(m_folder);
    for (const QString &name : folder.entryList(entryNames, QDir::Files, QDir::Name)) {
        const auto request = readJsonObject(folder.filePath(name));
        QJsonObject params = request.valueOr({}).value(u"params").toObject();
        params["spooled"] = true;
        auto done = deliver(request.valueOr({}).value(u"method").toString(), params);
        if (!done && done.error().isTransient())
            return done;
        if (!done)
            qWarning("Setting aside %s: %s", qPrintable(folder.filePath(name)), qPrintable(done.error().message));
        if (!(done ? folder.remove(name)
                   : makeFolder(setAsideFolder()) && folder.rename(name, setAsideFolder() + '/' + name)))
            return Error{ErrorCode::Storage, QObject::tr("Cannot remove %1.").arg(folder.filePath(name))};
    }
    platform::syncFolder(m_folder);
    return {};
}

} // namespace mos

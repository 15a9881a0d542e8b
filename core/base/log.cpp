#include "base/log.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

#include <mutex>

namespace mos {
namespace {

constexpr qint64 maxLogSize = 1 << 20;

struct Log
{
    std::mutex mutex;
    QString path;
    QtMessageHandler next = nullptr;
};

Log &theLog()
{
    static Log log;
    return log;
}

void append(QtMsgType type, const QMessageLogContext &context, const QString &message)
{
    Log &log = theLog();
    if (type != QtDebugMsg) {
        const std::scoped_lock lock(log.mutex);
        if (QFileInfo(log.path).size() > maxLogSize) {
            QFile::remove(log.path + ".1");
            QFile::rename(log.path, log.path + ".1");
        }
        QFile file(log.path);
        if (file.open(QIODevice::Append))
            file.write((QDateTime::currentDateTime().toString(Qt::ISODate) + ' ' + message + '\n').toUtf8());
    }
    if (log.next)
        log.next(type, context, message);
}

} // namespace

void logToFile(const QString &path)
{
    theLog().path = path;
    theLog().next = qInstallMessageHandler(append);
}

} // namespace mos

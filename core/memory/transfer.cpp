#include "memory/transfer.h"

#include <QDateTime>
#include <QFile>

namespace mos {

void setModified(const QString &path, const QJsonValue &timestamp)
{
    const auto time = timeOf(timestamp);
    if (QFile file(path); time && file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly))
        file.setFileTime(QDateTime::fromMSecsSinceEpoch(static_cast<qint64>(*time * 1000)),
                         QFile::FileModificationTime);
}

} // namespace mos

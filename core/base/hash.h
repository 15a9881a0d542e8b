#pragma once

#include <QByteArrayView>
#include <QStringView>

namespace mos {

// XXH3 of the UTF-8 bytes. Stored in the database, so it must never change.
qint64 stableHash(QByteArrayView bytes);
qint64 stableHash(QStringView text);

} // namespace mos

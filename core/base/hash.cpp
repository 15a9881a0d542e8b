#include "base/hash.h"

#include <QByteArray>

#include <xxhash.h>

namespace mos {

qint64 stableHash(QByteArrayView bytes)
{
    return static_cast<qint64>(XXH3_64bits(bytes.data(), static_cast<size_t>(bytes.size())));
}

qint64 stableHash(QStringView text)
{
    return stableHash(text.toUtf8());
}

} // namespace mos

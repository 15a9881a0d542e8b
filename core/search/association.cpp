#include "search/association.h"

#include "base/files.h"

#include <QDataStream>
#include <QIODevice>

#include <algorithm>

namespace mos {
namespace {

Vector readVector(QDataStream &stream, qint16 dimensions)
{
    constexpr float unit = 8192;
    Vector vector(static_cast<size_t>(dimensions));
    for (float &value : vector) {
        qint16 stored = 0;
        stream >> stored;
        value = static_cast<float>(stored) / unit;
    }
    return vector;
}

} // namespace

// A file is big-endian 16 bit integers: the number of dimensions, the model's fingerprint, then the directions.
Association::Association(const Calibration &model)
{
    for (const QString &name : listResources("models").filter(".association")) {
        QDataStream stream(readResource("models/" + name));
        qint16 dimensions = 0;
        stream >> dimensions;
        if (!model.isSameModel(readVector(stream, dimensions)))
            continue;
        while (!stream.atEnd())
            m_directions.push_back({readVector(stream, dimensions), readVector(stream, dimensions)});
        return;
    }
}

Vector Association::apply(const Vector &request) const
{
    if (m_directions.empty())
        return request;
    Vector moved = request;
    for (const Direction &direction : m_directions) {
        std::ranges::transform(
            moved, direction.to, moved.begin(),
            [share = dot(request, direction.from)](float sum, float to) { return sum + (share * to); });
    }
    normalise(moved);
    return moved;
}

} // namespace mos

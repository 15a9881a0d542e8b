#pragma once

#include "providers/embedder.h"

#include <QByteArray>

namespace mos {

// A unit vector in a byte for each dimension. Cosines come out right to about 0.001.
struct Quantised
{
    static Quantised of(const Vector &vector);

    [[nodiscard]] Vector restored() const;
    [[nodiscard]] float cosine(const Vector &other) const;

    float scale = 0;
    QByteArray code;
};

} // namespace mos

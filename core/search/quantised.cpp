#include "search/quantised.h"

#include <cmath>

namespace mos {

Quantised Quantised::of(const Vector &vector)
{
    float largest = 0;
    for (const float value : vector)
        largest = std::max(largest, std::abs(value));
    Quantised result{0, QByteArray(std::ssize(vector), 0)};
    if (largest == 0)
        return result;
    float squares = 0;
    char *code = result.code.data();
    for (const float value : vector) {
        const float level = std::round(value / largest * 127);
        *code++ = static_cast<char>(static_cast<qint8>(level));
        squares += level * level;
    }
    result.scale = 1 / std::sqrt(squares);
    return result;
}

Vector Quantised::restored() const
{
    Vector vector;
    vector.reserve(static_cast<size_t>(code.size()));
    for (const char level : code)
        vector.push_back(scale * static_cast<float>(static_cast<qint8>(level)));
    return vector;
}

float Quantised::cosine(const Vector &other) const
{
    return code.size() == std::ssize(other) ? dot(restored(), other) : 0;
}

} // namespace mos

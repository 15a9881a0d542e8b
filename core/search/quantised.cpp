#include "search/quantised.h"

#include "compute/kernels.h"

#include <cmath>
#include <numeric>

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
    if (code.size() != std::ssize(other))
        return 0;
    const auto *levels = reinterpret_cast<const qint8 *>(code.constData());
    const size_t whole = other.size() / kernels::blockSize * kernels::blockSize;
    return scale * std::inner_product(other.begin() + static_cast<ptrdiff_t>(whole), other.end(), levels + whole,
                                      kernels::table().dot(other.data(), levels, whole));
}

} // namespace mos

#pragma once

#include "base/files.h"

#include <QVarLengthArray>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace mos {

inline double probabilityOf(double logOdds)
{
    return 1 / (1 + std::exp(-logOdds));
}

// A word or mark with its FNV-1a hash, which for a literal is worked out at compile time. A feature has one or two.
struct FeaturePart
{
    constexpr FeaturePart(std::string_view part = {}) : text(part)
    {
        for (const char c : part)
            hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
    }

    std::string_view text;
    quint64 hash = 0xcbf29ce484222325U;
};

// By name, with a space between a feature's two parts.
using FeatureNames = std::vector<std::string>;

// Logistic models that read the same features of a text. Open addressing, since recall looks up tens of thousands of
// features for one prompt.
template <size_t Count>
class LinearModels
{
public:
    using LogOdds = std::array<float, Count>;

    // Each line has a feature and its weights in hundredths, with tabs between. The feature with no name is the bias.
    explicit LinearModels(const QString &resource)
    {
        const QByteArray file = readResource("models/" + resource);
        m_rows.resize(std::bit_ceil((static_cast<size_t>(file.count('\n')) * 3 / 2) + 2));
        for (std::string_view rest(file.constData(), static_cast<size_t>(file.size())); !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
            const std::string_view feature = line.substr(0, line.find('\t'));
            const auto [first, second] = partsOf(feature);
            Row &row = m_rows[placeOf(keyOf(first, second))];
            row.key = keyOf(first, second);
            const char *const end = line.data() + line.size();
            const char *next = line.data() + feature.size();
            for (qint16 &weight : row.weights)
                next = next < end ? std::from_chars(next + 1, end, weight).ptr : end;
        }
    }

    // `forEach` calls its argument with the two parts of each feature. Each counts once.
    template <typename ForEach>
    [[nodiscard]] LogOdds logOddsOfEach(const ForEach &forEach) const
    {
        QVarLengthArray<quint32, 1024> keys;
        forEach([&](const FeaturePart &first, const FeaturePart &second) {
            keys.push_back(keyOf(first, second));
            __builtin_prefetch(&m_rows[(keys.back() >> 1U) & (m_rows.size() - 1)]);
        });
        QVarLengthArray<quint32, 2048> seen(static_cast<qsizetype>(std::bit_ceil((2 * size_t(keys.size())) + 1)));
        std::ranges::fill(seen, 0);
        std::array<int, Count> sum{};
        int count = 0;
        for (const quint32 key : keys) {
            qsizetype place = (key >> 1U) & (seen.size() - 1);
            while (seen[place] != 0 && seen[place] != key)
                place = (place + 1) & (seen.size() - 1);
            if (std::exchange(seen[place], key) != 0)
                continue;
            ++count;
            std::ranges::transform(sum, m_rows[placeOf(key)].weights, sum.begin(), std::plus());
        }
        // A long text has more features, but is not that much surer.
        const float scale = 1 / std::sqrt(std::sqrt(static_cast<float>(std::max(count, 1))));
        LogOdds odds{};
        std::ranges::transform(sum, m_rows[placeOf(keyOf({}, {}))].weights, odds.begin(), [&](int total, qint16 bias) {
            return (static_cast<float>(bias) + (scale * static_cast<float>(total))) / 100;
        });
        return odds;
    }

    [[nodiscard]] LogOdds logOdds(const FeatureNames &features) const
    {
        return logOddsOfEach([&](const auto &visit) {
            for (const std::string &feature : features)
                std::apply(visit, partsOf(feature));
        });
    }

private:
    struct Row
    {
        quint32 key = 0; // 0 in a free place
        std::array<qint16, Count> weights{};
    };

    static std::pair<FeaturePart, FeaturePart> partsOf(std::string_view feature)
    {
        const size_t space = std::min(feature.find(' '), feature.size());
        return {feature.substr(0, space), feature.substr(std::min(space + 1, feature.size()))};
    }

    static quint32 keyOf(const FeaturePart &first, const FeaturePart &second)
    {
        return static_cast<quint32>(((first.hash ^ std::rotl(second.hash, 23)) * 0x9e3779b97f4a7c15U) >> 32U) | 1U;
    }

    [[nodiscard]] size_t placeOf(quint32 key) const
    {
        size_t place = (key >> 1U) & (m_rows.size() - 1);
        while (m_rows[place].key != 0 && m_rows[place].key != key)
            place = (place + 1) & (m_rows.size() - 1);
        return place;
    }

    std::vector<Row> m_rows;
};

} // namespace mos

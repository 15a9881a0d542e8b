#pragma once

#include "recall/ranking.h"

namespace mos {

// The fitted weights and thresholds of one ranking, from resources/models/relevance.json. tests/bench/fit_gate.py makes
// that. Each number has one value for a request and one for a question to the memory, and a sentence gets a blend.
class RelevanceModel
{
public:
    static const RelevanceModel &of(Route route, bool withEmbedding);

    // Log odds, as ScoredCandidate has them.
    [[nodiscard]] double rank(const Features &features, double recollection) const
    {
        return m_rank.sum(features, recollection);
    }
    [[nodiscard]] double evidence(const Features &features, double recollection) const
    {
        return m_evidence.sum(features, recollection);
    }
    // How likely it must be that some candidate is needed, for any to go in.
    [[nodiscard]] double gate(double recollection) const { return m_gate.at(recollection); }
    // How likely a candidate must be, to go in beside a doubtful best.
    [[nodiscard]] double floor(double recollection) const { return m_floor.at(recollection); }

private:
    struct Threshold
    {
        [[nodiscard]] double at(double recollection) const
        {
            return std::pow(forRequest, 1 - recollection) * std::pow(forQuestion, recollection);
        }

        double forRequest = 0;
        double forQuestion = 0;
    };

    struct Weights
    {
        explicit Weights(const QJsonObject &stored);
        [[nodiscard]] double sum(const Features &features, double recollection) const;

        Features forRequest;
        Features forQuestion;
    };

    explicit RelevanceModel(const QJsonObject &stored);

    Weights m_rank;
    Weights m_evidence;
    Threshold m_gate;
    Threshold m_floor;
};

} // namespace mos

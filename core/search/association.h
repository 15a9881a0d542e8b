#pragma once

#include "search/calibration.h"

namespace mos {

// Moves a request's vector towards the statements that bear on it: from "a snack" to "allergic to peanuts". It is a
// low-rank linear map for one model, fitted by tests/bench/fit_association.py. For a model without one, it does
// nothing.
class Association
{
public:
    explicit Association(const Calibration &model);

    [[nodiscard]] bool exists() const { return !m_directions.empty(); }
    [[nodiscard]] Vector apply(const Vector &request) const;

private:
    struct Direction
    {
        Vector from;
        Vector to;
    };

    std::vector<Direction> m_directions;
};

} // namespace mos

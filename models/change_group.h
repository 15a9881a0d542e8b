#pragma once

#include "automation/curation/page_change.h"

namespace mos {

// One change, or all of a kind that comes in bulk.
struct ChangeGroup
{
    static std::vector<ChangeGroup> of(const std::vector<PageChange> &changes, bool joinsAlike);

    [[nodiscard]] const PageChange &first() const { return changes.front(); }
    [[nodiscard]] QString title() const;

    std::vector<PageChange> changes;
};

} // namespace mos

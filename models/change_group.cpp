#include "models/change_group.h"

namespace mos {

std::vector<ChangeGroup> ChangeGroup::of(const std::vector<PageChange> &changes, bool joinsAlike)
{
    std::vector<ChangeGroup> groups;
    std::map<ChangeReason, size_t> places;
    for (const PageChange &change : changes) {
        const size_t place = joinsAlike && change.comesInBulk()
                                 ? places.try_emplace(change.reason, groups.size()).first->second
                                 : groups.size();
        groups.resize(std::max(groups.size(), place + 1));
        groups[place].changes.push_back(change);
    }
    return groups;
}

QString ChangeGroup::title() const
{
    return changes.size() == 1 ? first().file : QObject::tr("%Ln page(s)", nullptr, static_cast<int>(changes.size()));
}

} // namespace mos

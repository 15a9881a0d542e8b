#include "ui/common/stored_change.h"

#include "layers/facts/fact_curator.h"

namespace mos {

Change storedChange(const QString &description, const std::function<Result<qint64>(FactCurator &)> &work)
{
    const auto changeId = std::make_shared<std::optional<qint64>>();
    const auto apply = [changeId, work](Services &services) -> Result<> {
        if (changeId->has_value())
            return services.curator().setUndone(changeId->value_or(0), false);
        const auto made = work(services.curator());
        if (!made)
            return made.error();
        *changeId = *made;
        return {};
    };
    return {description, apply,
            [changeId](Services &services) { return services.curator().setUndone(changeId->value_or(0), true); }};
}

Change changeToFacts(const QString &description, const std::vector<qint64> &ids, ChangeKind kind,
                     const std::function<void(Fact &)> &edit)
{
    return storedChange(description, [ids, kind, edit](FactCurator &curator) { return curator.edit(ids, kind, edit); });
}

} // namespace mos

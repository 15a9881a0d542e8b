#include "ui/activity/archive_view.h"

#include "ui/common/wording.h"

namespace mos {

ArchiveView::ArchiveView(Backend &backend, Page &page)
    : ActivityView(backend, page, tr("Archive"), tr("These are no longer injected. A search still finds them."),
                   tr("Nothing has been archived."))
{
    addRowButton(tr("Show"), [this, &page](size_t row) {
        emit page.navigate(Location::ofRecord(m_items[row].source, m_items[row].id));
    });
    addRowButton(tr("Restore"), [this, &page](size_t row) {
        const auto setting = [item = m_items[row]](bool archived) {
            return [=](Services &services) {
                const auto done = services.upkeep().setArchived(item.source, item.id, archived);
                return done ? Result<>() : done.error();
            };
        };
        emit page.change({tr("Took it out of the archive"), setting(false), setting(true)});
    });
}

void ArchiveView::load()
{
    constexpr int maxListed = 10'000;
    fetch([](Services &services) { return services.upkeep().archive(maxListed); },
          [this](const std::vector<ArchivedItem> &items) {
              m_items = items;
              std::vector<Row> rows;
              rows.reserve(items.size());
              for (const ArchivedItem &item : items)
                  rows.push_back({sourceName(item.source) + QString::number(item.id), item.text,
                                  wording::source(item.source), theme::Tone::Neutral, wording::scope(item.scope),
                                  wording::moment(item.time)});
              setRows(rows);
          });
}

} // namespace mos

#pragma once

#include "layers/fabric/fabric_browser.h"
#include "models/paged_list_model.h"

namespace mos {

// The fabric's entries that pass a filter.
class EntryListModel : public PagedListModel<ListedEntry>
{
    Q_OBJECT

public:
    EntryListModel(Backend &backend, QObject *parent);

    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    void setFilter(const EntryFilter &filter);
};

} // namespace mos

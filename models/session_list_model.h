#pragma once

#include "layers/sessions/browse_service.h"
#include "models/paged_list_model.h"

namespace mos {

// The sessions that pass a filter and a search.
class SessionListModel : public PagedListModel<SessionEntry>
{
    Q_OBJECT

public:
    explicit SessionListModel(Backend &backend, QObject *parent = nullptr);

    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    void setQuery(const SessionFilter &filter, const QString &text);
};

QString titleOf(const SessionEntry &entry);

} // namespace mos

#pragma once

#include "models/backend.h"

#include <QAbstractListModel>
#include <QTimer>

#include <deque>

namespace mos {

// The traces, newest first. Older ones load as the view asks; new ones arrive by themselves.
class TraceListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    explicit TraceListModel(Backend &backend, QObject *parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] bool canFetchMore(const QModelIndex &parent) const override;
    void fetchMore(const QModelIndex &parent) override;

    [[nodiscard]] const TraceSummary &at(int row) const { return m_rows[static_cast<size_t>(row)]; }
    [[nodiscard]] bool isLoading() const { return m_state == State::Loading; }
    [[nodiscard]] int rowOf(qint64 traceId) const;
    [[nodiscard]] const TraceFilter &filter() const { return m_filter; }
    void setFilter(const TraceFilter &filter);
    void reload();

signals:
    void loaded();
    void failed(const QString &message);

private:
    enum class State { More, Loading, Complete };

    void insertArrivals();

    Backend &m_backend;
    std::deque<TraceSummary> m_rows;
    std::vector<TraceSummary> m_arrivals;
    TraceFilter m_filter;
    Throttle m_arrivalTimer{50, [this] { insertArrivals(); }}; // a busy gateway's traces are shown in batches
    State m_state = State::More;
    LatestOnly m_latest;
};

} // namespace mos

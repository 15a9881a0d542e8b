#include "models/trace_list_model.h"

#include "recall/trace_log.h"

namespace mos {
namespace {

constexpr int pageSize = 100;
constexpr int maxRowsAfterArrivals = 5000;

} // namespace

TraceListModel::TraceListModel(Backend &backend, QObject *parent) : QAbstractListModel(parent), m_backend(backend)
{
    connect(backend.events(), &CoreEvents::traceAdded, this, [this](const TraceSummary &trace) {
        if (m_filter.accepts(trace)) {
            m_arrivals.push_back(trace);
            m_arrivalTimer.request();
        }
    });
    connect(backend.events(), &CoreEvents::forgotten, this, &TraceListModel::reload);
    reload();
}

int TraceListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant TraceListModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const TraceSummary &trace = at(index.row());
    const auto prompt = [&] {
        return trace.prompt.isEmpty() ? tr("(no words of the user's)") : trace.prompt.left(300).simplified();
    };
    if (role == Qt::DisplayRole)
        return prompt();
    if (role == Qt::AccessibleTextRole)
        return QString(describe(trace.outcome) + ": " + prompt());
    return {};
}

bool TraceListModel::canFetchMore(const QModelIndex &parent) const
{
    return !parent.isValid() && m_state == State::More;
}

void TraceListModel::fetchMore(const QModelIndex &parent)
{
    if (!canFetchMore(parent))
        return;
    m_state = State::Loading;
    const qint64 before = m_rows.empty() ? 0 : m_rows.back().id;
    m_backend.run(
        this,
        [before, filter = m_filter](Services &services) { return services.traces().page(before, pageSize, filter); },
        m_latest.wrap([this](const Result<std::vector<TraceSummary>> &page) {
            if (page && !page->empty()) {
                beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(page->size()) - 1);
                m_rows.insert(m_rows.end(), page->begin(), page->end());
                endInsertRows();
            }
            m_state = page && page->size() == pageSize ? State::More : State::Complete;
            if (!page)
                emit failed(page.error().message);
            insertArrivals();
            emit loaded();
        }));
}

int TraceListModel::rowOf(qint64 traceId) const
{
    const auto found = std::ranges::find(m_rows, traceId, &TraceSummary::id);
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

void TraceListModel::setFilter(const TraceFilter &filter)
{
    if (std::exchange(m_filter, filter) != filter)
        reload();
}

void TraceListModel::reload()
{
    beginResetModel();
    m_rows.clear();
    m_arrivals.clear();
    m_state = State::Loading; // nothing may start a fetch until the reset is over
    endResetModel();
    m_state = State::More;
    fetchMore({});
}

void TraceListModel::insertArrivals()
{
    if (m_state == State::Loading)
        return; // the page on its way may hold them too
    for (TraceSummary &trace : std::exchange(m_arrivals, {})) {
        const auto place = std::ranges::lower_bound(m_rows, trace.id, std::greater(), &TraceSummary::id);
        if (place == m_rows.end() ? m_state == State::More : place->id == trace.id)
            continue;
        const auto row = static_cast<int>(place - m_rows.begin());
        beginInsertRows({}, row, row);
        m_rows.insert(place, std::move(trace));
        endInsertRows();
    }
    if (rowCount() > maxRowsAfterArrivals + pageSize) {
        beginRemoveRows({}, maxRowsAfterArrivals, rowCount() - 1);
        m_rows.resize(maxRowsAfterArrivals);
        endRemoveRows();
        m_state = State::More;
    }
}

} // namespace mos

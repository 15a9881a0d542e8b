#include "models/session_list_model.h"

#include <QScopedValueRollback>

namespace mos {
namespace {

constexpr int pageSize = 60;
constexpr int mostRowsRefreshed = 600;

} // namespace

QString titleOf(const SessionEntry &entry)
{
    return entry.session.header.title.isEmpty() ? entry.opening : entry.session.header.title.simplified();
}

SessionListModel::SessionListModel(Backend &backend, QObject *parent) : QAbstractListModel(parent), m_backend(backend)
{}

int SessionListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant SessionListModel::data(const QModelIndex &index, int role) const
{
    return index.isValid() && role == Qt::DisplayRole ? titleOf(at(index.row())) : QVariant();
}

int SessionListModel::rowOf(qint64 sessionId) const
{
    const auto found = std::ranges::find(m_rows, sessionId, [](const SessionEntry &entry) { return entry.session.id; });
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

bool SessionListModel::canFetchMore(const QModelIndex &parent) const
{
    return !parent.isValid() && m_hasMore && !m_busy;
}

void SessionListModel::fetchMore(const QModelIndex &parent)
{
    if (!canFetchMore(parent))
        return;
    fetch(m_rows.back().key(), pageSize, [this](std::vector<SessionEntry> page) {
        m_hasMore = page.size() == pageSize;
        if (page.empty())
            return;
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(page.size()) - 1);
        std::ranges::move(page, std::back_inserter(m_rows));
        endInsertRows();
    });
}

void SessionListModel::setQuery(const SessionFilter &filter, const QString &text)
{
    m_filter = filter;
    m_text = text;
    request(Load::Replace);
}

void SessionListModel::refresh()
{
    request(Load::Refresh);
}

void SessionListModel::dropFarRows()
{
    if (rowCount() <= mostRowsRefreshed)
        return;
    if (m_busy) // a page on its way would no longer follow on
        return request(Load::Replace);
    const QScopedValueRollback changing(m_changing, true);
    beginRemoveRows({}, mostRowsRefreshed, rowCount() - 1);
    m_rows.resize(mostRowsRefreshed);
    m_hasMore = true;
    endRemoveRows();
}

void SessionListModel::request(Load load)
{
    m_wanted = std::max(m_wanted, load);
    if (!m_busy)
        startNext();
}

void SessionListModel::startNext()
{
    const Load load = std::exchange(m_wanted, Load::None);
    if (load == Load::Replace) {
        fetch({}, pageSize, [this, text = m_text](std::vector<SessionEntry> page) {
            beginResetModel();
            m_hasMore = page.size() == pageSize;
            m_rows = std::move(page);
            m_typed = TypedWords(text);
            endResetModel();
            emit replaced();
        });
    } else if (load == Load::Refresh) {
        const int limit = std::min(rowCount(), mostRowsRefreshed) + pageSize;
        fetch({}, limit, [this, limit](std::vector<SessionEntry> fresh) {
            const bool complete = std::ssize(fresh) < limit;
            merge(std::move(fresh), complete);
        });
    }
}

void SessionListModel::fetch(SessionKey after, int limit, const std::function<void(std::vector<SessionEntry>)> &use)
{
    m_busy = true;
    m_backend.run(
        this,
        [filter = m_filter, text = m_text, after, limit](Services &services) {
            return services.browse().sessions(filter, text, after, limit);
        },
        [this, use](const Result<std::vector<SessionEntry>> &entries) {
            if (entries) {
                const QScopedValueRollback changing(m_changing, true);
                use(*entries);
            } else {
                m_hasMore = false;
                emit failed(entries.error().message);
            }
            m_busy = false;
            m_loaded = true;
            startNext();
            emit updated();
        });
}

void SessionListModel::merge(std::vector<SessionEntry> fresh, bool complete)
{
    QSet<qint64> freshIds;
    for (const SessionEntry &entry : fresh)
        freshIds.insert(entry.session.id);
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (freshIds.contains(at(row).session.id) || (!complete && at(row).key() < fresh.back().key()))
            continue; // still there, or further back than was asked
        beginRemoveRows({}, row, row);
        m_rows.erase(m_rows.begin() + row);
        endRemoveRows();
    }
    // Beyond the rows already shown nothing is added, or each refresh would lengthen the list.
    const bool keepsLength = m_hasMore && !m_rows.empty();
    const SessionKey last = keepsLength ? m_rows.back().key() : SessionKey();
    int row = 0;
    for (; row < std::ssize(fresh) && !(keepsLength && row >= pageSize && fresh[row].key() < last); ++row) {
        const int from =
            row < rowCount() && at(row).session.id == fresh[row].session.id ? row : rowOf(fresh[row].session.id);
        if (from < 0) {
            beginInsertRows({}, row, row);
            m_rows.insert(m_rows.begin() + row, std::move(fresh[row]));
            endInsertRows();
            continue;
        }
        if (from != row) {
            beginMoveRows({}, from, from, {}, row);
            std::rotate(m_rows.begin() + row, m_rows.begin() + from, m_rows.begin() + from + 1);
            endMoveRows();
        }
        m_rows[row] = std::move(fresh[row]);
    }
    m_hasMore = !complete || row < std::ssize(fresh);
    if (row > 0)
        emit dataChanged(index(0), index(row - 1));
}

} // namespace mos

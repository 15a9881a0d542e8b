#pragma once

#include "models/backend.h"
#include "text/typed_words.h"

#include <QAbstractListModel>
#include <QScopedValueRollback>
#include <QSet>

namespace mos {

// The signals of a PagedListModel, which as a template can have none.
class PagedListSignals : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

signals:
    void replaced();
    void updated();
    void failed(const QString &message);
};

// Rows from the latest back. Older ones load as the view asks, and changes are merged in row by row, so that the
// selection and the scroll position hold. A row has a key(), which orders it and holds its `id`.
template <typename Row>
class PagedListModel : public PagedListSignals
{
public:
    using Key = decltype(std::declval<Row>().key());
    // Called off the GUI thread.
    using Fetch = std::function<Result<std::vector<Row>>(Services &, Key after, int limit)>;

    PagedListModel(Backend &backend, Fetch fetch, QObject *parent)
        : PagedListSignals(parent), m_backend(backend), m_fetch(std::move(fetch))
    {}

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    [[nodiscard]] bool canFetchMore(const QModelIndex &parent) const override
    {
        return !parent.isValid() && m_hasMore && !m_busy;
    }

    void fetchMore(const QModelIndex &parent) override
    {
        if (!canFetchMore(parent))
            return;
        fetch(m_rows.back().key(), pageSize, [this](std::vector<Row> page) {
            m_hasMore = page.size() == pageSize;
            if (page.empty())
                return;
            beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(page.size()) - 1);
            std::ranges::move(page, std::back_inserter(m_rows));
            endInsertRows();
        });
    }

    [[nodiscard]] const Row &at(int row) const { return m_rows[static_cast<size_t>(row)]; }
    [[nodiscard]] bool isLoaded() const { return m_loaded; }
    [[nodiscard]] bool isChanging() const { return m_changing; }
    // The words that the present rows were found by.
    [[nodiscard]] const TypedWords &typed() const { return m_typed; }

    [[nodiscard]] int rowOf(qint64 id) const
    {
        const auto found = std::ranges::find(m_rows, id, [](const Row &row) { return row.key().id; });
        return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
    }

    void refresh() { request(Load::Refresh); }

    // Those that a refresh does not reach.
    void dropFarRows()
    {
        if (rowCount() <= maxRowsRefreshed)
            return;
        if (m_busy) // a page on its way would no longer follow on
            return request(Load::Replace);
        const QScopedValueRollback changing(m_changing, true);
        beginRemoveRows({}, maxRowsRefreshed, rowCount() - 1);
        m_rows.resize(maxRowsRefreshed);
        m_hasMore = true;
        endRemoveRows();
    }

protected:
    // The old rows stay until the new ones are here, so that the list does not blink on each key.
    void setFetch(Fetch fetch, const QString &typed)
    {
        m_fetch = std::move(fetch);
        m_text = typed;
        request(Load::Replace);
    }

private:
    enum class Load { None, Refresh, Replace };
    static constexpr int pageSize = 60;
    static constexpr int maxRowsRefreshed = 600;

    void request(Load load)
    {
        m_wanted = std::max(m_wanted, load);
        if (!m_busy)
            startNext();
    }

    void startNext()
    {
        const Load load = std::exchange(m_wanted, Load::None);
        if (load == Load::Replace) {
            fetch({}, pageSize, [this, text = m_text](std::vector<Row> page) {
                beginResetModel();
                m_hasMore = page.size() == pageSize;
                m_rows = std::move(page);
                m_typed = TypedWords(text);
                endResetModel();
                emit replaced();
            });
        } else if (load == Load::Refresh) {
            const int limit = std::min(rowCount(), maxRowsRefreshed) + pageSize;
            fetch({}, limit, [this, limit](std::vector<Row> fresh) {
                const bool complete = std::ssize(fresh) < limit;
                merge(std::move(fresh), complete);
            });
        }
    }

    void fetch(Key after, int limit, const std::function<void(std::vector<Row>)> &use)
    {
        m_busy = true;
        m_backend.run(
            this, [fetch = m_fetch, after, limit](Services &services) { return fetch(services, after, limit); },
            [this, use](const Result<std::vector<Row>> &rows) {
                if (rows) {
                    const QScopedValueRollback changing(m_changing, true);
                    use(*rows);
                } else {
                    m_hasMore = false;
                    emit failed(rows.error().message);
                }
                m_busy = false;
                m_loaded = true;
                startNext();
                emit updated();
            });
    }

    void merge(std::vector<Row> fresh, bool complete)
    {
        QSet<qint64> freshIds;
        for (const Row &row : fresh)
            freshIds.insert(row.key().id);
        for (int row = rowCount() - 1; row >= 0; --row) {
            if (freshIds.contains(at(row).key().id) || (!complete && at(row).key() < fresh.back().key()))
                continue; // still there, or further back than was asked
            beginRemoveRows({}, row, row);
            m_rows.erase(m_rows.begin() + row);
            endRemoveRows();
        }

        // Beyond the rows already shown nothing is added, or each refresh would lengthen the list.
        const bool keepsLength = m_hasMore && !m_rows.empty();
        const Key last = keepsLength ? m_rows.back().key() : Key();
        int row = 0;
        for (; row < std::ssize(fresh) && !(keepsLength && row >= pageSize && fresh[row].key() < last); ++row) {
            const qint64 id = fresh[row].key().id;
            const int from = row < rowCount() && at(row).key().id == id ? row : rowOf(id);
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

    Backend &m_backend;
    Fetch m_fetch;
    QString m_text;
    TypedWords m_typed;
    std::vector<Row> m_rows;
    Load m_wanted = Load::None;
    bool m_busy = false; // one question at a time: fast typing skips the texts in between
    bool m_loaded = false;
    bool m_hasMore = false;
    bool m_changing = false;
};

} // namespace mos

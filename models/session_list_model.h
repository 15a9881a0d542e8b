#pragma once

#include "models/backend.h"

#include <QAbstractListModel>

namespace mos {

// The sessions that pass a filter and a search, latest first. Older ones load as the view asks, and changes are
// merged in row by row, so that the selection and the scroll position hold.
class SessionListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    explicit SessionListModel(Backend &backend, QObject *parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] bool canFetchMore(const QModelIndex &parent) const override;
    void fetchMore(const QModelIndex &parent) override;

    [[nodiscard]] const SessionEntry &at(int row) const { return m_rows[static_cast<size_t>(row)]; }
    [[nodiscard]] int rowOf(qint64 sessionId) const;
    [[nodiscard]] bool isLoaded() const { return m_loaded; }
    [[nodiscard]] bool isChanging() const { return m_changing; }

    // The words that the present rows were found by.
    [[nodiscard]] const TypedWords &typed() const { return m_typed; }

    // The old rows stay until the new ones are here, so that the list does not blink on each key.
    void setQuery(const SessionFilter &filter, const QString &text);
    void refresh();
    void dropFarRows(); // those that a refresh does not reach

signals:
    void replaced();
    void updated();
    void failed(const QString &message);

private:
    enum class Load { None, Refresh, Replace };

    void request(Load load);
    void startNext();
    void fetch(SessionKey after, int limit, const std::function<void(std::vector<SessionEntry>)> &use);
    void merge(std::vector<SessionEntry> fresh, bool complete);

    Backend &m_backend;
    SessionFilter m_filter;
    QString m_text;
    TypedWords m_typed;
    std::vector<SessionEntry> m_rows;
    Load m_wanted = Load::None;
    bool m_busy = false; // one question at a time: fast typing skips the texts in between
    bool m_loaded = false;
    bool m_hasMore = false;
    bool m_changing = false;
};

QString titleOf(const SessionEntry &entry);

} // namespace mos

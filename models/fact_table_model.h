#pragma once

#include "layers/facts/records/fact_reader.h"
#include "models/backend.h"

#include <QAbstractTableModel>

namespace mos {

// The facts that pass a filter. It holds every id, and reads the rows as the view comes to them.
class FactTableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Content, Category, Tags, Trust, Uses, Speaker, Date, ColumnCount };

    explicit FactTableModel(Backend &backend, QObject *parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex &index) const override;
    // Shows the value at once, and leaves the storing to whoever hears edited().
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    void sort(int column, Qt::SortOrder order) override;

    // Null for a column that cannot be edited.
    static QString Fact::*fieldOf(int column);
    [[nodiscard]] const std::vector<qint64> &ids() const { return m_ids; }
    // Null until it has been read.
    [[nodiscard]] const Fact *factAt(int row) const;
    [[nodiscard]] bool isLoading() const { return m_asking; }
    // All but its order, which sort() sets.
    void setFilter(FactFilter filter);
    void reload();
    // While a cell is being edited, the rows stay where they are.
    void setFrozen(bool frozen);

signals:
    void loaded();
    void edited(qint64 factId, int column, const QString &text);
    void failed(const QString &message);

private:
    struct Row
    {
        Fact fact;
        quint64 generation = 0;
    };
    struct Answer;

    void show(const Answer &answer);
    void readWanted();
    void keep(const std::vector<Fact> &facts, quint64 generation);

    Backend &m_backend;
    FactFilter m_filter;
    std::vector<qint64> m_ids;
    QHash<qint64, Row> m_rows;
    quint64 m_generation = 1; // older rows are shown until they have been read again
    mutable QSet<qint64> m_wanted;
    mutable Throttle m_readSoon{0, [this] { readWanted(); }};
    bool m_reading = false;
    bool m_asking = false;
    bool m_outOfDate = false;
    bool m_frozen = false;
};

QString describeCategory(const QString &category);
QString describeSpeaker(const Fact &fact);

} // namespace mos

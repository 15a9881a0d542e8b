#include "models/fact_table_model.h"

#include "layers/facts/fact_browser.h"

#include <QLocale>

namespace mos {
namespace {

constexpr int rowsAround = 60; // of one that is asked for, so that scrolling finds them ready
constexpr qsizetype maxRowsKept = 4000;
constexpr qsizetype maxCellLength = 300;

QString textOf(const Fact &fact, int column)
{
    switch (column) {
    case FactTableModel::Content:
        return fact.content.left(maxCellLength).simplified();
    case FactTableModel::Category:
        return describeCategory(fact.category);
    case FactTableModel::Tags:
        return fact.tags;
    case FactTableModel::Trust:
        return QLocale().toString(fact.trust, 'f', 2);
    case FactTableModel::Uses:
        return QLocale().toString(fact.retrievals);
    case FactTableModel::Speaker:
        return describeSpeaker(fact);
    default:
        return localTime(fact.time).date().toString(Qt::ISODate);
    }
}

} // namespace

struct FactTableModel::Answer
{
    Result<std::vector<qint64>> ids;
    std::vector<Fact> first{};
};

QString describeCategory(const QString &category)
{
    const QStringList names = {FactTableModel::tr("Preference"), FactTableModel::tr("Project"),
                               FactTableModel::tr("Tool"), FactTableModel::tr("General")};
    return names.value(category::all.indexOf(category), category);
}

QString describeSpeaker(const Fact &fact)
{
    const Names<SaidBy> names = {FactTableModel::tr("Unknown"), FactTableModel::tr("User"),
                                 FactTableModel::tr("Agent")};
    return fact.saidBy == SaidBy::User && !fact.author.isEmpty() ? fact.author : names[fact.saidBy];
}

FactTableModel::FactTableModel(Backend &backend, QObject *parent) : QAbstractTableModel(parent), m_backend(backend)
{
    connect(backend.events(), &CoreEvents::forgotten, this, [this] {
        m_rows.clear();
        ++m_generation;
    });
}

QString Fact::*FactTableModel::fieldOf(int column)
{
    const std::array fields = {&Fact::content, &Fact::category, &Fact::tags};
    return column < std::ssize(fields) ? fields[static_cast<size_t>(column)] : nullptr;
}

int FactTableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_ids.size());
}

int FactTableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

const Fact *FactTableModel::factAt(int row) const
{
    const qint64 id = m_ids[static_cast<size_t>(row)];
    const auto isFresh = [this](qint64 each) {
        const auto found = m_rows.constFind(each);
        return found != m_rows.constEnd() && found->generation == m_generation;
    };
    if (!isFresh(id) && !m_wanted.contains(id)) {
        if (m_wanted.size() > maxRowsKept / 8)
            m_wanted.clear(); // the view has long scrolled past them
        for (int near = std::max(row - rowsAround, 0); near < std::min(row + rowsAround, rowCount()); ++near) {
            if (const qint64 other = m_ids[static_cast<size_t>(near)]; !isFresh(other))
                m_wanted.insert(other);
        }
        m_readSoon.request();
    }
    const auto found = m_rows.constFind(id);
    return found == m_rows.constEnd() ? nullptr : &found->fact;
}

QVariant FactTableModel::data(const QModelIndex &index, int role) const
{
    const bool isText = role == Qt::DisplayRole || role == Qt::EditRole || role == Qt::ToolTipRole;
    const Fact *fact = index.isValid() && isText ? factAt(index.row()) : nullptr;
    if (!fact)
        return {};
    if (role == Qt::ToolTipRole)
        return index.column() == Content ? QVariant("<p>" + fact->content.left(maxCellLength * 3).toHtmlEscaped())
                                         : QVariant();
    return role == Qt::EditRole && fieldOf(index.column()) ? fact->*fieldOf(index.column())
                                                           : textOf(*fact, index.column());
}

QVariant FactTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Fact"), tr("Category"), tr("Tags"), tr("Trust"), tr("Uses"), tr("Said by"), tr("Date")}
        .value(section);
}

Qt::ItemFlags FactTableModel::flags(const QModelIndex &index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.isValid() && fieldOf(index.column()));
}

bool FactTableModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    const auto row = index.isValid() ? m_rows.find(m_ids[static_cast<size_t>(index.row())]) : m_rows.end();
    const auto field = row != m_rows.end() && role == Qt::EditRole ? fieldOf(index.column()) : nullptr;
    const QString text = value.toString().trimmed();
    if (!field || row->fact.*field == text)
        return false;
    row->fact.*field = text;
    const qint64 id = row->fact.id;
    emit dataChanged(index, index);
    emit edited(id, index.column(), text);
    return true;
}

void FactTableModel::sort(int column, Qt::SortOrder order)
{
    using Order = FactFilter::Order;
    const std::array orders = {Order::Content,    Order::Category, Order::Tags,  Order::Trust,
                               Order::Retrievals, Order::SaidBy,   Order::Newest};
    m_filter.order = column >= 0 && column < ColumnCount ? orders[static_cast<size_t>(column)] : Order::Newest;
    m_filter.descending = order == Qt::DescendingOrder;
    reload();
}

void FactTableModel::setFilter(FactFilter filter)
{
    filter.order = m_filter.order;
    filter.descending = m_filter.descending;
    if (std::exchange(m_filter, filter) != filter)
        reload();
}

void FactTableModel::setFrozen(bool frozen)
{
    m_frozen = frozen;
    if (m_outOfDate)
        reload();
}

// One question at a time, however fast the user types.
void FactTableModel::reload()
{
    m_outOfDate = m_asking || m_frozen;
    if (m_outOfDate)
        return;
    m_asking = true;
    m_backend.run(
        this,
        [filter = m_filter](Services &services) {
            Answer answer{services.factBrowser().ids(filter)};
            if (const auto &ids = answer.ids)
                answer.first =
                    services.factBrowser()
                        .facts({ids->begin(), ids->begin() + std::min<qsizetype>(std::ssize(*ids), rowsAround)})
                        .valueOr({});
            return answer;
        },
        [this](const Answer &answer) {
            m_asking = false;
            m_outOfDate = m_outOfDate || m_frozen;
            if (!m_frozen)
                show(answer);
            if (m_outOfDate)
                reload();
            emit loaded();
        });
}

void FactTableModel::show(const Answer &answer)
{
    if (!answer.ids)
        return emit failed(answer.ids.error().message);
    ++m_generation;
    if (*answer.ids == m_ids)
        return keep(answer.first, m_generation);
    beginResetModel();
    m_ids.clear();
    keep(answer.first, m_generation);
    m_ids = *answer.ids;
    endResetModel();
}

void FactTableModel::keep(const std::vector<Fact> &facts, quint64 generation)
{
    if (m_rows.size() > maxRowsKept)
        m_rows.clear();
    for (const Fact &fact : facts)
        m_rows.insert(fact.id, {fact, generation});
    if (!m_ids.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1), {Qt::DisplayRole});
}

void FactTableModel::readWanted()
{
    if (m_wanted.isEmpty() || std::exchange(m_reading, true))
        return;
    const std::vector<qint64> ids(m_wanted.begin(), m_wanted.end());
    m_backend.run(
        this, [ids](Services &services) { return services.factBrowser().facts(ids).valueOr({}); },
        [this, ids, generation = m_generation](const std::vector<Fact> &facts) {
            m_reading = false;
            for (const qint64 id : ids)
                m_wanted.remove(id);
            if (!facts.empty())
                keep(generation == m_generation ? facts : std::vector<Fact>(), generation);
            readWanted();
        });
}

} // namespace mos

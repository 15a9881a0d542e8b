#include "models/candidate_model.h"

namespace mos {
namespace {

QString similarityOf(const Candidate &candidate)
{
    if (!candidate.embedding)
        return {};
    return ' ' + CandidateModel::tr("Closeness in meaning: %1, where 0 is unrelated and 1 a typical match.")
                     .arg(*candidate.embedding, 0, 'f', 2);
}

} // namespace

void CandidateModel::setCandidates(std::vector<Candidate> candidates)
{
    beginResetModel();
    m_rows = std::move(candidates);
    std::ranges::stable_sort(m_rows, std::greater(),
                             [](const Candidate &row) { return std::pair(row.injected(), row.score); });
    endResetModel();
}

int CandidateModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant CandidateModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Candidate &candidate = at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return candidate.text.simplified();
    case Qt::AccessibleTextRole:
        return QString(candidate.reason() + ' ' + candidate.text);
    case Qt::ToolTipRole:
        return QString("<p>%1</p><p><b>%2</b></p><p>%3</p>")
            .arg(candidate.text.toHtmlEscaped(), candidate.reason().toHtmlEscaped(),
                 tr("Its own keywords score %1, and %2 with its meaning, neighbours, speaker and date. With no rival, "
                    "its "
                    "chance of being needed would be %3.")
                         .arg(candidate.keyword, 0, 'f', 1)
                         .arg(candidate.context, 0, 'f', 1)
                         .arg(candidate.evidence, 0, 'f', 2) +
                     similarityOf(candidate));
    default:
        return {};
    }
}

} // namespace mos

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

void CandidateModel::setCandidates(const std::vector<Candidate> &candidates, const std::map<size_t, Lesson> &lessons)
{
    beginResetModel();
    m_rows.clear();
    for (size_t place = 0; place < candidates.size(); ++place)
        m_rows.emplace_back(candidates[place],
                            lessons.contains(place) ? std::optional(lessons.at(place)) : std::nullopt);
    std::ranges::stable_sort(m_rows, std::greater(), [](const auto &row) {
        return std::tuple(row.first.injected(), row.second.has_value(), row.first.score);
    });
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
        return QString(
            (lessonAt(index.row()) ? describe(lessonAt(index.row()).value_or(Lesson()).kind) + ". " : QString()) +
            candidate.reason() + ' ' + candidate.text);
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

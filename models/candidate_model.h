#pragma once

#include "recall/lesson.h"

#include <QAbstractListModel>

namespace mos {

// One trace's candidates: those that went in, then the others, each by score.
class CandidateModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    // `lessons` are by the candidates' places.
    void setCandidates(const std::vector<Candidate> &candidates, const std::map<size_t, Lesson> &lessons);
    [[nodiscard]] const std::optional<Lesson> &lessonAt(int row) const
    {
        return m_rows[static_cast<size_t>(row)].second;
    }
    [[nodiscard]] const Candidate &at(int row) const { return m_rows[static_cast<size_t>(row)].first; }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

private:
    std::vector<std::pair<Candidate, std::optional<Lesson>>> m_rows;
};

} // namespace mos

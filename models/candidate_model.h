#pragma once

#include "memory/trace.h"

#include <QAbstractListModel>

namespace mos {

// One trace's candidates: those that went in, then the others, each by score.
class CandidateModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void setCandidates(std::vector<Candidate> candidates);
    [[nodiscard]] const Candidate &at(int row) const { return m_rows[static_cast<size_t>(row)]; }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

private:
    std::vector<Candidate> m_rows;
};

} // namespace mos

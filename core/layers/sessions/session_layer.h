#pragma once

#include "memory/layer_registry.h"

namespace mos {

// What was said, turn by turn.
class SessionLayer : public MemoryLayer
{
public:
    using FolderFor = std::function<QString(const Scope &)>;

    // `folderFor` gives the one that the notes on an imported session will be in.
    explicit SessionLayer(FolderFor folderFor);

    void meet(ValidityJudge &judge, const Passage &passage) const override;
    QString projectOf(Database &db, const Projects &projects, const Passage &passage) const override;
    std::vector<qint64> conversationsOf(Database &db, const ProjectQuery &query) const override;
    void exportTo(Exporter &exporter) const override;
    std::vector<RecordReader> readers(Importer &importer) override;
    void aim(ForgetRequest &request, Params &params) const override;

private:
    FolderFor m_folderFor;
};

} // namespace mos

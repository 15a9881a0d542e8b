#pragma once

#include "memory/layer_registry.h"

namespace mos {

// The files of the system prompt. They are always in view, so they have no passages.
class WorkspaceLayer : public MemoryLayer
{
public:
    explicit WorkspaceLayer(const Workspace &workspace) : MemoryLayer(noSource), m_workspace(workspace) {}

    void exportTo(Exporter &exporter) const override;
    std::vector<RecordReader> readers(Importer &importer) override;

private:
    const Workspace &m_workspace;
};

} // namespace mos

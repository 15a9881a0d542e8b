#pragma once

#include "layers/workspace/records/workspace.h"
#include "store/store.h"

#include <mutex>

namespace mos {

// Keeps each profile's CREATIVE.md in line with the notes from the owner's live sessions. Thread-safe.
class CreativeKeeper
{
public:
    CreativeKeeper(Store &store, const Workspace &workspace) : m_store(store), m_workspace(workspace) {}

    // Adds what is new, and takes out what has since been corrected, distrusted, deleted or undone.
    Result<> catchUp();
    // For forgetting: no bullet is written while this is held.
    [[nodiscard]] std::unique_lock<std::mutex> pause() { return std::unique_lock(m_mutex); }
    Result<> remove(const QStringList &profiles, const std::function<bool(const QString &bullet)> &matches) const;

private:
    Store &m_store;
    const Workspace &m_workspace;
    std::mutex m_mutex;
};

} // namespace mos

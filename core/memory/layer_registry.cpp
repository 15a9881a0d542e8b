#include "memory/layer_registry.h"

namespace mos {

std::vector<LayerType> &registeredLayers()
{
    static std::vector<LayerType> types;
    return types;
}

const MemoryLayer &LayerRegistry::of(Source source) const
{
    static const MemoryLayer none(noSource);
    const auto found = std::ranges::find(m_layers, source, &MemoryLayer::source);
    return found == m_layers.end() ? none : **found;
}

} // namespace mos

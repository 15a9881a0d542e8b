#pragma once

#include "memory/memory_layer.h"

namespace mos {

// What a registered layer is made with.
struct LayerContext
{
    Store &store;
    PassageIndex &index;
    const Settings &settings;
    const Clock &clock;
};

struct LayerType
{
    std::unique_ptr<MemoryLayer> (*make)(const LayerContext &);
    std::vector<Tool> (*tools)();
};

std::vector<LayerType> &registeredLayers();

// Gives every memory that this program opens one more layer. Call it at the start of main().
template <typename Layer>
void registerLayer()
{
    registeredLayers().push_back(
        {[](const LayerContext &context) -> std::unique_ptr<MemoryLayer> { return std::make_unique<Layer>(context); },
         &Layer::tools});
}

// The layers of one open memory, in the order of an export. It does not change once the memory is open.
class LayerRegistry
{
public:
    void add(std::unique_ptr<MemoryLayer> layer) { m_layers.push_back(std::move(layer)); }

    [[nodiscard]] const std::vector<std::unique_ptr<MemoryLayer>> &all() const { return m_layers; }
    // One that does nothing, if there is none of that source.
    [[nodiscard]] const MemoryLayer &of(Source source) const;

    // For a layer's own tools.
    template <typename Layer>
    Layer &get() const
    {
        const auto isIt = [](const auto &layer) { return dynamic_cast<Layer *>(layer.get()) != nullptr; };
        return static_cast<Layer &>(**std::ranges::find_if(m_layers, isIt));
    }

private:
    std::vector<std::unique_ptr<MemoryLayer>> m_layers;
};

} // namespace mos

#pragma once

#include "base/settings.h"
#include "providers/embedder.h"
#include "providers/model_catalog.h"

#include <memory>

namespace mos {

// What the settings ask for.
struct EmbedderChoice
{
    QString provider;
    QString url;
    QString model;
    QString key;

    static EmbedderChoice from(const Settings &settings);

    [[nodiscard]] bool isNone() const { return provider == u"none"; }

    // The model that has to be downloaded before open(), if any.
    [[nodiscard]] const CatalogModel *missingModel() const;

    [[nodiscard]] Result<std::unique_ptr<Embedder>> open() const;

    bool operator==(const EmbedderChoice &) const = default;
};

} // namespace mos

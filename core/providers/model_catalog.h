#pragma once

#include "base/result.h"

#include <vector>

namespace mos {

// A model that can be downloaded, pinned to the bytes that were tested.
struct CatalogModel
{
    struct File
    {
        QString path;
        qint64 size;
        QByteArray sha256;
    };

    QString alias;
    QString repository;
    QString revision;
    std::vector<File> files;

    [[nodiscard]] QString name() const { return repository.section('/', 1); }
    [[nodiscard]] qint64 size() const;

    // In the user's cache, which all homes share.
    [[nodiscard]] QString folder() const;
};

// The default comes first.
const std::vector<CatalogModel> &modelCatalog();

// By alias, name or repository. No name means the default.
Result<const CatalogModel *> findCatalogModel(const QString &name);

} // namespace mos

#include "providers/model_catalog.h"

#include <QStandardPaths>
#include <QStringList>

namespace mos {

qint64 CatalogModel::size() const
{
    qint64 sum = 0;
    for (const File &file : files)
        sum += file.size;
    return sum;
}

QString CatalogModel::folder() const
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/memory-os/models/" + name();
}

const std::vector<CatalogModel> &modelCatalog()
{
    static const std::vector<CatalogModel> models = {
        {"english",
         "Xenova/all-MiniLM-L6-v2",
         "751bff37182d3f1213fa05d7196b954e230abad9",
         {{"tokenizer.json", 711'661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"},
          {"onnx/model_quantized.onnx", 22'972'370,
           "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"}}},
        {"multilingual",
         "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
         "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
         {{"config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
          {"sentence_bert_config.json", 53, "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"},
          {"sentencepiece.bpe.model", 5'069'051, "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"},
          {"model.safetensors", 470'641'600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"}}},
    };
    return models;
}

Result<const CatalogModel *> findCatalogModel(const QString &name)
{
    QStringList aliases;
    for (const CatalogModel &model : modelCatalog()) {
        const QStringList names = {QString(), model.alias, model.name(), model.repository};
        if (names.contains(name, Qt::CaseInsensitive))
            return &model;
        aliases << model.alias;
    }
    return notFound(
        QObject::tr(
            "There is no built-in model \"%1\". Set embedding.model to %2, or the full path of a model's folder.")
            .arg(name, aliases.join(", ")));
}

} // namespace mos

#pragma once

#include "providers/embedder.h"

#include <QFile>
#include <QJsonObject>

#include <memory>

namespace mos {

// A file of named tensors. Values are read when they are asked for, so a large table costs no memory. Thread-safe.
class Safetensors
{
public:
    struct Tensor
    {
        std::vector<qint64> shape;
        qint64 offset = 0;
        bool halfPrecision = false;
    };

    static Result<std::unique_ptr<Safetensors>> open(const QString &path);

    [[nodiscard]] QString path() const { return m_file.fileName(); }
    [[nodiscard]] Result<Tensor> find(const QString &name) const;

    // Fills `values` from the tensor, starting at its value number `first`.
    Result<> read(const Tensor &tensor, qint64 first, std::span<float> values) const;

private:
    explicit Safetensors(const QString &path) : m_file(path) {}

    QFile m_file;
    QJsonObject m_header;
    qint64 m_dataStart = 0;
};

} // namespace mos

#include "providers/safetensors.h"

#include "platform/file_system.h"

#include <QFloat16>
#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

namespace mos {

Result<std::unique_ptr<Safetensors>> Safetensors::open(const QString &path)
{
    constexpr qint64 maxHeaderLength = 16 << 20;
    std::unique_ptr<Safetensors> tensors(new Safetensors(path));
    QFile &file = tensors->m_file;
    if (!file.open(QIODevice::ReadOnly))
        return Error{ErrorCode::Storage, QObject::tr("Cannot read %1: %2.").arg(path, file.errorString())};
    const auto length = qFromLittleEndian<qint64>(file.read(8).leftJustified(8, '\0').constData());
    if (length > 0 && length <= maxHeaderLength)
        tensors->m_header = QJsonDocument::fromJson(file.read(length)).object();
    if (tensors->m_header.isEmpty())
        return invalidInput(QObject::tr("%1 is not a safetensors file.").arg(path));
    tensors->m_dataStart = 8 + length;
    return tensors;
}

Result<Safetensors::Tensor> Safetensors::find(const QString &name) const
{
    const QJsonValue entry = m_header[m_header.contains(name) ? name : "bert." + name];
    Tensor tensor{{}, m_dataStart + entry["data_offsets"][0].toInt(), entry["dtype"] == "F16"};
    double bytes = tensor.halfPrecision ? 2 : 4;
    for (const auto &size : entry["shape"].toArray())
        bytes *= static_cast<double>(tensor.shape.emplace_back(std::max(size.toInt(), 0)));
    const qint64 end = m_dataStart + entry["data_offsets"][1].toInt();
    if ((!tensor.halfPrecision && entry["dtype"] != "F32") || tensor.shape.empty() || bytes == 0 ||
        bytes != static_cast<double>(end - tensor.offset) || end > m_file.size()) {
        return invalidInput(
            QObject::tr("%1 has no whole tensor %2 of 16 or 32 bit floats.").arg(m_file.fileName(), name));
    }
    return tensor;
}

Result<> Safetensors::read(const Tensor &tensor, qint64 first, std::span<float> values) const
{
    std::vector<qfloat16> halves(tensor.halfPrecision ? values.size() : 0);
    const auto bytes =
        tensor.halfPrecision ? std::as_writable_bytes(std::span(halves)) : std::as_writable_bytes(values);
    const qint64 offset = tensor.offset + (first * (tensor.halfPrecision ? 2 : 4));
    if (!platform::readAt(m_file.handle(), bytes, offset))
        return Error{ErrorCode::Storage, QObject::tr("Cannot read %1.").arg(m_file.fileName())};
    qFloatFromFloat16(values.data(), halves.data(), std::ssize(halves));
    return {};
}

} // namespace mos

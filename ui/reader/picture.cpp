#include "ui/reader/picture.h"

#include "layers/wiki/records/attachments.h"

#include <QDateTime>
#include <QFileInfo>
#include <QImageReader>
#include <QXmlStreamReader>

namespace mos {
namespace {

// Qt would open the files that a drawing names.
bool isSelfContained(const QString &svg)
{
    static const QRegularExpression within(R"(\A(?:#|data:image/(?:png|jpe?g|gif);base64,(?:iVBOR|/9j/|R0lG)))");
    QFile file(svg);
    QXmlStreamReader xml(file.open(QIODevice::ReadOnly) ? &file : nullptr);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::ProcessingInstruction)
            return false;
        for (const QXmlStreamAttribute &attribute : xml.name() == u"a" ? QXmlStreamAttributes() : xml.attributes()) {
            if (attribute.name() == u"href" && !attribute.value().left(100).toString().contains(within))
                return false;
        }
    }
    return !xml.hasError();
}

} // namespace

std::optional<Picture> Picture::at(const QString &path)
{
    const QFileInfo file(path);
    if (!file.isFile() || file.size() > Attachments::maxSize)
        return std::nullopt;
    // By its content and not its name, so that no drawing gets past its check.
    QImageReader reader;
    reader.setAutoDetectImageFormat(false);
    reader.setAutoTransform(true);
    for (const char *format : {"png", "jpeg", "gif", "bmp", "webp", "svg"}) {
        if (format == QByteArray("svg") && !isSelfContained(path))
            break;
        reader.setFileName(path);
        reader.setFormat(format);
        if (!reader.canRead() || reader.size().isEmpty())
            continue;
        const bool isTurned = reader.transformation().testFlag(QImageIOHandler::TransformationRotate90);
        return Picture{path, format, file.lastModified().toMSecsSinceEpoch() + file.size(),
                       isTurned ? reader.size().transposed() : reader.size()};
    }
    return std::nullopt;
}

QImage Picture::load(QSize pixels) const
{
    if (format == "svg" && !isSelfContained(path))
        return {};
    QImageReader reader(path, format);
    reader.setAutoDetectImageFormat(false);
    reader.setAutoTransform(true);
    const bool isTurned = reader.transformation().testFlag(QImageIOHandler::TransformationRotate90);
    reader.setScaledSize(isTurned ? pixels.transposed() : pixels);
    return reader.read();
}

} // namespace mos

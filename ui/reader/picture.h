#pragma once

#include <QImage>

namespace mos {

// An image file that a page shows.
struct Picture
{
    // None if it is no image that can be read without reading anything else.
    static std::optional<Picture> at(const QString &path);

    [[nodiscard]] QImage load(QSize pixels) const;
    bool operator==(const Picture &) const = default;

    QString path;
    QByteArray format;
    qint64 stamp = 0;
    QSize size; // as the page asks for it
};

} // namespace mos

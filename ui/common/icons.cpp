#include "ui/common/icons.h"

#include "base/files.h"
#include "base/names.h"
#include "ui/common/theme.h"

#include <QApplication>
#include <QBuffer>
#include <QIconEngine>
#include <QImageReader>
#include <QPainter>
#include <QPixmapCache>

namespace mos {
namespace {

const Names<Glyph> glyphNames = {"overview", "sessions", "facts",    "fabric",  "wiki", "review", "workspace",
                                 "traces",   "activity", "settings", "search",  "plug", "import", "export",
                                 "forget",   "close",    "back",     "forward", "up",   "down",   "more",
                                 "add",      "edit",     "delete",   "restore", "pin",  "pause",  "helpful",
                                 "wrong",    "archive",  "person",   "hide"};

// Qt's own engine for SVG files knows no `currentColor`.
class TintedIcon : public QIconEngine
{
public:
    explicit TintedIcon(QString name) : m_name(std::move(name)) {}

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QPalette palette = QApplication::palette();
        const QColor ink = m_name == glyphNames[Glyph::Forget] ? theme::ink(palette, theme::Tone::Bad) // it destroys
                                                               : palette.windowText().color();
        const QColor normal = theme::mix(ink, palette.window().color(), mode == QIcon::Disabled ? 0.7F : 0.25F);
        const QString colour = (mode == QIcon::Selected ? theme::ink(palette, theme::Tone::Accent) : normal).name();
        const int side = std::min(size.width(), size.height());
        const QString key = m_name + colour + ' ' + QString::number(side);
        QPixmap pixmap;
        if (!QPixmapCache::find(key, &pixmap)) {
            QByteArray svg = readResource("icons/" + m_name + ".svg").replace("currentColor", colour.toLatin1());
            QBuffer buffer(&svg);
            QImageReader reader(&buffer, "svg");
            reader.setScaledSize({side, side});
            pixmap = QPixmap::fromImageReader(&reader);
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

    // Window managers and trays ask which sizes there are.
    QList<QSize> availableSizes(QIcon::Mode /*mode*/, QIcon::State /*state*/) override
    {
        return {{16, 16}, {24, 24}, {32, 32}, {48, 48}, {64, 64}, {128, 128}};
    }

    [[nodiscard]] QIconEngine *clone() const override { return new TintedIcon(m_name); }

private:
    QString m_name;
};

} // namespace

QIcon iconFor(Glyph glyph)
{
    return QIcon(new TintedIcon(glyphNames[glyph]));
}

QIcon applicationIcon(bool paused)
{
    return QIcon(new TintedIcon(paused ? "memory-os-paused" : "memory-os"));
}

} // namespace mos

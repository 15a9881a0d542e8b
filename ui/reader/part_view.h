#pragma once

#include "models/backend.h"
#include "ui/reader/rendered_page.h"

#include <QTextBrowser>
#include <QWheelEvent>

namespace mos {

// One part of a page, as tall as it needs to be. It loads nothing but the part's own pictures.
class PartView : public QTextBrowser
{
    Q_OBJECT

public:
    PartView(Backend &backend, RenderedPage::Part part, QWidget *parent);

    [[nodiscard]] bool shows(const RenderedPage::Part &part) const
    {
        return part.html == m_part.html && part.pictures == m_part.pictures;
    }
    // Returns its height at this width.
    int fit(int width);
    [[nodiscard]] int topOf(const QString &anchor) const;

    QVariant loadResource(int type, const QUrl &name) override;

protected:
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
    void keyPressEvent(QKeyEvent *event) override;

private:
    void sizePictures(int width);
    void showPicture(const QUrl &name, const Picture &picture, QSize size);
    void applyCodeColours(const CodeColours &colours);

    Backend &m_backend;
    RenderedPage::Part m_part;
    int m_width = 0;
};

} // namespace mos

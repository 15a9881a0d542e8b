#pragma once

#include "models/backend.h"
#include "ui/reader/rendered_page.h"

#include <QAbstractScrollArea>

namespace mos {

class PartView;

// A page of any length. Only its parts that are in sight are laid out, one at a time.
class PageReader : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit PageReader(Backend &backend);

    // Parts that read the same stay as they are, and so does the place.
    void setParts(std::vector<RenderedPage::Part> parts);
    void goTo(const QString &anchor);

signals:
    void linkChosen(const QString &target, const QString &heading);
    void taskChosen(qsizetype place);
    void messageChosen(const QString &session, double time);

protected:
    void resizeEvent(QResizeEvent * /*event*/) override { arrange(); }
    void showEvent(QShowEvent * /*event*/) override { arrange(); }
    void scrollContentsBy(int /*dx*/, int /*dy*/) override { arrange(); }
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Slot
    {
        RenderedPage::Part part;
        int height = 0; // a guess until it has been laid out
        int width = 0;  // that it was laid out for
        PartView *view = nullptr;
    };

    [[nodiscard]] int columnWidth() const;
    void layOut(Slot &slot);
    void arrange();
    void drop(Slot &slot);
    void follow(const QUrl &url);

    Backend &m_backend;
    std::vector<Slot> m_slots;
    QString m_wantedAnchor;
    bool m_isArranging = false;
    QTimer m_goOn;
};

} // namespace mos

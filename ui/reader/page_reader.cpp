#include "ui/reader/page_reader.h"

#include "ui/common/theme.h"
#include "ui/reader/part_view.h"

#include <QApplication>
#include <QDesktopServices>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>
#include <QUrlQuery>

#include <numeric>

namespace mos {
namespace {

constexpr int widestLineInCharacters = 125;
constexpr int screensKept = 3; // on each side, with whatever is selected in them

} // namespace

PageReader::PageReader(Backend &backend) : m_backend(backend)
{
    setAccessibleName(tr("The page"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // one that came and went would change the width
    m_goOn.setSingleShot(true);
    m_goOn.setInterval(1);
    connect(&m_goOn, &QTimer::timeout, this, &PageReader::arrange);
}

void PageReader::setParts(std::vector<RenderedPage::Part> parts)
{
    std::vector<Slot> old = std::exchange(m_slots, {});
    for (RenderedPage::Part &part : parts) {
        const size_t place = m_slots.size();
        const auto same =
            std::ranges::find_if(old, [&](const Slot &slot) { return slot.view && slot.view->shows(part); });
        const int guess = old.size() == parts.size() ? old[place].height : static_cast<int>(part.html.size() / 5) + 1;
        m_slots.push_back(same == old.end()
                              ? Slot{std::move(part), guess}
                              : Slot{std::move(part), same->height, same->width, std::exchange(same->view, nullptr)});
    }
    for (Slot &slot : old)
        drop(slot);
    arrange();
}

void PageReader::goTo(const QString &anchor)
{
    m_wantedAnchor = anchor;
    arrange();
}

int PageReader::columnWidth() const
{
    return std::clamp(viewport()->width() - (2 * theme::pageMargin), 1,
                      fontMetrics().averageCharWidth() * widestLineInCharacters);
}

void PageReader::layOut(Slot &slot)
{
    if (!slot.view) {
        slot.view = new PartView(m_backend, slot.part, viewport());
        connect(slot.view, &QTextBrowser::anchorClicked, this, &PageReader::follow, Qt::QueuedConnection);
        connect(slot.view, &QTextBrowser::highlighted, this,
                [this](const QUrl &url) { // its text need not say where it goes
                    const bool isWeb = url.scheme().startsWith(u"http");
                    QToolTip::showText(QCursor::pos(),
                                       isWeb ? "<qt>" + url.toDisplayString().toHtmlEscaped() : QString(), this);
                });
    }
    slot.width = columnWidth();
    slot.height = slot.view->fit(slot.width);
}

void PageReader::drop(Slot &slot)
{
    if (PartView *view = std::exchange(slot.view, nullptr)) {
        if (view->hasFocus())
            setFocus();
        view->hide();
        view->deleteLater();
    }
}

void PageReader::arrange()
{
    if (m_isArranging || !isVisible())
        return;
    const QScopedValueRollback arranging(m_isArranging, true);
    QScrollBar *bar = verticalScrollBar();
    const int screen = viewport()->height();
    const auto isReady = [this](const Slot &slot) { return slot.view && slot.width == columnWidth(); };
    const auto heightBefore = [this](auto end) {
        return std::accumulate(m_slots.begin(), end, theme::gap,
                               [](int sum, const Slot &slot) { return sum + slot.height; });
    };
    const bool isAtEnd = bar->value() > 0 && bar->value() == bar->maximum();
    int scrolled = bar->value();
    bool hasWorked = false;
    const QString anchor = std::exchange(m_wantedAnchor, {});
    const auto wanted =
        std::ranges::find_if(m_slots, [&](const Slot &slot) { return slot.part.anchors.contains(anchor); });
    if (wanted != m_slots.end()) {
        hasWorked = !isReady(*wanted);
        layOut(*wanted);
        scrolled = heightBefore(wanted) + wanted->view->topOf(anchor) - theme::gap;
    }
    int top = theme::gap;
    for (Slot &slot : m_slots) {
        if (!isReady(slot) && top < scrolled + screen && top + slot.height > scrolled) {
            const int guess = slot.height;
            if (std::exchange(hasWorked, true))
                m_goOn.start();
            else
                layOut(slot);
            if (top < scrolled) // what is being read stays where it is
                scrolled = std::max(scrolled + slot.height - guess, top);
        }
        top += slot.height;
    }
    bar->setSingleStep(fontMetrics().height() * 3 / 2);
    bar->setPageStep(screen);
    bar->setRange(0, std::max(top + theme::pageMargin - screen, 0));
    bar->setValue(isAtEnd && wanted == m_slots.end() ? bar->maximum() : scrolled);

    int y = theme::gap - bar->value();
    for (Slot &slot : m_slots) {
        const bool isInSight = y < screen && y + slot.height > 0;
        if (y > screensKept * screen || y + slot.height < -screensKept * screen)
            drop(slot);
        if (isInSight && !isReady(slot))
            m_goOn.start();
        if (slot.view) {
            slot.view->setGeometry((viewport()->width() - columnWidth()) / 2, y, slot.width, slot.height);
            slot.view->show();
        }
        y += slot.height;
    }
}

void PageReader::follow(const QUrl &url)
{
    const QString path = url.path(QUrl::FullyDecoded);
    if (url.scheme() == u"wiki")
        emit linkChosen(path, url.fragment(QUrl::FullyDecoded));
    else if (url.scheme() == u"anchor")
        goTo(path);
    else if (url.scheme() == u"task")
        emit taskChosen(path.toLongLong());
    else if (url.scheme() == u"memory-os")
        emit messageChosen(path.mid(1), QUrlQuery(url).queryItemValue("at").toDouble());
    else if (url.scheme() == u"https" || url.scheme() == u"http")
        QDesktopServices::openUrl(url);
}

void PageReader::changeEvent(QEvent *event)
{
    QAbstractScrollArea::changeEvent(event);
    if (event->type() != QEvent::PaletteChange)
        return;
    for (Slot &slot : m_slots)
        drop(slot);
    m_goOn.start();
}

void PageReader::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        verticalScrollBar()->triggerAction(event->key() == Qt::Key_Home ? QScrollBar::SliderToMinimum
                                                                        : QScrollBar::SliderToMaximum);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

} // namespace mos

#include "support/test_window.h"

#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>

namespace mos::test {

TestWindow::TestWindow(TestCore &core, const QString &firstKeys) : m_backend(*core), m_window(m_backend)
{
    m_window.show();
    if (!QTest::qWaitForWindowActive(&m_window))
        qFatal("The window did not open");
    if (!firstKeys.isEmpty())
        press(firstKeys);
}

QString TestWindow::nameOf(const QWidget *widget)
{
    const auto *button = qobject_cast<const QAbstractButton *>(widget);
    return button && widget->accessibleName().isEmpty() ? button->text().remove('&') : widget->accessibleName();
}

void TestWindow::click(const QString &button)
{
    auto *found = named<QAbstractButton>(button);
    QCoreApplication::processEvents(); // one that has just appeared may not be in its place yet
    QTest::mouseClick(found, Qt::LeftButton, {}, QPoint(8, found->height() / 2));
}

void TestWindow::choose(const QString &box, const QString &entry)
{
    auto *choices = named<QComboBox>(box);
    if (!QTest::qWaitFor([&] { return choices->findText(entry) >= 0; }))
        qFatal("\"%s\" is not on offer", qPrintable(entry));
    choices->showPopup();
    QAbstractItemView *list = choices->view();
    list->setCurrentIndex(list->model()->index(choices->findText(entry), 0));
    QTest::keyClick(list, Qt::Key_Return);
    // With no window manager, nothing gives the focus back.
    choices->activateWindow();
    if (!QTest::qWaitForWindowActive(choices->window()) || choices->currentText() != entry)
        qFatal("\"%s\" could not be chosen", qPrintable(entry));
}

void TestWindow::chooseFromMenu(const QString &entry)
{
    auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    for (QAction *action : menu ? menu->actions() : QList<QAction *>()) {
        if (action->text().remove('&') == entry) {
            menu->setActiveAction(action);
            return QTest::keyClick(menu, Qt::Key_Return);
        }
    }
    qFatal("No open menu has \"%s\"", qPrintable(entry));
}

// With no window manager, nobody else moves the focus to a dialog and back.
QWidget *TestWindow::focused()
{
    QWidget *front = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_window;
    front->activateWindow();
    if (!QTest::qWaitForWindowActive(front))
        qFatal("The window did not become active");
    return front->focusWidget() ? front->focusWidget() : front;
}

void TestWindow::press(const QKeySequence &keys)
{
    QTest::keySequence(focused(), keys);
}

void TestWindow::drop(const QString &path, const QWidget *onto)
{
    const QPoint place = onto ? onto->mapTo(&m_window, onto->rect().center()) : QPoint(400, 300);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QDropEvent release(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.windowHandle(), &enter);
    QApplication::sendEvent(m_window.windowHandle(), &release);
}

void TestWindow::type(const QString &text)
{
    QTest::keyClicks(focused(), text);
}

QList<QTextBrowser *> TestWindow::messages()
{
    QList<QTextBrowser *> shown = m_window.findChildren<QTextBrowser *>();
    shown.removeIf([](const QTextBrowser *view) { return view->visibleRegion().isEmpty(); });
    std::ranges::sort(shown, {}, [](const QTextBrowser *view) { return view->mapToGlobal(QPoint()).y(); });
    return shown;
}

QString TestWindow::conversation()
{
    QStringList texts;
    for (const QTextBrowser *view : messages())
        texts << view->toPlainText().trimmed();
    return texts.join('|');
}

QString TestWindow::text()
{
    QStringList texts;
    for (const QLabel *label : m_window.findChildren<QLabel *>()) {
        if (label->isVisible())
            texts << label->text();
    }
    return texts.join('\n');
}

void clickRow(QAbstractItemView *view, int row)
{
    const QModelIndex index = view->model()->index(row, 0);
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
}

QString rowText(const QAbstractItemView *view, int row, Qt::ItemDataRole role)
{
    return view->model()->index(row, 0).data(role).toString();
}

} // namespace mos::test

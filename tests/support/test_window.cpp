#include "support/test_window.h"

#include <QApplication>
#include <QLabel>

namespace mos::test {

TestWindow::TestWindow(TestCore &core) : m_backend(*core), m_window(m_backend)
{
    m_window.show();
    if (!QTest::qWaitForWindowActive(&m_window))
        qFatal("The window did not open");
}

QString TestWindow::nameOf(const QWidget *widget)
{
    const auto *button = qobject_cast<const QAbstractButton *>(widget);
    return button && widget->accessibleName().isEmpty() ? button->text().remove('&') : widget->accessibleName();
}

void TestWindow::click(const QString &button)
{
    auto *found = named<QAbstractButton>(button);
    QTest::mouseClick(found, Qt::LeftButton, {}, QPoint(8, found->height() / 2));
}

void TestWindow::press(const QKeySequence &keys)
{
    QWidget *focused = QApplication::focusWidget();
    QTest::keySequence(focused ? focused : &m_window, keys);
}

void TestWindow::type(const QString &text)
{
    QWidget *focused = QApplication::focusWidget();
    QTest::keyClicks(focused ? focused : &m_window, text);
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

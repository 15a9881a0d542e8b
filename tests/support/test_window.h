#pragma once

#include "support/test_core.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QTextBrowser>

namespace mos::test {

// The real window on a test's core. Widgets are found as a screen reader finds them: by the names that they show.
class TestWindow
{
public:
    explicit TestWindow(TestCore &core, const QString &firstKeys = {});

    MainWindow *operator->() { return &m_window; }
    MainWindow *get() { return &m_window; }

    // Null if none is visible. Dialogs count as part of the window.
    template <typename Widget>
    Widget *find(const QString &name)
    {
        for (Widget *widget : m_window.findChildren<Widget *>()) {
            if (widget->isVisible() && nameOf(widget) == name)
                return widget;
        }
        return nullptr;
    }

    // Waits for it to appear.
    template <typename Widget>
    Widget *named(const QString &name)
    {
        if (!QTest::qWaitFor([&] { return find<Widget>(name) && find<Widget>(name)->isEnabled(); }, 10'000))
            qFatal("The window has no \"%s\". It shows: %s", qPrintable(name), qPrintable(text()));
        return find<Widget>(name);
    }

    void click(const QString &button);
    void choose(const QString &box, const QString &entry);
    static void chooseFromMenu(const QString &entry); // of the menu that is open
    void press(const QKeySequence &keys);
    void type(const QString &text);
    void drop(const QString &path, const QWidget *onto = nullptr);

    // The messages in sight, from the top.
    QList<QTextBrowser *> messages();
    QString conversation();

    // Everything that the visible labels say.
    QString text();

private:
    QWidget *focused();
    static QString nameOf(const QWidget *widget);

    Backend m_backend;
    MainWindow m_window;
};

void clickRow(QAbstractItemView *view, int row);
QString rowText(const QAbstractItemView *view, int row, Qt::ItemDataRole role = Qt::DisplayRole);

} // namespace mos::test

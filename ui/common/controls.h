#pragma once

#include "ui/common/icons.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

// Standard widgets, set up the same way on every page.
namespace mos {

QLineEdit *makeSearchBox(const QString &accessibleName, const QString &placeholder);
QToolButton *makeIconButton(QAction *action);
// With its text, and enabled when it is.
QPushButton *makeActionButton(QAction *action);
// Buttons with their texts. What has no room goes into a menu.
QToolBar *makeToolBar(const QList<QAction *> &actions);
// It works while `owner` or a part of it has the focus, and its tooltip names the key.
QAction *addKeyAction(QWidget *owner, const QString &text, const QKeySequence &key, const std::function<void()> &run);
QTabBar *makeTabs(const QString &accessibleName, const QStringList &titles);
void retitleTab(QTabBar *tabs, int index, const QString &title);
QComboBox *makeFilterBox(const QString &accessibleName);
// After the box's fixed entries, which have no value or an empty one.
void offerChoices(QComboBox *box, QMap<QString, QString> textByValue);
std::optional<QString> choiceIn(const QComboBox *box);
QScrollArea *makeScrollingColumn(QWidget *content);

// Its sizes are remembered under `name`.
QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation, QWidget *first, QWidget *second,
                        int firstPercent);
void resetSplitter(QSplitter *splitter);

// For a control that stores at once: the wheel scrolls the page and changes nothing, and with no typing to take back,
// Undo and Redo are the window's.
void leaveWheelAndUndoToWindow(QWidget *control);

// Lets the arrow and page keys move through a list while typing stays in the box.
void steerListFrom(QLineEdit *box, QAbstractItemView *list);

// Unlike toPlainText(), with no-break spaces as they are.
QString typedText(const QPlainTextEdit &edit);

void deleteWidgetsIn(QLayout *layout);

} // namespace mos

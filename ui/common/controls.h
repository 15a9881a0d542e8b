#pragma once

#include "ui/common/icons.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QSplitter>
#include <QToolButton>

// Standard widgets, set up the same way on every page.
namespace mos {

QLineEdit *makeSearchBox(const QString &accessibleName, const QString &placeholder);
QToolButton *makeIconButton(QAction *action);
QComboBox *makeFilterBox(const QString &accessibleName);
QScrollArea *makeScrollingColumn(QWidget *content);

// Its sizes are remembered under `name`.
QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation, QWidget *first, QWidget *second,
                        int firstPercent);
void resetSplitter(QSplitter *splitter);

// Lets the arrow and page keys move through a list while typing stays in the box.
void steerListFrom(QLineEdit *box, QAbstractItemView *list);

} // namespace mos

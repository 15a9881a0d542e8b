#pragma once

#include "ui/common/page.h"

#include <QDialog>

namespace mos {

// Ctrl+K: one search over everything stored and every command that can be run now.
class SearchDialog : public QDialog
{
    Q_OBJECT

public:
    SearchDialog(Backend &backend, const QList<QAction *> &actions, QWidget *parent);

signals:
    void navigate(const mos::Location &location);
};

} // namespace mos

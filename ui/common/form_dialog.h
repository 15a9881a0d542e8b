#pragma once

#include <QDialog>

#include <vector>

namespace mos {

// A dialog of captioned rows, which is deleted when it closes. Enter accepts it; with no `accept`, it only closes.
QDialog *openForm(QWidget *parent, const QString &title, const std::vector<std::pair<QString, QWidget *>> &rows,
                  const QString &accept);

} // namespace mos

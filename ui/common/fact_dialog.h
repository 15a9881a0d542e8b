#pragma once

#include <QWidget>

#include <functional>

namespace mos {

// Asks for a fact's words. Enter accepts them, and Shift+Enter starts a new line.
void askForFact(QWidget *parent, const QString &title, const QString &text,
                const std::function<void(const QString &)> &accepted);

} // namespace mos

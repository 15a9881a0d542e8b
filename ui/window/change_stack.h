#pragma once

#include "ui/common/page.h"

#include <QUndoStack>

namespace mos {

// The window's one undo stack. A change takes effect at once; if the store refuses it, the stack is emptied.
class ChangeStack : public QUndoStack
{
    Q_OBJECT

public:
    ChangeStack(Backend &backend, QObject *parent) : QUndoStack(parent), m_backend(backend) {}

    void make(const Change &change);

signals:
    void applied(const QString &description);
    void reverted(const QString &description);
    void failed(const QString &message);

private:
    class Command;

    Backend &m_backend;
};

} // namespace mos

#pragma once

#include "models/backend.h"

#include <QMessageBox>

namespace mos {

// Says whether memory keeps running without the window, and offers to make it so.
class QuitDialog : public QMessageBox
{
    Q_OBJECT

public:
    QuitDialog(const Home &home, bool agentIsConnected, QWidget *parent);

signals:
    void quitChosen();
    void failed(const QString &message);
};

} // namespace mos

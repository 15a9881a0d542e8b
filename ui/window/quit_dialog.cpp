#include "ui/window/quit_dialog.h"

#include "api/host.h"
#include "base/files.h"

#include <QPushButton>

namespace mos {

QuitDialog::QuitDialog(const Home &home, bool agentIsConnected, QWidget *parent) : QMessageBox(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Quit Memory OS"));
    setTextFormat(Qt::PlainText);
    QPushButton *quit = addButton(tr("&Quit"), AcceptRole);
    connect(quit, &QPushButton::clicked, this, &QuitDialog::quitChosen);
    addButton(Cancel);
    setDefaultButton(quit);

    if (FileLock::isHeld(home.lockPath(lock::serve))) {
        setText(tr("Memory keeps running."));
        setInformativeText(tr("memoryctl serve is standing by, and takes over when the window has gone."));
        return;
    }
    setText(tr("Memory stops with the window."));
    setInformativeText(agentIsConnected ? tr("An agent on this machine starts it again in the background when it next "
                                             "needs it, so no turn is lost.")
                                        : tr("What is stored stays, and an unfinished import carries on next time."));
    connect(addButton(tr("Quit and &Keep Running"), ActionRole), &QPushButton::clicked, this, [this, home] {
        emit startServe(home) ? quitChosen() : failed(tr("Cannot start %1.").arg(memoryctlPath()));
    });
}

} // namespace mos

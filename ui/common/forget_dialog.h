#pragma once

#include "memory/forget_request.h"
#include "models/backend.h"

#include <QDialog>

namespace mos {

// Shows what forgetting would destroy, and does it if the user agrees.
class ForgetDialog : public QDialog
{
    Q_OBJECT

public:
    ForgetDialog(Backend &backend, const ForgetRequest &request, QWidget *parent);

    void reject() override;

signals:
    void forgotten(const QString &message);

private:
    bool m_working = false;
};

} // namespace mos

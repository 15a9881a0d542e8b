#pragma once

#include "agents/hermes/hermes_host.h"
#include "models/backend.h"
#include "ui/common/banner.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QListWidget;

namespace mos {

class ChatOfferBox;
class FurtherChoices;

// Finds Hermes and its profiles, shows what connecting one will change, and does it.
class ConnectDialog : public QDialog
{
    Q_OBJECT

public:
    explicit ConnectDialog(Backend &backend, QWidget *parent = nullptr);

signals:
    void changed(const QString &message);
    void importWanted(const QString &hermesHome);

private:
    void findHomes();
    void browse();
    void loadPlan();
    void showPlan(const Result<ConnectPlan> &result, const std::vector<ConnectPlan> &siblings);
    void connectHome();
    void fitHeight();
    void disconnectHome();
    [[nodiscard]] QString chosenHome() const;

    Backend &m_backend;
    QComboBox *m_homes;
    Banner *m_banner;
    Label *m_changesHeading;
    Label *m_changes;
    QCheckBox *m_import;
    FurtherChoices *m_further;
    ChatOfferBox *m_offers;
    Label *m_sendersHeading;
    QListWidget *m_senders;
    QPushButton *m_connect;
    QPushButton *m_disconnect;
    LatestOnly m_latest;
};

} // namespace mos

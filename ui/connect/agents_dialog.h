#pragma once

#include "agents/coding/coding_host.h"
#include "models/backend.h"

#include <QDialog>

class QCheckBox;
class QGridLayout;

namespace mos {

class Banner;
class DiffView;
class Label;

// Offers every agent that is on this machine, and shows what connecting or disconnecting will change in its settings.
class AgentsDialog : public QDialog
{
    Q_OBJECT

public:
    explicit AgentsDialog(Backend &backend, QWidget *parent = nullptr);

signals:
    void changed(const QString &message);
    void importWanted(const QString &path);
    // It has choices of its own, and so a dialog of its own.
    void hermesWanted();

private:
    struct Offer
    {
        const CodingAgent *agent = nullptr;
        Result<CodingHost::Plan> connecting = CodingHost::Plan();
        Result<CodingHost::Plan> disconnecting = CodingHost::Plan();
        bool isConnected = false;
        QCheckBox *wanted = nullptr;
        QCheckBox *import = nullptr;

        // What its boxes ask for; null if that is nothing.
        [[nodiscard]] const CodingHost::Plan *chosen() const;
    };
    struct Found
    {
        QString hermesHome; // empty if there is none
        bool hermesIsConnected = false;
        std::vector<Offer> offers;
    };

    static Found find(Services &services);
    void showOffers(const Found &found);
    void addHermes(const Found &found);
    void addOffer(Offer &offer);
    void showChanges();
    void apply();

    Backend &m_backend;
    Banner *m_banner;
    QGridLayout *m_rows;
    Label *m_changesHeading;
    DiffView *m_changes;
    QPushButton *m_apply;
    QCheckBox *m_hermes = nullptr;
    std::vector<Offer> m_offers;
};

} // namespace mos

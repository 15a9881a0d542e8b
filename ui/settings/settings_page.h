#pragma once

#include "base/setting_table.h"
#include "ui/common/banner.h"
#include "ui/common/embedding_progress.h"
#include "ui/common/page.h"

class QListWidget;
class QStackedWidget;

namespace mos {

// A form made from the table of settings, so that a new entry there needs nothing here.
class SettingsPage : public Page
{
    Q_OBJECT

public:
    explicit SettingsPage(Backend &backend);

    void go(const Location &location) override;

protected:
    void refresh() override;

private:
    void edit(const SettingSpec &spec, const QString &from, const QString &to);

    Backend &m_backend;
    QListWidget *m_categories;
    QStackedWidget *m_stack;
    Banner *m_problem;
    EmbeddingProgress *m_embedding;
    LatestOnly m_latest;
    LatestOnly m_latestStatus;
};

} // namespace mos

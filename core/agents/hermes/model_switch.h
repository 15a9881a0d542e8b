#pragma once

#include "agents/agent_host.h"
#include "base/result.h"

#include <QJsonArray>

namespace mos {

// Points one Hermes at another model, and back. Each switch keeps the lines that it replaced, in Hermes's own home.
class ModelSwitch : public AgentModel
{
public:
    explicit ModelSwitch(QString hermesHome) : m_hermesHome(std::move(hermesHome)) {}

    Result<> switchTo(const QString &model, const QString &url, const QString &key) const override;
    Result<> rollBack() const override;
    [[nodiscard]] QString activeModel() const override;
    [[nodiscard]] QString configPath() const override { return m_hermesHome + "/config.yaml"; }
    [[nodiscard]] QString variable(const QString &name) const override { return variableOf(m_hermesHome, name); }

private:
    [[nodiscard]] QString backupPath() const { return m_hermesHome + "/memoryos/model-backups.json"; }
    [[nodiscard]] Result<QJsonArray> backups() const;
    Result<> saveBackups(const QJsonArray &backups) const;

    QString m_hermesHome;
};

} // namespace mos

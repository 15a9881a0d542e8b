#pragma once

#include "base/result.h"

#include <QJsonArray>

namespace mos {

// Points one Hermes at another model, and back. Each switch keeps the lines that it replaced, in Hermes's own home.
class ModelSwitch
{
public:
    explicit ModelSwitch(QString hermesHome) : m_hermesHome(std::move(hermesHome)) {}

    // To a model behind OpenAI's chat API.
    Result<> switchTo(const QString &model, const QString &url, const QString &key) const;
    // Undoes the latest switch that has not been undone.
    Result<> rollBack() const;
    // The model of that switch, if Hermes still uses it.
    [[nodiscard]] QString activeModel() const;
    [[nodiscard]] QString configPath() const { return m_hermesHome + "/config.yaml"; }

private:
    [[nodiscard]] QString backupPath() const { return m_hermesHome + "/memoryos/model-backups.json"; }
    [[nodiscard]] Result<QJsonArray> backups() const;
    Result<> saveBackups(const QJsonArray &backups) const;

    QString m_hermesHome;
};

} // namespace mos

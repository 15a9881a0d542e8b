#pragma once

#include "layers/wiki/records/vault.h"

namespace mos {

// A vault's files that are no pages. None is hidden, outside it or behind a link. Make one for each piece of work.
class Attachments
{
public:
    static constexpr qint64 maxSize = 50 << 20;

    static Error tooLarge(const QString &name);

    explicit Attachments(Vault vault) : m_vault(std::move(vault)) {}

    // Its full path, as Obsidian finds it: beside the page, from the top, or by its name. Empty if there is none.
    QString find(const QString &fromFile, const QString &target);
    // Into the folder that the vault's own settings name. Returns a target that leads to it.
    Result<QString> add(const QString &forFile, const QString &name, const QByteArray &bytes);

private:
    [[nodiscard]] bool isInside(const QString &file) const;

    Vault m_vault;
    std::optional<QMultiHash<QString, QString>> m_byName;
};

} // namespace mos

#pragma once

#include "automation/curation/page_change.h"
#include "base/clock.h"
#include "layers/wiki/records/vault_scanner.h"

namespace mos {

// The one way by which automation changes a file: in the vault, the index and the history together.
// Make one for each piece of work, which so stays in one vault.
class VaultWriter
{
public:
    using Bookkeeping = std::function<void(Database &)>;

    VaultWriter(Store &store, VaultScanner &scanner, Clock clock)
        : m_store(store), m_scanner(scanner), m_vault(scanner.vault()), m_clock(std::move(clock))
    {}

    [[nodiscard]] Store &store() const { return m_store; }
    [[nodiscard]] const Vault &vault() const { return m_vault; }
    [[nodiscard]] double now() const { return m_clock(); }
    [[nodiscard]] QString today() const { return localTime(now()).date().toString(Qt::ISODate); }
    // Secrets and all.
    [[nodiscard]] Result<FileText> text(const QString &file) const;
    // Refuses a secret and what has been forgotten, which the history must not hold.
    Result<> checkKeepable(const QString &text);

    // These two return the change's id. `also` runs in its transaction.
    Result<qint64> apply(PageChange change, const Bookkeeping &also = {});
    Result<qint64> propose(PageChange change);
    // For forgetting, which has no undo.
    Result<> applyUnrecorded(const PageChange &change, const Bookkeeping &also);
    // Accepts, rejects, undoes or redoes.
    Result<> setState(qint64 id, ChangeState state);

private:
    Result<> write(const QString &file, const Patch &patch, const Bookkeeping &record);
    Result<> put(const QString &file, const FileText &text) const;

    Store &m_store;
    VaultScanner &m_scanner;
    Vault m_vault;
    Clock m_clock;
};

} // namespace mos

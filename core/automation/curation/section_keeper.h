#pragma once

#include "automation/curation/contribution.h"
#include "automation/curation/section_table.h"
#include "automation/curation/vault_writer.h"
#include "layers/wiki/records/page_names.h"

namespace mos {

// Decides who may write. Automation changes its own lines in its own sections, and adds sections to its own pages;
// anything else becomes a proposal. Make one for each run.
class SectionKeeper
{
public:
    enum class Mode {
        Write,
        Propose, // curation is off
        Retract, // for forgetting: nothing is added, proposed or recorded
    };

    static Result<SectionKeeper> open(VaultWriter &writer, Mode mode);

    // Returns the change that was made, or the proposal, which is not stored yet. Neither has a patch if all is well.
    Result<PageChange> keep(Contribution contribution);
    // Its lines that a person added stay. A page that has nothing else goes.
    Result<> remove(const QString &key);
    // Takes these out of a section, as far as they are its own.
    Result<> removeLines(const QString &key, const std::function<bool(const QString &)> &matches);
    // Replaces words that a page has once.
    Result<PageChange> replace(const QString &file, const QString &old, const QString &fresh, const QString &origin);

    [[nodiscard]] const std::map<QString, WrittenSection> &written() const { return m_written; }
    // Empty if there is none.
    [[nodiscard]] QString pageNamed(const QString &title) const;
    [[nodiscard]] QString placeOf(const QString &key) const;

private:
    SectionKeeper(VaultWriter &writer, Mode mode) : m_writer(writer), m_mode(mode) {}

    Result<PageChange> add(const Contribution &contribution);
    Result<PageChange> rewrite(const WrittenSection &was, const QString &text, const QStringList &wanted);
    Result<PageChange> commit(PageChange change, const WrittenSection &section, const QStringList &ended = {});

    VaultWriter &m_writer;
    Mode m_mode;
    std::map<QString, WrittenSection> m_written;
    QHash<QString, QString> m_places;
    PageNames m_names;
    QHash<QString, QString> m_made; // files by folded title
};

} // namespace mos

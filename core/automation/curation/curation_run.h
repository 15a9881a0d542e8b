#pragma once

#include "automation/curation/extraction_cache.h"
#include "automation/curation/section_keeper.h"
#include "automation/curation/survey.h"
#include "runtime/cancellation_token.h"

namespace mos {

struct CurationPreview
{
    std::vector<PageChange> writes;
    std::vector<PageChange> proposals;
};

// Brings the vault in line with its sources and with itself, without a model. A step that finds nothing new writes
// nothing. A page that cannot be written holds up no other.
class CurationRun
{
public:
    CurationRun(VaultWriter &writer, QStringList profiles, SectionKeeper::Mode mode,
                CancellationToken cancellation = {})
        : m_writer(writer), m_profiles(std::move(profiles)), m_mode(mode), m_cancellation(std::move(cancellation))
    {}

    // SCHEMA.md, once, when the vault first has something in it.
    Result<> ensureSchema();
    // The sections that come from files, sessions and facts.
    Result<> keepSections();
    // Links, frontmatter, the maps, the index and the log. They depend on the sections and their vectors.
    Result<> keepLists();

    // What those three would begin with. For Mode::Propose, which writes no file.
    Result<CurationPreview> preview();

    // The first page that could not be written, if any.
    [[nodiscard]] const Result<> &failure() const { return m_failure; }
    // The sources whose sections have lost something.
    [[nodiscard]] const QSet<QString> &retracted() const { return m_retracted; }

private:
    void keep(SectionKeeper &keeper, const Contribution &contribution);
    void propose(PageChange change);
    void proposeFor(const Survey &survey, const Survey::Article &article);
    void note(const Result<> &done);
    Result<> removeForgottenLines(SectionKeeper &keeper);

    VaultWriter &m_writer;
    QStringList m_profiles;
    SectionKeeper::Mode m_mode;
    CancellationToken m_cancellation;
    QHash<QString, QStringList> m_related; // by file
    std::vector<PageChange> m_proposals;
    QSet<QString> m_retracted;
    Result<> m_failure;
};

} // namespace mos

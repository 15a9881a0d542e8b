#pragma once

#include "automation/curation/curator.h"
#include "automation/learning/creative_keeper.h"
#include "automation/upkeep/forget_plan.h"
#include "layers/wiki/records/vault_scanner.h"

namespace mos {

struct ForgetReport
{
    qint64 messages = 0; // that go, or lose a part
    qint64 sessions = 0; // that lose something
    qint64 titles = 0;
    qint64 traces = 0;
    qint64 facts = 0;
    std::vector<Message> sample{}; // with only the text that goes
    std::vector<Fact> factSample{};
    QStringList remainingCopies{}; // files that are not ours to change
    qint64 entries = 0;
    std::vector<FabricEntry> entrySample{};
    QStringList uploads{};         // of training data, which may hold those entries
    std::vector<PageHead> pages{}; // that are no longer served, in part or whole; a person's files stay
    QStringList sharedNames{};     // of a person, which others may have too, and so stay
    std::vector<std::pair<Source, TextRecord>> records{}; // of further layers

    [[nodiscard]] qint64 total() const
    {
        return messages + titles + facts + entries + std::ssize(pages) + std::ssize(records);
    }
};

// Destroys memories, with their passages, what was learned from them, the traces that quote them and their bytes in the
// database and its log.
class Forgetter
{
public:
    static inline const QString scrubJob = QStringLiteral("scrub");

    Forgetter(Store &store, JobQueue &jobs, PassageIndex &index, const LayerRegistry &layers, Recaller &recaller,
              TraceLog &traces, CreativeKeeper &creative, FabricForgetter fabric, VaultScanner &wiki, Curator &curator,
              Clock clock);

    using Approval = std::function<Result<>(const ForgetPlan &)>;

    // `approve` is asked once the plan is made, before anything is erased.
    Result<ForgetReport> forget(const ForgetRequest &request, const Approval &approve = {});
    // Forgets in this database all that its unswept tombstones stand for. Call it before the scanners start. Returns
    // whether it had any of that.
    Result<bool> sweep();
    // Hold this while a snapshot is begun, so that it has no forgetting that is half done.
    [[nodiscard]] std::unique_lock<std::mutex> pause() { return std::unique_lock(m_forgetting); }
    // Empties the keyword index and the log of what has been removed.
    Result<> scrub(const std::function<bool()> &shouldStop);

private:
    Result<std::vector<qint64>> tracesQuoting(const ForgetPlan &plan);
    // Returns the vaults that could not be written.
    Result<QStringList> carryOut(ForgetPlan &plan, const std::vector<qint64> &traces);
    QStringList remainingFiles(const ForgetPlan &plan);
    Result<ForgetReport> reportOn(const ForgetPlan &plan, qint64 traces);
    Result<> eraseEntries(ForgetPlan &plan);
    Result<> censorPages(ForgetPlan &plan);
    Result<> erase(const ForgetPlan &plan);
    Result<> eraseLearned(ForgetPlan &plan);

    Store &m_store;
    JobQueue &m_jobs;
    PassageIndex &m_index;
    const LayerRegistry &m_layers;
    Recaller &m_recaller;
    TraceLog &m_traces;
    CreativeKeeper &m_creative;
    FabricForgetter m_fabric;
    VaultScanner &m_wiki;
    Curator &m_curator;
    Clock m_clock;
    std::mutex m_forgetting;
};

} // namespace mos

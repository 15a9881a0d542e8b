#pragma once

#include "layers/wiki/curation_service.h"
#include "layers/wiki/records/vault_scanner.h"
#include "layers/wiki/wiki_service.h"
#include "memory/layer_registry.h"

namespace mos {

// The pages of the owner's vault.
class WikiLayer : public MemoryLayer
{
public:
    WikiLayer(WikiService &wiki, CurationService &itsCuration, VaultScanner &scanner)
        : MemoryLayer(wikiSource), service(wiki), curation(itsCuration), m_scanner(scanner)
    {}

    static std::vector<Tool> tools();
    static WikiLayer &of(ToolCall &call) { return call.layers.get<WikiLayer>(); }

    void start() override { m_scanner.start(); }
    void stop() override { m_scanner.stop(); }
    void rescan() override { m_scanner.rescan(); }
    void catchUp() override { m_scanner.waitUntilCurrent(); }
    void judge(const ValidityJudge &judge, const Passage &passage, Validity &validity) const override;
    std::vector<qint64> conversationsOf(Database &db, const ProjectQuery &query) const override;
    void exportTo(Exporter &exporter) const override;
    std::vector<RecordReader> readers(Importer &importer) override;
    void aim(ForgetRequest &request, Params &params) const override;

    WikiService &service;
    CurationService &curation;

private:
    Result<> importPage(Importer &importer, const QJsonObject &record);

    VaultScanner &m_scanner;
};

} // namespace mos

#pragma once

#include "layers/facts/fact_browser.h"
#include "layers/facts/fact_service.h"
#include "memory/layer_registry.h"

namespace mos {

// Statements with a trust score, and the names in them.
class FactLayer : public MemoryLayer
{
public:
    FactLayer(FactService &facts, FactBrowser &itsBrowser)
        : MemoryLayer(factSource), service(facts), browser(itsBrowser)
    {}

    static std::vector<Tool> tools();
    static FactLayer &of(ToolCall &call) { return call.layers.get<FactLayer>(); }

    void meet(ValidityJudge &judge, const Passage &passage) const override;
    QString projectOf(Database &db, const Projects &projects, const Passage &passage) const override;
    std::vector<qint64> conversationsOf(Database &db, const ProjectQuery &query) const override;
    void exportTo(Exporter &exporter) const override;
    std::vector<RecordReader> readers(Importer &importer) override;
    void aim(ForgetRequest &request, Params &params) const override;

    FactService &service;
    FactBrowser &browser;
};

QJsonObject factJson(const Fact &fact);
// For the agent, what became of a fact that it added. Empty if it was simply stored.
QString noteOnAdding(const FactDetail &added);

} // namespace mos

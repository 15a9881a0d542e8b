#pragma once

#include "layers/fabric/fabric_service.h"
#include "layers/fabric/records/scanner.h"
#include "layers/fabric/training_service.h"
#include "memory/layer_registry.h"

namespace mos {

// Entries: the Markdown files in which agents leave notes and hand work on.
class FabricLayer : public MemoryLayer
{
public:
    FabricLayer(FabricService &fabric, TrainingService &itsTraining, const Settings &itsSettings,
                FabricScanner &scanner, NoteWriter &notes, EntryTelemetry &telemetry)
        : MemoryLayer(fabricSource), service(fabric), training(itsTraining), settings(itsSettings), m_scanner(scanner),
          m_notes(notes), m_telemetry(telemetry)
    {}

    static std::vector<Tool> tools();
    static FabricLayer &of(ToolCall &call) { return call.layers.get<FabricLayer>(); }

    void start() override;
    void stop() override;
    void rescan() override { m_scanner.rescan(); }
    void catchUp() override { m_scanner.waitUntilCurrent(); }
    void meet(ValidityJudge &judge, const Passage &passage) const override;
    void judge(const ValidityJudge &judge, const Passage &passage, Validity &validity) const override;
    QString projectOf(Database &db, const Projects &projects, const Passage &passage) const override;
    std::vector<qint64> conversationsOf(Database &db, const ProjectQuery &query) const override;
    void noteRecall(const Trace &trace) override;
    void exportTo(Exporter &exporter) const override;
    std::vector<RecordReader> readers(Importer &importer) override;
    void aim(ForgetRequest &request, Params &params) const override;

    FabricService &service;
    TrainingService &training;
    const Settings &settings;

private:
    static std::vector<Tool> entryTools();
    static std::vector<Tool> trainingTools();
    Result<> importEntry(Importer &importer, const QJsonObject &record);

    FabricScanner &m_scanner;
    NoteWriter &m_notes;
    EntryTelemetry &m_telemetry;
};

} // namespace mos

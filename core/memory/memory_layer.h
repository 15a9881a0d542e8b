#pragma once

#include "memory/forget_request.h"
#include "memory/tool.h"
#include "memory/transfer.h"
#include "search/passage.h"

namespace mos {

class Projects;
class Tombstones;
class ValidityJudge;
struct Trace;
struct Validity;

struct ProjectQuery
{
    const Projects &projects;
    QString project;
    int limit; // the latest so many; -1 for all
};

// A text that stands alone: nothing is learned from it, and it is forgotten whole.
struct TextRecord
{
    qint64 id = 0;
    qint64 scopeId = 0;
    double time = 0;
    QString text;
};

// One kind of memory. It publishes passages, and search and recall do the rest by its source's RecallPolicy. All of it
// is called from any thread.
//
// A layer of TextRecords needs only prepare, records, insert and remove: masking, scopes, export, import and forgetting
// then follow. The layers that are made from one another override the rest, and ForgetPlan follows their provenance.
class MemoryLayer
{
public:
    explicit MemoryLayer(Source source) : m_source(source) {}
    virtual ~MemoryLayer() = default;
    Q_DISABLE_COPY_MOVE(MemoryLayer)

    [[nodiscard]] Source source() const { return m_source; }
    // A layer that has any hides this. It is static, since tools are listed before a host is up.
    static std::vector<Tool> tools() { return {}; }

    // Makes its tables, if they are not there.
    virtual void prepare(Database & /*db*/) const {}
    virtual std::vector<TextRecord> records(Database & /*db*/) const { return {}; }
    // Masks it, inserts it and publishes it. Returns its id.
    qint64 store(Database &db, PassageBatch &passages, TextRecord record) const;
    // With its passages, and so that no import or restore brings it back.
    void erase(Database &db, PassageBatch &passages, const TextRecord &record, double now) const;
    // Whether these tombstones are of a later forgetting of it.
    bool wasForgotten(Database &db, Tombstones &tombstones, const TextRecord &record) const;
    QJsonObject toJson(Database &db, const TextRecord &record) const;
    // Unless it is here already, or was forgotten.
    Result<> restore(Database &db, PassageBatch &passages, const QJsonObject &json) const;

    // Its tasks and folders.
    virtual void start() {}
    virtual void stop() {}
    virtual void rescan() {}
    // Waits a little for what has just been saved to be read.
    virtual void catchUp() {}

    // Recall shows it each of its candidates, and then asks for the validity and the label of each.
    virtual void meet(ValidityJudge & /*judge*/, const Passage & /*passage*/) const {}
    virtual void judge(const ValidityJudge & /*judge*/, const Passage & /*passage*/, Validity & /*validity*/) const {}
    // A label; empty for none.
    virtual QString projectOf(Database & /*db*/, const Projects & /*projects*/, const Passage & /*passage*/) const
    {
        return {};
    }
    virtual std::vector<qint64> conversationsOf(Database & /*db*/, const ProjectQuery & /*query*/) const { return {}; }
    virtual void noteRecall(const Trace & /*trace*/) {}

    virtual void exportTo(Exporter &exporter) const;
    virtual std::vector<RecordReader> readers(Importer &importer);
    // Makes the record with the id in `params` the request's target.
    virtual void aim(ForgetRequest &request, Params &params) const;

protected:
    virtual qint64 insert(Database & /*db*/, const TextRecord & /*record*/) const { return 0; }
    virtual void remove(Database & /*db*/, qint64 /*id*/) const {}

private:
    QStringList tombstoneOf(Database &db, const TextRecord &record) const;

    Source m_source;
};

} // namespace mos

#include "api/json_rpc.h"
#include "support/test_core.h"

namespace mos::test {

class MethodsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSenderMayCallOnlyThoseThatKeepToTheirScope()
    {
        TestCore core;
        QStringList open;
        for (const QString &name : methodNames(*core)) {
            const QJsonObject request{{"jsonrpc", "2.0"},
                                      {"id", 1},
                                      {"method", name},
                                      {"params", QJsonObject{{"scope", QJsonObject{{"user", "telegram:8"}}}}}};
            if (!answerRequest(*core, {}, QJsonDocument(request).toJson()).contains("Only the owner may do that."))
                open << name;
        }
        open.sort();
        QCOMPARE(open.join(' '),
                 "changes.list changes.undo check entities.list facts.get forget on_session_end on_session_start "
                 "post_llm_call pre_llm_call profile.get projects.list projects.merge projects.rename projects.split "
                 "recall review.list review.resolve tools.call tools.list traces.get traces.list");
    }
};

TEST_SUITE(MethodsTest)

} // namespace mos::test

#include "methods_test.moc"

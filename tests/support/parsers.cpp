#include "support/parsers.h"

#include "agents/hermes/config_edit.h"
#include "agents/hermes/export_line.h"
#include "api/json_rpc.h"
#include "automation/curation/schema.h"
#include "automation/learning/model_reply.h"
#include "automation/learning/statements.h"
#include "automation/transfer/export_reader.h"
#include "automation/upkeep/duplicate_signature.h"
#include "base/text_file.h"
#include "layers/fabric/records/entry.h"
#include "layers/facts/records/assertion.h"
#include "layers/wiki/records/marked_section.h"
#include "layers/wiki/records/page.h"
#include "layers/workspace/records/creative_text.h"
#include "layers/workspace/records/entries.h"
#include "memory/params.h"
#include "providers/safetensors.h"
#include "providers/tokenizer.h"
#include "recall/dates.h"
#include "text/capture_filter.h"
#include "text/content_parts.h"
#include "text/excerpts.h"
#include "text/frontmatter.h"
#include "text/markdown_fences.h"
#include "text/patch.h"
#include "text/secrets.h"
#include "text/splitting.h"

#include <QJsonDocument>
#include <QTemporaryFile>

#include <algorithm>

namespace mos::test {

namespace {

QString asText(const QByteArray &bytes)
{
    return TextFile(bytes).textWithLf();
}

QString asFile(const QByteArray &bytes)
{
    static QTemporaryFile file;
    if (!file.open() || !file.seek(0) || file.write(bytes) < 0 || !file.flush() || !file.resize(bytes.size()))
        qFatal("Cannot write a temporary file");
    return file.fileName();
}

template <typename Parts>
bool lieWithin(const Parts &parts, qsizetype size)
{
    return std::ranges::all_of(
        parts, [&](const auto &part) { return part.begin >= 0 && part.begin <= part.end && part.end <= size; });
}

// Whether `whole` has each character of `part` but the spaces, in the same order.
bool holdsInOrder(QStringView whole, QStringView part)
{
    qsizetype at = -1;
    return std::ranges::all_of(part, [&](QChar c) { return c.isSpace() || (at = whole.indexOf(c, at + 1)) >= 0; });
}

bool tryMessage(const QByteArray &bytes)
{
    const QString text = asText(bytes);
    const TokenizedText reading(text);
    findDates(reading, 1.7e9, true);
    spokenByAssistant(text);
    jobPrompt(text);
    speakerLabel(spokenByUser(text));
    splitMarkdown(withFenceClosed(text), 60);
    std::vector<TextRange> ranges = findLastingStatements(reading);
    for (const Prose prose : {Prose::Message, Prose::Document, Prose::Page}) {
        for (const TextExcerpt &excerpt : cutExcerpts(reading, prose))
            std::ranges::copy(excerpt.ranges(), std::back_inserter(ranges));
    }
    return lieWithin(reading.tokens, text.size()) && lieWithin(ranges, text.size()) &&
           holdsInOrder(text, quoteRanges(text, ranges).remove(u'…')) &&
           holdsInOrder(splitPassages(text).join(' '), text);
}

bool trySecrets(const QByteArray &bytes)
{
    const QString masked = maskSecrets(asText(bytes));
    return maskSecrets(masked) == masked;
}

bool tryStatements(const QByteArray &bytes)
{
    const QString text = asText(bytes);
    const Assertion older("I live in Lisbon");
    return DuplicateSignature(text).cosine(DuplicateSignature(text)) <= 1 &&
           std::ranges::all_of(findStatements(WhoseWords::in(text)), [&](const Statement &statement) {
               std::ignore = Assertion(statement.content).bearingOn(older);
               return !statement.content.isEmpty();
           });
}

bool tryPage(const QByteArray &bytes)
{
    const QString text = asText(bytes);
    const ParsedPage page({.file = "page.md"}, text);
    std::ignore = page.passages();
    std::ignore = page.visibility();
    std::ignore = Schema(text).withTag("new");
    withoutPartsHolding(text, [](const QString &part) { return part.contains('x'); });
    return lieWithin(page.outline.links, text.size()) && lieWithin(page.outline.headings, text.size()) &&
           lieWithin(MarkedSection::allIn(text), text.size()) && withMarksBlanked(text, true).size() == text.size();
}

bool tryEntry(const QByteArray &bytes)
{
    const QString text = TextFile(bytes).text();
    const FabricEntry entry = FabricEntry::parse({.name = "entry.md"}, text, 0);
    std::ignore = entry.recallText();
    const auto edited = withField(text, "status", "open");
    return !fileNameFor(entry).contains('/') && (!edited || Frontmatter(*edited).fields.value(u"status") == "open");
}

bool tryPatch(const QByteArray &bytes)
{
    const QString text = asText(bytes);
    std::ignore = Patch::fromJson(text).appliedTo(QString("one\ntwo\n"));
    const FileText before = text.left(text.size() / 2) + '\n';
    const FileText after = text.sliced(text.size() / 3) + '\n';
    const auto patched = Patch::between(before, after).appliedTo(before);
    return patched && *patched == after;
}

bool tryWorkspace(const QByteArray &bytes)
{
    CreativeText creative(asText(bytes));
    creative.add(CreativeText::Section::Learnings, "Owls are quiet");
    creative.addCycles(1);
    const QStringList entries = splitEntries(asText(bytes));
    return creative.text().contains("Owls are quiet") && splitEntries(joinEntries(entries)) == entries;
}

bool tryHermesConfig(const QByteArray &bytes)
{
    if (const auto edit = editToSetModel(bytes, {{"default", "other"}}))
        std::ignore = restoreModel(edit->appliedTo(bytes), *edit);
    const auto edit = editToSetProvider(bytes, "memoryos");
    return !edit || configuredProvider(edit->appliedTo(bytes)).valueOr({}) == u"memoryos";
}

bool tryExports(const QByteArray &bytes)
{
    QFile file(asFile(bytes));
    ExportReader reader(file.fileName());
    for (const bool opened = static_cast<bool>(reader.open()); opened && !reader.atEnd();)
        std::ignore = reader.next();
    bool advances = file.open(QIODevice::ReadOnly);
    for (qint64 at = 0; advances && at < bytes.size() && file.seek(at);) {
        const ExportLine line = ExportLine::scan(file);
        std::ignore = line.session();
        for (const ExportLine::Span span : line.messages)
            std::ignore = ExportLine::message(file, span);
        advances = line.end > std::exchange(at, line.end);
    }
    return advances;
}

bool tryRequest(const QByteArray &bytes)
{
    const RpcRequest request = RpcRequest::parse(bytes);
    Params params(request.params);
    std::ignore = params.scope();
    std::ignore = params.integer("budget_chars", 0, 1000);
    textOfContent(request.params["user_message"]);
    return request.refusal.isEmpty() || QJsonDocument::fromJson(request.refusal).object().contains(u"error");
}

bool tryModelReply(const QByteArray &bytes)
{
    std::ignore = parseModelList(asText(bytes), "verdicts");
    const auto items = parseModelReply(asText(bytes));
    return items || !items.error().message.isEmpty();
}

bool tryTensors(const QByteArray &bytes)
{
    // A header's length is put in front, which no mutation would get right.
    const qint64 length = bytes.lastIndexOf('}') + 1;
    const QByteArray framed = QByteArray(reinterpret_cast<const char *>(&length), sizeof length) + bytes;
    std::ignore = Safetensors::open(asFile(bytes));
    const auto file = Safetensors::open(asFile(framed));
    const auto tensor = file ? (*file)->find("t") : file.error();
    std::array<float, 2> values = {};
    if (tensor)
        std::ignore = (*file)->read(*tensor, 0, values);
    return !tensor || (tensor->offset >= 0 && tensor->offset <= framed.size());
}

template <Result<std::unique_ptr<Tokenizer>> (*load)(const QString &)>
bool tryTokenizer(const QByteArray &bytes)
{
    constexpr size_t limit = 16;
    const auto tokenizer = load(asFile(bytes));
    return !tokenizer || (*tokenizer)->encode("a cat, é " + asText(bytes).right(40), limit).size() <= limit;
}

} // namespace

const std::map<QString, ParserTrial> &parserTrials()
{
    static const std::map<QString, ParserTrial> trials = {{"entry", tryEntry},
                                                          {"exports", tryExports},
                                                          {"hermes-config", tryHermesConfig},
                                                          {"message", tryMessage},
                                                          {"model-reply", tryModelReply},
                                                          {"page", tryPage},
                                                          {"patch", tryPatch},
                                                          {"request", tryRequest},
                                                          {"secrets", trySecrets},
                                                          {"sentence-piece", tryTokenizer<loadSentencePiece>},
                                                          {"statements", tryStatements},
                                                          {"tensors", tryTensors},
                                                          {"word-piece", tryTokenizer<loadWordPiece>},
                                                          {"workspace", tryWorkspace}};
    return trials;
}

} // namespace mos::test

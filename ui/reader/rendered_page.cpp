#include "ui/reader/rendered_page.h"

#include "base/files.h"
#include "layers/wiki/records/attachments.h"
#include "text/frontmatter.h"
#include "text/markdown_fences.h"
#include "text/unicode.h"
#include "ui/reader/html_writer.h"

#include <QJsonArray>

namespace mos {
namespace {

constexpr qsizetype maxWholeLength = 10'000; // text is selected within one part
constexpr qsizetype maxWholeLines = 250;
constexpr qsizetype partLength = 3000;
constexpr qsizetype maxDefinitionsLength = 50'000;
constexpr qsizetype maxPropertiesLength = 4000;

void writeProperties(HtmlWriter::Page &page, const QString &file, const QString &text, const Frontmatter &frontmatter)
{
    const QString block = '\n' + text.sliced(frontmatter.begin, frontmatter.end - frontmatter.begin);
    QStringList keys = frontmatter.fields.keys();
    std::ranges::stable_sort(keys, {}, [&](const QString &key) { return block.indexOf('\n' + key); });
    RenderedPage::Part &part = page.result.parts.back();
    part.html += "<table class=\"properties\" cellspacing=\"0\">";
    for (const QString &key : std::as_const(keys)) {
        if (part.html.size() > 2 * maxPropertiesLength)
            break;
        QStringList values = frontmatter.fields[key].toVariant().toStringList();
        part.html += "<tr><td class=\"key\">" + key.left(100).toHtmlEscaped() + "</td><td class=\"value\">";
        HtmlWriter writer(page, {file});
        if (key == u"tags" || key == u"tag") {
            for (const QString &tag :
                 values.join(' ').left(maxPropertiesLength).split(QRegularExpression("[\\s,#]+"), Qt::SkipEmptyParts))
                part.html += HtmlWriter::tagHtml(tag) + ' ';
        } else {
            writer.writeValue(abridged(values.join(", "), maxPropertiesLength));
        }
        part.html += "</td></tr>";
    }
    part.html += "</table>";
}

} // namespace

PageSource PageSource::ofVault(const QString &root, std::shared_ptr<const PageNames> names)
{
    const Vault vault(root);
    return {std::move(names),
            [vault](const QString &file) {
                const auto stored = vault.read(file);
                return stored ? Result(stored->textWithLf()) : stored.error();
            },
            std::bind_front(&Attachments::find, std::make_shared<Attachments>(vault)),
            readJsonObject(vault.path(Exclusions::obsidianSettings)).valueOr({}).value(u"strictLineBreaks").toBool()};
}

QString RenderedPage::anchorOf(const QString &heading)
{
    if (heading.startsWith('^'))
        return heading.toLower();
    return 'h' + fold(heading).removeIf([](QChar c) { return !c.isLetterOrNumber(); });
}

RenderedPage RenderedPage::of(const PageSource &source, const QString &file, const QString &text)
{
    const Frontmatter frontmatter(text);
    const MarkedText body(text, frontmatter.bodyBegin);
    HtmlWriter::Page page{source, {{{}}, {}, frontmatter.problem}};
    if (!frontmatter.fields.isEmpty())
        writeProperties(page, file, text, frontmatter);
    const bool isShort = body.markdown.size() <= maxWholeLength && body.markdown.count('\n') <= maxWholeLines;
    const QString definitions = isShort ? QString() : body.definitions.left(maxDefinitionsLength) + '\n';
    bool isFirst = true;
    for (const QString &part : isShort ? QStringList(body.markdown) : splitMarkdown(body.markdown, partLength)) {
        if (!std::exchange(isFirst, false))
            page.result.parts.emplace_back();
        HtmlWriter(page, {file}).write(definitions + part, body.marks);
    }
    return std::move(page.result);
}

} // namespace mos

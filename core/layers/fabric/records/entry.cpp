#include "layers/fabric/records/entry.h"

#include "base/clock.h"
#include "base/hash.h"
#include "text/frontmatter.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace mos {
namespace {

constexpr qsizetype maxSlugLength = 40;

// In the order in which they are written. The original reads 800 characters, so those that route an entry come first.
const QStringList knownFields = {
    field::id,         field::agent,    field::platform, field::timestamp,     field::type,     field::tier,
    field::project,    field::session,  field::profile,  field::user,          field::status,   field::reviewOf,
    field::revises,    field::customer, field::assignee, field::trainingValue, field::verified, field::summary,
    field::sourceTool, field::tags,     field::outcome,  field::evidence,      field::artifacts};

QString textOf(const QJsonValue &value)
{
    return value.isArray() ? value.toVariant().toStringList().join(", ") : value.toString();
}

std::optional<double> timeIn(QString stamp)
{
    static const QRegularExpression spelled(
        R"(^(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?:[T _]+(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?)?\s*(?:Z|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    bool isNumber = false;
    double time = stamp.toDouble(&isNumber);
    const QRegularExpressionMatch match =
        isNumber && stamp.size() > 8 ? QRegularExpressionMatch() : spelled.match(stamp);
    if (match.hasMatch()) {
        const auto part = [&](int group) { return match.captured(group).toInt(); };
        const QDate day(part(1), part(2), part(3));
        const int offset = (match.captured(7) == u"-" ? -60 : 60) * ((part(8) * 60) + part(9));
        time = !day.isValid() ? 0
                              : static_cast<double>((QDate(1970, 1, 1).daysTo(day) * secondsPerDay) +
                                                    ((part(4) * 3600) + (part(5) * 60) + part(6) - offset));
    } else if (!isNumber) {
        time = static_cast<double>(
            QDateTime::fromString(stamp.replace("GMT", "+0000"), Qt::RFC2822Date).toSecsSinceEpoch());
    }
    return time > 0 && isPlausibleTime(time) ? std::optional(time) : std::nullopt;
}

// A field that we do not know may be a secret by its name alone.
QJsonValue masked(const QString &name, const QJsonValue &value)
{
    const QString lead = knownFields.contains(name) ? QString() : name + ": ";
    const QString text = maskSecrets(lead + textOf(value));
    return text == lead + textOf(value) ? value : text.mid(text.startsWith(lead) ? lead.size() : 0);
}

QJsonObject tidied(const QJsonObject &written, bool holdsSecret)
{
    QJsonObject fields;
    for (auto each = written.begin(); each != written.end(); ++each) {
        const QString name = each.key();
        const QJsonValue value = holdsSecret ? masked(name, each.value()) : each.value();
        const QString text = textOf(value).trimmed();
        if (text.isEmpty())
            continue;
        if (name == field::tags || name == field::artifacts) {
            QStringList items = value.isArray() ? value.toVariant().toStringList() : text.split(',');
            std::ranges::transform(items, items.begin(), [](const QString &item) { return item.trimmed(); });
            items.removeAll(QString());
            fields[name] = QJsonArray::fromStringList(items);
        } else if (name == field::type || name == field::status || name == field::tier ||
                   name == field::trainingValue) {
            fields[name] = text.toLower();
        } else {
            fields[name] = name == field::reviewOf || name == field::revises ? tidyRef(text) : text;
        }
    }
    return fields;
}

} // namespace

QString slugOf(const QString &text, qsizetype limit)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{N}\p{M}]+)");
    static const QRegularExpression ends("^-|-$");
    QString slug = safeLeft(fold(safeLeft(text, 500)).replace(gaps, "-").remove(ends), limit).toString();
    return slug.remove(ends);
}

FabricEntry FabricEntry::parse(const EntryFile &file, const QString &text, double modified)
{
    const Frontmatter front(text);
    const QString head = front.bodyBegin > 0 ? text.first(front.bodyBegin) : text;
    // An escape may hide a secret from the rules until it is read.
    FabricEntry entry{.file = file,
                      .fields = tidied(front.fields, head.contains('\\') || maskSecrets(head) != head),
                      .problem = maskSecrets(front.problem)};
    if (entry.problem.isEmpty() && front.bodyBegin == 0)
        entry.problem = QObject::tr("It has no frontmatter.");
    entry.body = maskSecrets(entry.problem.isEmpty() ? text.sliced(front.bodyBegin) : text).trimmed();
    entry.time = timeIn(entry.value(field::timestamp)).value_or(isPlausibleTime(modified) ? modified : 0);
    if (entry.key().isEmpty())
        entry.fields[field::id] = QString::asprintf("%08x", static_cast<quint32>(stableHash(file.stem())));
    if (entry.summary().isEmpty())
        entry.fields[field::summary] = maskSecrets(file.stem());
    return entry;
}

bool FabricEntry::isVerified() const
{
    return QStringList{"true", "yes", "1"}.contains(value(field::verified), Qt::CaseInsensitive);
}

std::optional<Scope> FabricEntry::wall() const
{
    const QString profile = value(field::profile);
    const QString user = value(field::user);
    // Another program's `user: ada` is no sender.
    if (profile.isEmpty() && !user.contains(':'))
        return std::nullopt;
    return Scope{profile.isEmpty() ? defaultProfile : profile, user};
}

QString FabricEntry::prose() const
{
    static const QRegularExpression link(R"(^(?:Review of|Revises) \[\[.*\]\]$)", QRegularExpression::MultilineOption);
    return body.contains(u"[[") ? QString(body).remove(link).trimmed() : body;
}

QString FabricEntry::recallText() const
{
    // Every note has them, so they would match any prompt about a decision or an outcome.
    static const QRegularExpression usualHeading(
        R"(^#+ *(?:Context|Action/Decision|Action|Decision|Outcome) *(?:\n+|\z))", QRegularExpression::MultilineOption);
    const QString text = prose().remove(usualHeading).trimmed();
    QStringList parts = {text.contains(QString(summary()).remove(u'…')) ? QString() : summary(), text};
    if (const QString outcome = value(field::outcome); !text.contains(outcome))
        parts << outcome;
    QStringList tags;
    for (const auto &tag : fields[field::tags].toArray())
        tags << '#' + tag.toString();
    parts << tags.join(' ');
    parts.removeAll(QString());
    return parts.join('\n');
}

QString FabricEntry::wholeText() const
{
    QString text;
    for (auto each = fields.begin(); problem.isEmpty() && each != fields.end(); ++each)
        text += each.key() + ": " + textOf(each.value()) + '\n';
    return text + body;
}

QString FabricEntry::saidText() const
{
    static const QStringList bookkeeping = {field::id,       field::agent,     field::platform, field::timestamp,
                                            field::type,     field::tier,      field::project,  field::session,
                                            field::profile,  field::user,      field::status,   field::trainingValue,
                                            field::verified, field::sourceTool};
    QString text;
    for (auto each = fields.begin(); each != fields.end(); ++each)
        text += bookkeeping.contains(each.key()) ? QString() : textOf(each.value()) + '\n';
    return text + prose();
}

QString tidyRef(const QString &ref)
{
    return ref.contains(':') ? ref.section(':', 0, -2).trimmed() + ':' + ref.section(':', -1).trimmed() : ref.trimmed();
}

QString entryTimestamp(double time)
{
    return localTime(time).toUTC().toString(Qt::ISODate);
}

QString composeEntry(const FabricEntry &entry)
{
    const QJsonObject fields = tidied(entry.fields, true);
    QStringList lines = {"---"};
    for (const QString &name : knownFields) {
        // A wall is written as it was given: masking a sender's id could merge two people.
        const bool isWall = name == field::profile || name == field::user;
        if (fields.contains(name))
            lines << frontmatterLine(name, isWall ? entry.fields[name] : fields[name]);
    }
    return lines.join('\n') + "\n---\n\n" + maskSecrets(entry.body).trimmed() + '\n';
}

QString fileNameFor(const FabricEntry &entry)
{
    QStringList parts = {slugOf(entry.agent(), 24), slugOf(entry.value(field::type), 16),
                         slugOf(maskSecrets(entry.summary()), maxSlugLength),
                         QString::asprintf("%04x", QRandomGenerator::global()->bounded(0x10000))};
    parts.removeAll(QString());
    return parts.join('-') + ".md";
}

bool isNameTelling(const FabricEntry &entry)
{
    const qsizetype mask = entry.summary().indexOf(u"[secret]");
    const QString lead = slugOf(entry.summary().left(mask), maxSlugLength);
    const qsizetype at = entry.file.stem().indexOf(lead);
    return mask >= 0 && lead.size() < maxSlugLength && at >= 0 &&
           !entry.file.stem().contains(slugOf(entry.summary(), maxSlugLength));
}

} // namespace mos

#include "base/charset.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

namespace mos {
namespace {

constexpr int minConfidence = 30; // of 100; a few words give ICU less, whatever they are in

icu::LocalUConverterPointer strictConverter(const QByteArray &charset, UErrorCode &status)
{
    icu::LocalUConverterPointer converter(ucnv_open(charset.constData(), &status));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    return converter;
}

} // namespace

QByteArray charsetOf(const QByteArray &bytes)
{
    // ICU takes English with one accent for Latin-1, also when it is valid UTF-8.
    if (bytes.isValidUtf8() && !bytes.contains('\0'))
        return "UTF-8";
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.constData(), static_cast<int>(bytes.size()), &status);
    const UCharsetMatch *match = ucsdet_detect(detector.getAlias(), &status);
    const QByteArray name =
        match && ucsdet_getConfidence(match, &status) >= minConfidence ? ucsdet_getName(match, &status) : "ISO-8859-1";
    return name == "ISO-8859-1" ? "windows-1252" : name;
}

std::optional<QString> decodedFrom(const QByteArray &charset, const QByteArray &bytes)
{
    UErrorCode status = U_ZERO_ERROR;
    const auto converter = strictConverter(charset, status);
    const icu::UnicodeString text(bytes.constData(), static_cast<int>(bytes.size()), converter.getAlias(), status);
    return U_FAILURE(status) ? std::nullopt : std::optional(QStringView(text.getBuffer(), text.length()).toString());
}

std::optional<QByteArray> encodedIn(const QByteArray &charset, const QString &text)
{
    constexpr qsizetype maxBytesPerCharacter = 8; // with a shift sequence
    UErrorCode status = U_ZERO_ERROR;
    const auto converter = strictConverter(charset, status);
    QByteArray bytes((text.size() + 1) * maxBytesPerCharacter, Qt::Uninitialized);
    bytes.resize(ucnv_fromUChars(converter.getAlias(), bytes.data(), static_cast<int>(bytes.size()),
                                 QStringView(text).utf16(), static_cast<int>(text.size()), &status));
    return U_FAILURE(status) ? std::nullopt : std::optional(bytes);
}

} // namespace mos

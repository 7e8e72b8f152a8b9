#include "api/look_alikes.h"

#include "api/unicode.h"

/* Each group begins with the character that stands for the rest. Most of the likenesses are those
 * listed by Unicode's Technical Standard 39, for scripts in use today. Since letter case tells no
 * names apart, a letter goes with its other case unless it has a likeness of its own.
 *
 * Outlines made with this table are stored. A change to it needs a migration that asks for them
 * again, as the one that made their table does. */
// clang-format off
static const char32_t *const GROUPS[] = {
    U"aаАαΑɑᎪꓮᗅ",
    U"bвВьЬβΒƄᏴᏏꓐᗷᑲᖯ",
    U"cсСϲϹᴄᏟꮯⲤⲥꓚ",
    U"dԁԀᎠᏧꓓꓒᗞᗪᑯ",
    U"eеЕҽεΕᎬꓰⴹ",
    U"fϜքꓝᖴ",
    U"gԌɡցᏀᏳꓖ",
    U"hнНһҺΗհᎻᏂꓧᕼⲎ",
    U"iіιɩɪᎥꭵꙇ",
    U"jјЈϳͿյᎫꓙᒍ",
    U"kкКκΚᏦᛕⲔꓗ",
    U"lԼᏞᒪⳐꓡ",
    U"mмМμΜϺᎷᗰᛖⲘꓟ",
    U"nηΝոռⲚꓠ",
    U"oоОοΟσօՕᴏ\u05E1\u0647\u06BE\u06C1\u06D5\u0665\u06F5\u07C0०০੦૦ଠ୦௦౦೦ഠ൦๐໐ဝ၀ჿዐⲞⲟⵔꓳ〇ㅇ",
    U"pрРρΡᏢᑭⲢⲣꓑ",
    U"qԛԚգզⵕ",
    U"rгГΓᴦᎡᏒꮁᖇⲅꓣ",
    U"sѕЅՏꜱᏕᏚꮪꓢ",
    U"tтТτΤᎢⲦꓔ",
    U"uυսՍᴜሀᑌꓴ",
    U"vνѵѴ\u05D8ᴠᏙꮩᐯⴸꓦ",
    U"wԝԜѡաᴡᎳᏔꮃꓪ",
    U"xхХχΧᚷⲬⵝꓫᕁᕽ",
    U"yуУүҮγΥყᎩᎽⲨꓬ",
    U"zζΖᴢᏃꮓꓜ",
    U"|ІӀӏΙƖǀ\u05D5\u0627\u07CAᛁⲒⵏꓲㅣ丨",
    U"2Ϩᒿ",
    U"3зЗӡӠƷⳌ",
    U"4Ꮞ",
    U"6бᏮⳒ",
    U"8৪੪",
    U"9৭੧୨൭Ⳋ",
    U"'ʼʻʹʽʾˈˊˋ\u07F4\u07F5ᑊᛌꞌ",
    U"-ー一ㅡⲺ\u0640",
    U".\u0660\u06F0ꓸ",
    U"_\u07FA",
    U"πпПΠ",
    U"φфФΦՓɸ",
    U"λлЛΛɅ",
    U"əәӘƏǝ",
    U"ɛԑԐєЄƐ",
    U"力カ", U"工エ", U"夕タ", U"卜ト", U"二ニ", U"八ハ", U"口ロ", U"へヘ", U"亻イ", U"丿ノ",
    U"จຈ", U"ยຍ", U"บບ", U"ปປ", U"ฝຝ", U"พພ", U"ฟຟ", U"అಅ", U"ఆಆ", U"ఇಇ",
    U"ఒಒ", U"జಜ", U"ఞಞ", U"ణಣ", U"యಯ", U"ఱಱ", U"లಲ", U"உഉ", U"ஐജ", U"ணണ",
    U"ழഴ", U"ஶശ",
};
// clang-format on

int32_t look_alike_of(int32_t character) {
    for (size_t i = 0; character >= 0x80 && i < sizeof GROUPS / sizeof *GROUPS; i++)
        if (unicode_is_among(character, GROUPS[i]))
            return (int32_t)GROUPS[i][0];
    return character;
}

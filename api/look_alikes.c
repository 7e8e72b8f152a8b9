/* ICU gives any text a "skeleton", which is the same for all texts that may be confused (Unicode's
 * Technical Standard 39). The skeleton of a whole name would say too much: it also confuses Ian
 * with lan, and Sıla with Sila, which their readers tell apart. So we ask for one letter at a time,
 * and pass over the likenesses between everyday letters of one script. */
#include "api/look_alikes.h"

#include <pthread.h>
#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

/* Opened for the first letter outside ASCII. From then on, any thread may read them. */
static pthread_once_t opening = PTHREAD_ONCE_INIT;
static const USpoofChecker *checker;
static const USet *everyday_letters;

static void open_checker(void) {
    UErrorCode status = U_ZERO_ERROR;
    checker = uspoof_open(&status);
    everyday_letters = uspoof_getRecommendedSet(&status);
    if (U_FAILURE(status))
        abort(); /* for want of memory, or of ICU's own data */
}

/* The letter itself, unless its skeleton is one character that counts. */
static int32_t skeleton_of(int32_t letter) {
    UErrorCode status = U_ZERO_ERROR;
    UChar text[U16_MAX_LENGTH], skeleton[U16_MAX_LENGTH];
    int32_t count = 0, like = letter;
    U16_APPEND_UNSAFE(text, count, letter);
    count = uspoof_getSkeleton(checker, 0, text, count, skeleton, U16_MAX_LENGTH, &status);
    if (U_SUCCESS(status) && u_countChar32(skeleton, count) == 1)
        U16_GET_UNSAFE(skeleton, 0, like);
    bool is_told_apart = uset_contains(everyday_letters, letter) &&
                         uscript_getScript(like, &status) == uscript_getScript(letter, &status);
    return is_told_apart ? letter : like;
}

int32_t look_alike_of(int32_t character) {
    /* The other case of Turkish's ı and İ is in ASCII too. */
    bool is_ascii = u_toupper(character) < 0x80 || u_tolower(character) < 0x80;
    if (is_ascii || !(U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_N_MASK)))
        return character;
    pthread_once(&opening, open_checker);
    int32_t like = skeleton_of(character);
    /* Letter case tells no names apart, so в passes for b because В does for B. */
    if (like >= 0x80)
        like = skeleton_of(u_toupper(character));
    if (like >= 0x80)
        like = skeleton_of(u_tolower(like));
    if (u_tolower(like) == u_tolower(character))
        like = character;
    /* All upright strokes have the skeleton l, but for Cyrillic's small one in older data. */
    if (like == 'l' || character == U'ӏ')
        return LOOK_ALIKE_STROKE;
    /* The long dashes have a skeleton of their own, Japanese's mark for a long vowel. */
    return like == U'ー' ? '-' : like;
}

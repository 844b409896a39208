// CommonCrypto. Expected values: the last eight bytes of what Python's hashlib and hmac give.
#import "expect.h"

#import <CommonCrypto/CommonCrypto.h>

/// Also clears the bytes, for the next call to fill.
static NSString *ending(unsigned char *bytes, int length) {
    NSMutableString *text = [NSMutableString string];
    for (int i = length - 8; i < length; i++) [text appendFormat:@"%02x", bytes[i]];
    memset(bytes, 0, length);
    return text;
}

#define DIGEST(name, Context, plain, keyed) {                                          \
    unsigned char out[CC_##name##_DIGEST_LENGTH];                                      \
    TEXT(plain, ending(CC_##name("abc", 3, out), sizeof out));                         \
    Context context;                                                                   \
    CC_##name##_Init(&context), CC_##name##_Update(&context, "a", 1);                  \
    CC_##name##_Update(&context, NULL, 0), CC_##name##_Update(&context, "bc", 2);      \
    CC_##name##_Final(out, &context);                                                  \
    TEXT(plain, ending(out, sizeof out));                                              \
    CCHmac(kCCHmacAlg##name, "Jefe", 4, "what do ya want for nothing?", 28, out);      \
    TEXT(keyed, ending(out, sizeof out));                                              \
    CCHmacContext mac;                                                                 \
    CCHmacInit(&mac, kCCHmacAlg##name, "Jefe", 4);                                     \
    CCHmacUpdate(&mac, "what do ya ", 11), CCHmacUpdate(&mac, "want for nothing?", 17); \
    CCHmacFinal(&mac, out);                                                            \
    TEXT(keyed, ending(out, sizeof out));                                              \
}

int main(void) { @autoreleasepool {
    DIGEST(SHA1, CC_SHA1_CTX, "7850c26c9cd0d89d", "f184df9c259a7c79");
    DIGEST(MD5, CC_MD5_CTX, "d6963f7d28e17f72", "eaa86e310a5db738");
    DIGEST(SHA256, CC_SHA256_CTX, "b410ff61f20015ad", "9dec58b964ec3843");
    DIGEST(SHA384, CC_SHA512_CTX, "58baeca134c825a7", "8b3239ecfab21649");
    DIGEST(SHA512, CC_SHA512_CTX, "2a9ac94fa54ca49f", "636e070a38bce737");
    DIGEST(SHA224, CC_SHA256_CTX, "bda0b3f7e36c9da7", "9e6148008fd05e44");
    RAISES("NSInvalidArgumentException", CCHmac(6, "", 0, "", 0, NULL));
    DONE;
} }

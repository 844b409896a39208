// Digests and HMAC. There are no ciphers.
#pragma once

#include <CommonCrypto/CommonDigest.h>
#include <CommonCrypto/CommonHMAC.h>

"""A sentence's structure as it is stored. As JSON it would be a quarter of the whole store."""

import zlib
from base64 import b64decode, b64encode

#: What most structures have, so that a short one need not spell it out. Stored structures cannot
#: be read without these very bytes.
_COMMON = (
    b'"relations":[["name:","wording","head"]],"condition":"if ","conditional""possible""required"'
    b'"participle""apposition""possessive""relative""attribute""recipient""amount""quantity"'
    b'"negated":true,"hedged":true,"modality":"reported","source":0,"pronoun","person","place",'
    b'"time","organisation"],"name:,"indirect":[],"namings":[[0,"name:",false,null],true,null],'
    b'[{"statements":[{"subject":"the ","predicate":"is ","object":"a  of the  and  to  in the ",'
    b'"negated":false,"hedged":false,"confidence":0.,"verb":"be ","roles":[0,1,2],"sides":[0,1],'
    b'"pairs":[[0,"",1,null,null,null,[]]],"mentions":[1,2],"event":"","at":,"rule":"verb"}],'
    b'"senses":{"thing:":["","thing","other",null,,"thing:"]],[["agent",,"",0,null,""],["theme",'
    b'"",1,null,"the"]]]'
)


def packed(json: str) -> str:
    """Deflated, in Base64, since a string is at home in any client."""
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=_COMMON)
    return b64encode(deflater.compress(json.encode()) + deflater.flush()).decode()


def unpacked(stored: str) -> str:
    """JSON that was never packed is given as it is."""
    if stored.startswith("["):
        return stored
    return zlib.decompressobj(-zlib.MAX_WBITS, _COMMON).decompress(b64decode(stored)).decode()

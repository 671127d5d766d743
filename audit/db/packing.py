"""The short form in which the play of a hand is stored. ``docs/record.md`` specifies it.

Packing changes nothing that is hashed, exported or shown: unpacking gives back the very bytes.
"""

import re
import struct
import zlib
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

_FORMAT = b"\x01"  # An entry that is stored as it was hashed begins with a brace.
_HEADER = struct.Struct(">c32sq")  # The format, the previous hash, and the time in microseconds.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_HEX_RUN = re.compile(rb"([0-9a-f]{32})")
_RUN_BYTES = 16
_GAP = b"\0"  # Where a run was taken out. JSON never holds this byte.
_RAW_DEFLATE = -12  # With no header, and a window of 4 KiB.
_LONGEST = 2**24

# What DEFLATE may refer back to, with the commonest last. Stored entries depend on every byte.
_PHRASES = (
    b'"game":"caribbean","kind":"deal_bank"},"side_bets":[{"amount":"qualifies""void""high_card"'
    b'"one_pair""two_pair""three_of_a_kind""straight""flush""full_house""timeout""draw""discard"'
    b'"ante""bring_in""fixed-limit""pot-limit""rake:{"actor":{"role":"dealer","staff":'
    b'"data":{"burns":true,"button":1,"commitment":"\0\0","contributors":[1,2,3,4,5,6],"events":'
    b'[{"amount":1,"kind":"blind","seat":1},{"amount":2,"kind":"blind","seat":2}],"jackpot":null,'
    b'"killer":null,"notation":1,"pack":{"root":"=","size":52},"pay_table":null,"replaces":null,'
    b'"rules":2,"seats":[{"account":"seat:1-1","player":1,"seat":1},{"account":"seat:'
    b'}],"shuffle":2,"side_bets":[],"stakes":{"big_blind":2,"min_bet":2,"small_blind":1},'
    b'"straddlers":[],"terms":{"antes":[0,0,0,0,0,0],"big_bet":null,"blinds":[1,2,0,0,0,0],'
    b'"bring_in":null,"carried":0,"house":{"big_blind_ante":false,"bomb":false,"bomb_ante":null,'
    b'"bomb_every":0,"chip":null,"chop":false,"kill":"none","limit":"no-limit","max_bet":null,'
    b'"no_flop_no_drop":false,"open_stakes":false,"raise_cap":4,"rake_basis_points":0,'
    b'"rake_cap":null,"replace_exposed":false,"rulebook":"modern","run_it_twice":false,'
    b'"show_all_in":false,"straddle":"none","uncapped_heads_up":false},"min_bet":2,"rules":2,'
    b'"seats":[1,2,3,4,5,6],"side_bets":{},"small_bet":null,"stacks":[],"trim_antes":false,'
    b'"variant":"NT"}}'
    b'"data":{"bank":0,"call_antes":null,"carried":0,"carry":0,"day":"20","dealer":null,'
    b'"game":"NT","irregularities":[],"lines":["d dh p1 ","d dh p2 ","d dh p3 ","p3 f","p4 cc",'
    b'"p1 sm "],"max_payout":null,"next":null,"pay_table":null,"pot":0,"rake":0,"salts":{"1":"\0",'
    b'"10":"\0","11":"\0","12":"\0","13":"\0","14":"\0","15":"\0","16":"\0","17":"\0","18":"\0",'
    b'"19":"\0","2":"\0","3":"\0","4":"\0","5":"\0","6":"\0","7":"\0","8":"\0","9":"\0"},'
    b'"seats":[{"account":"seat:","hand_class":null,"net":0,"paid":0,"player":1,"seat":1,"stack":'
    b',"vouched":true,"wager":0},{"account":"seat:}],"secret":"\0\0","shift":null,"started":"20'
    b'Z","status":"settled","table":1,"timeouts":0}'
    b'"data":{"at":"20Z","day":"20","dealer":null,"game":"NT","kind":"settlement","legs":{"seat:'
    b'},"posting":1,"shift":null,"table":'
    b'"kind":"show","seat":"kind":"muck","seat":"kind":"raise","seat":"kind":"bet","seat":'
    b',"kind":"returned","seat":1},{"amount":,"kind":"win","seat":}],"line":"p1 cbr '
    b'","data":{"commitment":"\0\0","randomness":"\0\0","seat":'
    b'","data":{"events":[{"cards":["],"kind":"deal_board"}],"line":"d db '
    b'","data":{"events":[{"amount":,"kind":"call","seat":1}],"line":"p1 cc","move":'
    b'","data":{"events":[{"kind":"check","seat":'
    b'","data":{"events":[{"kind":"fold","seat":1}],"line":"p1 f","move":'
    b'","data":{"commitment":"\0\0","events":[{"cards":["??","??"],"kind":"deal","seat":'
    b'1}],"line":"d dh p1 ????","move":'
    b'{"actor":{"device":1,"player":1,"role":"player"},"chain":"table:'
    b'{"actor":{"role":"system"},"chain":"table:'
)


class Filed(NamedTuple):
    """The members of an entry that its row has in columns, and that packing leaves out."""

    seq: int
    kind: str
    hand: int | None


def pack(body: bytes, filed: Filed, previous: bytes, time: datetime) -> bytes:
    """Return the short form of an entry, or the entry itself if it does not end as they say."""
    ending = _ending(filed, previous, time)
    if not body.endswith(ending):
        return body
    parts = _HEX_RUN.split(body.removesuffix(ending))
    text = _GAP.join(parts[0::2])
    runs = bytes.fromhex(b"".join(parts[1::2]).decode())
    deflater = zlib.compressobj(wbits=_RAW_DEFLATE, memLevel=4, zdict=_PHRASES)
    header = _HEADER.pack(_FORMAT, previous, (time - _EPOCH) // _MICROSECOND)
    return header + deflater.compress(text) + deflater.flush() + runs


def unpack(stored: bytes, filed: Filed) -> bytes:
    """Return an entry's bytes as they were hashed.

    What cannot be unpacked is returned as it is, and so fails every check of an entry.
    """
    if not stored.startswith(_FORMAT):
        return stored
    inflater = zlib.decompressobj(wbits=_RAW_DEFLATE, zdict=_PHRASES)
    try:
        _, previous, microseconds = _HEADER.unpack_from(stored)
        time = _EPOCH + microseconds * _MICROSECOND
        first, *others = inflater.decompress(stored[_HEADER.size :], _LONGEST).split(_GAP)
    except (struct.error, zlib.error, OverflowError):
        return stored
    runs = inflater.unused_data
    if not inflater.eof or len(runs) != _RUN_BYTES * len(others):
        return stored
    parts = [first]
    for start, text in zip(range(0, len(runs), _RUN_BYTES), others, strict=True):
        parts += [runs[start : start + _RUN_BYTES].hex().encode(), text]
    return b"".join(parts) + _ending(filed, previous, time)


def _ending(filed: Filed, previous: bytes, time: datetime) -> bytes:
    """Write the members that follow ``data`` in an entry of format 1."""
    hand = "null" if filed.hand is None else filed.hand
    moment = time.isoformat(timespec="microseconds").replace("+00:00", "Z")
    return (
        f',"hand":{hand},"kind":"{filed.kind}","prev":"{previous.hex()}",'
        f'"seq":{filed.seq},"time":"{moment}","v":1}}'
    ).encode()

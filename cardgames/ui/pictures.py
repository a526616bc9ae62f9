"""Pictures in half blocks, for large cards: the three courts, and a suit for each ace."""

from textual.geometry import Region

from cardgames.engine.cards import Card, Rank, Suit
from cardgames.ui.canvas import Canvas

# A letter is a square dot. A full stop is the card's paper, and `#` its suit's colour.
_INKS = {
    "g": "crown",
    "s": "skin",
    "k": "eye",
    "w": "silver",
    "h": "hair",
    "b": "cloth",
    "l": "lip",
}

_SMALL_COURTS = """
    ......w..  ..g.g.g..  .g..g..g.
    ..####ww.  ..ggggg..  .gg.g.gg.
    .######w.  .hhhhhhh.  .ggggggg.
    .hsssssh.  .hsssssh.  .wsssssw.
    .hsksksh.  .hsksksh.  .wsksksw.
    .hsssssh.  .hsssssh.  .wsssssw.
    ..sslss..  .hsslssh.  .wwwlwww.
    ...sss...  hhhssshhh  ..wwwww..
    .bgwwwgb.  h##gsg##h  .##www##.
    bb#gwg#bb  ####g####  ###gwg###
    bb##g##bb  ##b###b##  ###gbg###
    bb##g##bb  ##bb#bb##  #g#gbg#g#
    bbgggggbb  ss#bbb#ss  ###gbg###
    ss#####ss  ###ggg###  ssgggggss
"""
_LARGE_COURTS = """
    .........ww..  ....g.g.g....  ..g...g...g..
    ....####www..  ...g.ggg.g...  ..gg.ggg.gg..
    ..#######w...  ...gglglgg...  ..ggggggggg..
    ..ggggggggg..  ..hhhhhhhhh..  ..glggbgglg..
    ..hhhhssshh..  .hhhssssshhh.  ..wsssssssw..
    ..hsssssssh..  .hhssssssshh.  .wwswwswwsww.
    ..hsksssksh..  .hhskssskshh.  .wwsksssksww.
    ..hsssssssh..  .hhssssssshh.  .wwsssssssww.
    ..hsssssssh..  .hgsssssssgh.  .wwswwwwwsww.
    ...sslllss...  .hhsslllsshh.  ..wwwlllwww..
    ....sssss....  .hhhssssshhh.  ...wwwwwww...
    ...wwsssww...  .hhhhssshhhh.  ..##wwwww##..
    .bbgwwwwwgbb.  .h##gsssg##h.  .###gwwwg###.
    bbb#gwwwg#bbb  .####gsg####.  ####gbwbg####
    bgb##gwg##bgb  ###b##g##b###  #g##gbbbg##g#
    bbb###g###bbb  ###bb###bb###  ####gbgbg####
    bgb###g###bgb  #g#bbbgbbb#g#  ##g#gbbbg#g##
    bbb###g###bbb  ####bbbbb####  ####gbgbg####
    bbbhhggghhbbb  www#bbgbb#www  #g##gbbbg##g#
    www#######www  .sss#bbb#sss.  wwwgggggggwww
    sss###g###sss  ..ggggggggg..  sss#gbbbg#sss
    ...#######...  .####bbb####.  ...#gbgbg#...
"""
_SMALL_SUITS = """
    ..###..  ...#...  .##.##.  ...#...
    ..###..  ..###..  #######  ..###..
    ##.#.##  .#####.  #######  .#####.
    #######  #######  #######  #######
    ##.#.##  .#####.  .#####.  #######
    ...#...  ..###..  ..###..  .#.#.#.
    ..###..  ...#...  ...#...  ..###..
"""
_LARGE_SUITS = """
    ....###....  .....#.....  ...........  .....#.....
    ...#####...  ....###....  .###...###.  ....###....
    ...#####...  ...#####...  #####.#####  ...#####...
    ....###....  ..#######..  ###########  ..#######..
    .##..#..##.  .#########.  ###########  .#########.
    ####.#.####  ###########  ###########  ###########
    ###########  .#########.  .#########.  ###########
    ####.#.####  ..#######..  ..#######..  ###########
    .##..#..##.  ...#####...  ...#####...  .###.#.###.
    ....###....  ....###....  ....###....  ....###....
    ...#####...  .....#.....  .....#.....  ...#####...
"""
_COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)
_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
_LARGE_FROM = 11


def has_picture(card: Card) -> bool:
    return card.rank is Rank.ACE or card.rank in _COURTS


def draw_picture(canvas: Canvas, area: Region, card: Card, paper: str) -> None:
    """In the middle of `area`. One that is too large loses its sides and its foot."""
    inks = _INKS | {".": paper, "#": card.suit.name.lower()}
    dots = _dots(card, is_large=area.width >= _LARGE_FROM)
    margin = max(0, 2 * area.height - len(dots)) // 2
    blank = ["." * len(dots[0])]
    dots = blank * margin + dots + blank * (margin + 1)
    left = area.x + (area.width - len(dots[0])) // 2
    for y, upper, lower in zip(area.line_range, dots[::2], dots[1::2], strict=False):
        for x, (above, below) in enumerate(zip(upper, lower, strict=True), left):
            if area.contains(x, y):
                half = " " if above == below else "▄"
                canvas.write(x, y, half, f"{inks[below]} on {inks[above]}")


def _dots(card: Card, is_large: bool) -> list[str]:
    if card.rank is Rank.ACE:
        sheet, position = _LARGE_SUITS if is_large else _SMALL_SUITS, _SUITS.index(card.suit)
    else:
        sheet, position = _LARGE_COURTS if is_large else _SMALL_COURTS, _COURTS.index(card.rank)
    return [line.split()[position] for line in sheet.strip().splitlines()]

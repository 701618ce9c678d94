"""Properties that a photo can show."""

from dehall.language.words import listed, table, words

COLOURS = listed("red orange yellow green blue purple pink brown black white gray")
TONES = listed("black white gray")
"""The colours that a picture with no hues still has."""
SHADES = {colour: colour for colour in COLOURS} | table("""
    red: crimson scarlet maroon burgundy reddish; yellow: gold golden blond blonde yellowish;
    green: greenish emerald; blue: navy turquoise teal cyan aqua azure bluish;
    purple: violet lavender lilac indigo; pink: magenta fuchsia pinkish;
    brown: tan beige khaki bronze brownish;
    white: ivory off-white whitish; gray: grey silver grayish greyish; orange: ginger
""")
BORDERING = table("""
    white: silver beige; brown: maroon burgundy gold golden blond blonde ginger; black: navy;
    green: turquoise teal aqua; yellow: tan khaki ivory; purple: magenta fuchsia; blue: indigo
""")
"""Shades that may as well be called by a second basic colour."""
TINTS = words("light dark bright pale deep navy sky neon royal lime")
MATERIALS = table("""
    wooden: wooden wood bamboo; metal: metal metallic steel iron aluminum stainless_steel brass copper chrome;
    plastic: plastic; glass: glass; stone: stone marble granite concrete cement; brick: brick;
    leather: leather; fabric: fabric cloth denim wool cotton; ceramic: ceramic porcelain;
    cardboard: cardboard; wicker: wicker
""")
PLACES = listed("on_the_left on_the_right at_the_top at_the_bottom in_the_middle")
RANKS = listed("nearest farthest largest smallest")
PICKING = table("""
    on the left: left leftmost left-hand left-most lefthand; on the right: right rightmost right-hand
    right-most righthand; at the top: top topmost upper uppermost; at the bottom: bottom bottommost lower
    lowest; in the middle: middle center centre central; nearest: nearest nearer closest closer front
    frontmost; farthest: farthest farther furthest further back rear rearmost;
    largest: largest larger biggest bigger; smallest: smallest smaller tiniest
""")
"""After 'the', these tell which of several like things is meant."""
POSTURES = listed("sitting standing lying")

EXCLUSIVE = [
    listed(row)
    for row in """
    open closed; empty full; wet dry; clean dirty; large small; tall short; long short; young old; new old;
    round square rectangular triangular; striped spotted checkered floral plain; sunny cloudy;
    asleep awake; sleeping awake; smiling frowning; happy sad; cooked raw; whole sliced; broken intact;
    thick thin; wide narrow; lit unlit; calm rough; bright dark; ripe unripe; straight curved; tidy messy;
    sitting standing lying; walking sitting lying; running standing sitting lying; flying perched;
    jumping standing sitting; kneeling standing lying; parked moving; digital analog; on off;
    nearest farthest; largest smallest
    """.split(";")
]
"""A value excludes the others in the first row that holds it."""
SAME_VALUE = table("""
    large: big huge giant massive enormous; small: little tiny; closed: shut; lying: laying; sitting: seated;
    round: circular; old: elderly; cloudy: overcast gloomy; spotted: dotted; open: opened; dirty: muddy;
    checkered: plaid
""")
OTHER_VISIBLE = words("""
    colorful colourful rusty snowy grassy rocky sandy furry fluffy shiny transparent bald bearded barefoot
    shirtless curly oval tiled peeled folded stacked crowded foggy rainy upside_down swimming surfing skiing
    skating skateboarding snowboarding dancing crouching squatting grazing laughing crying waving eating
    drinking reading
""")
VISIBLE = (
    frozenset(value for row in EXCLUSIVE for value in row).union(SHADES, MATERIALS, SAME_VALUE)
    | OTHER_VISIBLE
)
LOOSE = words(
    "little young old new long short calm bright dark whole plain full lit straight rough wide happy"
)
"""Before a noun these are seldom meant as a claim ('a little girl', 'the whole cake')."""
